import { load } from 'triptych-player';

/** @type {import('../timing.js').Driver} */
export async function drive({ seed }, story, player) {
  const game = await load(story, { rows: 50, frotzSeed: seed });
  for (;;) {
    const { updates, wait } = game.step();
    for (const update of updates) {
      if (update.type === 'text') for (const run of update.runs) player.print(run.text);
    }
    if (wait.type === 'busy') continue;
    const text = wait.type === 'ended' ? undefined : player.next();
    if (text === undefined) return;
    game.input(
      wait.type === 'key' ? { type: 'key', key: text[0] ?? 'Enter' } : { type: 'line', text },
    );
  }
}

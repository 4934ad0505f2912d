import { load } from 'triptych-player';

/** @type {import('../timing.js').Driver} */
export async function drive({ seed, story: name }, bytes, player) {
  // Glulxe's seed is the same number as Frotz's.
  const game = await load([{ name, bytes }], { rows: 50, frotzSeed: seed, textOnly: true });
  for (;;) {
    const began = performance.now();
    const { updates, wait } = game.step();
    player.stepped?.(performance.now() - began);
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

import { readFileSync } from 'node:fs';
import { load } from 'triptych-player';

/**
 * @param {string} story
 * @param {import('../replay.js').Player} player
 */
export async function play(story, player) {
  const game = await load(readFileSync(story), { rows: 50 });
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

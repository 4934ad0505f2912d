// `render`: runs a picture's script and writes the result.

import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { readStatuses } from '../api/statuses.js';

/**
 * @param {import('../api/index.js').Game} game
 * @param {string} path
 * @param {string[]} statusFlags
 * @param {string} [color]
 */
export function render(game, path, statusFlags, color) {
  const statuses = Object.entries(readStatuses(statusFlags));
  for (const [id, on] of statuses) game.input({ type: 'status', id, on });
  if (color !== undefined) game.input({ type: 'color', color });
  for (;;) {
    const { updates, wait } = game.step();
    for (const update of updates) {
      if (update.type === 'warning') console.error(update.message);
      if (update.type === 'settings') {
        const unread = statuses.filter(([id]) => !update.statuses.some((it) => it.id === id));
        for (const [id] of unread) console.error(`The script reads no status “${id}”.`);
      }
      if (update.type === 'image') {
        const { width, height, pixels } = update;
        const image = Object.assign(new PNG(), { width, height, data: Buffer.from(pixels.buffer) });
        return writeFileSync(path, PNG.sync.write(image));
      }
    }
    if (wait.type === 'decode') game.input({ type: 'cancel' });
  }
}

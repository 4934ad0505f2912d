// Glulxe, as Parchment ships it. It is run in a process of its own, since it cannot be started twice.

import { execFile } from 'node:child_process';
import { copyFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { display } from '../../bench/engines/display.js';

const SELF = fileURLToPath(import.meta.url);

/**
 * Gives all that it prints in its text windows. Its files are in `folder`, and it saves and restores
 * `position.glksave` there. A transcript is `script.txt`. With `hasMedia` it is offered graphics and links. With `isByWindow`
 * each window's text comes by itself, with form feeds between.
 */
export async function glulxe(path, folder, { commands, seed = 1, hasMedia = false, isByWindow }) {
  const story = join(folder, 'story');
  copyFileSync(path, story);
  const args = [SELF, JSON.stringify({ story, commands, seed, hasMedia, isByWindow })];
  const options = { cwd: folder, maxBuffer: 1e8, timeout: 100_000 };
  return (await promisify(execFile)(process.execPath, args, options)).stdout;
}

/** Spaces are dropped for comparing, since Glulxe's line breaks depend on the display. */
export const withoutSpace = (text) => text.replace(/\s/g, '');

if (process.argv[1] === SELF) {
  const { story, commands, seed, hasMedia, isByWindow } = JSON.parse(process.argv[2]);
  const Dialog = new (await import('emglken/build/asyncglk.js')).CheapAsyncDialog();
  const engine = await (await import('emglken/build/glulxe.js')).default();
  const texts = {};
  const finish = (error) => {
    for (let rest = Buffer.from(Object.values(texts).join('\f') + (error ?? '')); rest.length > 0;)
      rest = rest.subarray(writeSync(1, rest.subarray(0, 4096)));
    process.exit();
  };
  // Glulxe gives a turn's windows in no fixed order.
  const print = (more, id, key = isByWindow ? id : 0) =>
    (texts[key] = `${texts[key] ?? ''}${more}\n`);
  const player = { print, next: () => commands.shift(), fileNames: { transcript: 'script' } };
  const support = hasMedia ? ['graphics', 'graphicswin', 'hyperlinks'] : [];
  const GlkOte = display(player, finish, finish, support);
  await Dialog.init({ GlkOte });
  engine.start({ arguments: ['--rngseed', String(seed), story], Dialog, GlkOte });
}

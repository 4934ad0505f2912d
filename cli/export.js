// `export`: writes one page that holds the player and a game.

import { Buffer } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { withMachine } from '../api/engine.js';
import { guessModule } from '../api/guess.js';
import { publishedPage } from '../api/publish.js';
import { checkOutput, openFiles } from './files.js';

/**
 * @param {string} path
 * @param {string} output
 * @param {string} [pick]
 */
export async function exportPage(path, output, pick) {
  const { page, names } = await openFiles(path, async (found) => {
    const game = await withMachine(guessModule(found, pick), (it, name) =>
      it.load(found, { pick, keepsFiles: true }, name),
    );
    const [{ info }, { files }] = [game, game.takeFiles()];
    // A folder may hold an earlier export.
    const originals = found.filter(({ name }) => found.length === 1 || !/\.html?$/i.test(name));
    checkOutput(path, originals, output);
    const packed = files.map(({ name, bytes }) => ({
      name,
      base64: Buffer.from(bytes).toString('base64'),
    }));
    for (const it of info.warnings ?? []) console.error(it);
    const script = readFileSync(new URL('../dist/triptych.js', import.meta.url), 'utf8');
    return { page: publishedPage(script, info, packed), names: files.map((it) => it.name) };
  });
  writeFileSync(output, page);
  console.log(`${output} holds the player and these files: ${names.join(', ')}.`);
}

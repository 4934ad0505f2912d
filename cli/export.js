// `export`: writes one page that holds the player and a game.

import { Buffer } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { withMachine } from '../api/engine.js';
import { guessModule } from '../api/guess.js';
import {
  PART_FILE,
  moduleToPublish,
  partsToPublish,
  playerScript,
  publishedPage,
} from '../api/publish.js';
import { checkOutput, openFiles } from './files.js';

/**
 * @param {string} path
 * @param {string} output
 * @param {string} [pick]
 */
export async function exportPage(path, output, pick) {
  const { page, names } = await openFiles(path, async (found) => {
    const { game, module } = await withMachine(guessModule(found, pick), (it, name) => ({
      game: it.load(found, { pick, keepsFiles: true }, name),
      module: name,
    }));
    const [{ info }, { files }] = [game, game.takeFiles()];
    // A folder may hold an earlier export.
    const originals = found.filter(({ name }) => found.length === 1 || !/\.html?$/i.test(name));
    checkOutput(path, originals, output);
    const packed = files.map(({ name, bytes }) => ({
      name,
      base64: Buffer.from(bytes).toString('base64'),
    }));
    for (const it of info.warnings ?? []) console.error(it);
    const script = scriptFor(moduleToPublish(module, info), info);
    return { page: publishedPage(script, info, packed), names: files.map((it) => it.name) };
  });
  writeFileSync(output, page);
  console.log(`${output} holds the player and these files: ${names.join(', ')}.`);
}

/**
 * @param {import('../api/engine.js').ModuleName} onlyModule
 * @param {import('../api/index.js').Info} info
 */
function scriptFor(onlyModule, info) {
  const read = (/** @type {string} */ name) =>
    readFileSync(new URL(`../dist/parts/${name}`, import.meta.url), 'utf8');
  const { start, index } = JSON.parse(read('index.json'));
  const [before, after] = PART_FILE;
  return playerScript(
    start,
    { ...index, onlyModule },
    partsToPublish(index, onlyModule, info).map((name) => [
      name,
      read(name).slice(before.length, -after.length),
    ]),
  );
}

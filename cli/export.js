// `export`: writes one page that holds the player and a game.

import { Buffer } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { withMachine } from '../api/engine.js';
import { guessModule } from '../api/guess.js';
import { PART_FILE, moduleToPublish, playerScript, publishedPage } from '../api/publish.js';
import { checkOutput, openFiles } from './files.js';

/** A folder may hold a repository, or an earlier export. */
const UNWANTED = /(^|\/)\.|\.html?$/i;

/**
 * @param {string} path
 * @param {string} output
 * @param {string} [pick]
 */
export async function exportPage(path, output, pick) {
  const page = await openFiles(path, async (found) => {
    const wanted = found.filter(({ name }) => found.length === 1 || !UNWANTED.test(name));
    checkOutput(path, wanted, output);
    const { info, used } = await withMachine(guessModule(wanted, pick), (it, name) => ({
      info: it.load(wanted, { pick }, name).info,
      used: name,
    }));
    const files = wanted.map(({ name, bytes }) => ({
      name,
      base64: Buffer.from(new Uint8Array(bytes)).toString('base64'),
    }));
    return publishedPage(scriptFor(moduleToPublish(used, info)), info, { files, pick });
  });
  writeFileSync(output, page);
}

/** @param {import('../api/engine.js').ModuleName} onlyModule */
function scriptFor(onlyModule) {
  const read = (/** @type {string} */ name) =>
    readFileSync(new URL(`../dist/parts/${name}`, import.meta.url), 'utf8');
  const { loader, index } = JSON.parse(read('index.json'));
  const [before, after] = PART_FILE;
  return playerScript(
    loader,
    { ...index, onlyModule },
    index.players[onlyModule].map((/** @type {string} */ name) => [
      name,
      read(name).slice(before.length, -after.length),
    ]),
  );
}

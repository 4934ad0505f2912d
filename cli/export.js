// `export`: writes one page that holds the player and a game.

import { Buffer } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { load } from '../api/node.js';
import { publishedPage } from '../api/publish.js';
import { checkOutput, openFiles } from './files.js';

/** A folder may hold a repository, or an earlier export. */
const UNWANTED = /(^|\/)\.|\.html?$/i;

/**
 * @param {string} path
 * @param {string} output
 * @param {string} [pick]
 */
export async function exportPage(path, output, pick) {
  const script = readFileSync(new URL('../dist/triptych.js', import.meta.url), 'utf8');
  const page = await openFiles(path, async (found) => {
    const wanted = found.filter(({ name }) => found.length === 1 || !UNWANTED.test(name));
    checkOutput(path, wanted, output);
    const { info } = await load(wanted, { pick });
    const files = wanted.map(({ name, bytes }) => ({
      name,
      base64: Buffer.from(new Uint8Array(bytes)).toString('base64'),
    }));
    return publishedPage(script, info, { files, pick });
  });
  writeFileSync(output, page);
}

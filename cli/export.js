// `export`: writes one page that holds the player and a game.

import { Buffer } from 'node:buffer';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { packStylesheet } from '../api/css.js';
import { instantiate, withMachine } from '../api/engine.js';
import { guessModule } from '../api/guess.js';
import { publishedPage } from '../api/publish.js';
import { checkOutput, openFiles } from './files.js';

/**
 * @param {string} path
 * @param {string} output
 * @param {{ pick?: string, css?: string[] }} options
 */
export async function exportPage(path, output, { pick, css = [] }) {
  const sheets = await Promise.all(css.map((it) => readStylesheet(it, output)));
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
    const styles = sheets.map((it) => it.css);
    const all = [...files.map((it) => it.name), ...sheets.flatMap((it) => it.used)];
    return { page: publishedPage(script, info, packed, { styles }), names: all };
  });
  writeFileSync(output, page);
  console.log(`${output} holds the player and these files: ${names.join(', ')}.`);
}

/** @type {(path: string, output: string) => ReturnType<typeof packStylesheet>} */
async function readStylesheet(path, output) {
  const { cleanPhoto } = await instantiate(await import('../pkg/editor.js'));
  const packed = await packStylesheet(basename(path), {
    async read(name) {
      const file = join(dirname(path), name);
      return existsSync(file) ? cleanPhoto(readFileSync(file)) : undefined;
    },
    toBase64: (bytes) => Buffer.from(bytes).toString('base64'),
  });
  checkOutput(
    path,
    packed.used.map((name) => ({ name })),
    output,
  );
  for (const it of packed.missing) console.error(`“${path}” names “${it}”, which is not there.`);
  return packed;
}

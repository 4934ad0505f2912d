// Builds dist/parts/: the shell as JavaScript modules, cut at each `import()`, and the WebAssembly.

import { basename, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { MACHINES, MODULE_NAMES } from '../api/machines.js';
import { SYNTAX } from './browsers.js';
import { bundle } from './bundle.js';
import { root } from './commands.js';

const ENTRIES = {
  player: 'www/player/main.js',
  page: 'www/library/main.js',
  write: 'www/editor/main.js',
  parchment: 'www/parchment/main.js',
};

/**
 * The first part has these sources of `www/`, and all that they import. Besides the player's entry,
 * they are small ones that several parts share, and that are not worth a request each.
 */
const FIRST_PART = [
  /^player.(main|requests|game.loop|features.inspector.index|windows.text.pictures)\.js/,
  /^(ui.|store.(?!migration|autosave|builds)|(base64|clues|publish)\.js)/,
];
const isInFirstPart = (/** @type {string} */ path) =>
  FIRST_PART.some((it) => it.test(relative(join(root, 'www'), path)));

/** The sources that a kind of game imports before it shows, besides its module. */
const RUN_STORY = 'www/player/game/run-story.js';
const STARTS_WITH = {
  story: [RUN_STORY],
  glulx: [RUN_STORY],
  version6: [RUN_STORY, 'www/player/windows/graphics/canvas.js'],
  adventure: [RUN_STORY, 'www/player/windows/choices/view.js'],
  picture: ['www/player/game/run-picture.js'],
};

/** Puts the address of a file in the place of a module's WebAssembly. @type {import('rolldown').Plugin} */
const wasmAsFiles = {
  name: 'wasm-as-files',
  async load(id) {
    const name = basename(id).match(/^(\w+)-wasm\.js$/)?.[1];
    if (!name) return null;
    const source = gunzipSync(Buffer.from((await import(pathToFileURL(id).href)).wasm, 'base64'));
    const file = this.emitFile({ type: 'asset', name: `${name}.wasm`, source });
    return `export const wasm = new URL(import.meta.ROLLUP_FILE_URL_${file});`;
  },
};

/** @param {Record<string, unknown>} values As `bundle` takes them. */
export async function buildParts(values) {
  const output = await bundle(
    {
      input: { page: ENTRIES.page, write: ENTRIES.write, parchment: ENTRIES.parchment },
      plugins: [wasmAsFiles],
      transform: { target: SYNTAX },
      preserveEntrySignatures: false,
    },
    {
      entryFileNames: '[name]-[hash].js',
      assetFileNames: '[name]-[hash][extname]',
      codeSplitting: { groups: [{ name: 'player', test: isInFirstPart }] },
    },
    values,
  );
  const chunks = output.filter((it) => it.type === 'chunk');
  const byName = new Map(chunks.map((it) => [it.fileName, it]));

  /**
   * The files of some sources, and then all that they import, WebAssembly included.
   * @param {string[]} sources
   * @param {(name: string) => boolean} [follows] Says which imports by `import()` count too.
   */
  function filesOf(sources, follows = () => false) {
    const holders = sources.map((source) => {
      const path = join(root, source);
      const own = chunks.find((it) => it.facadeModuleId === path);
      return (own ?? chunks.find((it) => it.moduleIds.includes(path)))?.fileName ?? '';
    });
    const found = new Set(holders);
    for (const name of found) {
      const { imports = [], dynamicImports = [], code = '' } = byName.get(name) ?? {};
      const wasm = output.filter((it) => it.type === 'asset' && code.includes(it.fileName));
      for (const it of [...imports, ...dynamicImports.filter(follows)]) found.add(it);
      for (const it of wasm) found.add(it.fileName);
    }
    return [...found];
  }

  /**
   * What `www/player/loader.js` is told for one of the entries.
   * @param {keyof typeof ENTRIES} name
   * @param {string} whole
   * @returns {import('../www/player/loader.js').Parts}
   */
  function partsFor(name, whole) {
    const entry = filesOf([ENTRIES[name]]);
    const startOf = (/** @type {import('../api/machines.js').ModuleName} */ it) =>
      [...filesOf([`pkg/${it}.js`]).reverse(), ...filesOf(STARTS_WITH[it])].filter(
        (file) => !entry.includes(file),
      );
    return {
      entry,
      standIn: name === 'player' ? filesOf([ENTRIES.parchment]) : [],
      whole,
      machines: MODULE_NAMES.map((it) => [MACHINES[it].clue.source, startOf(it)]),
    };
  }

  const lazy = [...MODULE_NAMES, 'sound', 'tester'].map((it) => [it, `pkg/${it}.js`]);
  lazy.push(['published', 'www/published.js'], ['samples', 'www/library/samples.js']);
  lazy.push(
    ['stylesheet', 'www/player/stylesheet/stylesheet.js'],
    ['author-look', 'www/library/author-look.js'],
  );
  const isUsual = (/** @type {string} */ name) => !lazy.some(([, it]) => filesOf([it])[0] === name);
  const always = filesOf([ENTRIES.page], isUsual);
  /** What the service worker keeps only for the readers who want it. The page asks by these names. @type {Record<string, string[]>} */
  const ifWanted = {
    ...Object.fromEntries(lazy.map(([name, source]) => [name, filesOf([source])])),
    editor: filesOf([ENTRIES.write], isUsual),
  };

  const files = new Map(
    output.map((it) => [it.fileName, it.type === 'chunk' ? it.code : it.source]),
  );
  return { files, partsFor, offline: { always, ifWanted } };
}

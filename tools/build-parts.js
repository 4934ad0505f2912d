// Cuts the player into parts at each `import()`, for `www/player/loader.js` to fetch when they are needed.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { build, transform } from 'esbuild';
import { MACHINES, MODULE_NAMES } from '../api/machines.js';
import { SYNTAX } from './browsers.js';
import { OPTIONS, bundle, inAscii } from './bundle.js';
import { find, install } from './programs.js';

const ENTRY = 'www/player/index.js';
/** The scripts of our own pages. They share the player's parts. */
const PAGES = { library: 'www/library/main.js', editor: 'www/editor/main.js' };

/** The parts that only some machines have a use for, by the paths of their sources. */
const NEEDED_BY = new Map([
  [/game\/run-story/, ['story', 'glulx', 'adventure']],
  [/game\/run-picture|features\/illustration/, ['picture']],
  [/windows\/choices|features\/classroom/, ['adventure']],
  [/features\/(sound|files)|windows\/graphics\/canvas/, ['story', 'glulx']],
]);

/**
 * Whether a game on this module may import that source.
 * @type {(module: import('../api/machines.js').ModuleName) => (source: string) => boolean}
 */
const isUsedBy = (module) => (source) => {
  if (source.startsWith('pkg/')) return source === `pkg/${module}.js`;
  const [, users] = [...NEEDED_BY].find(([paths]) => paths.test(source)) ?? [];
  return !users || MACHINES[module].machines.some((it) => users.includes(it));
};

/**
 * A machine's module with its WebAssembly as xz, which is a fifth smaller than gzip, though slower
 * to unpack. Without it, a story's first prompt would be 50 KB more.
 * @param {string} module
 */
export function withXz(module) {
  // A checksum would only repeat the network's, and hold up the start.
  const flags = ['--stdout', '--check=none', '--lzma2=preset=9e,dict=1MiB,pb=0'];
  return module.replace(/(?<=packed = ')[^']+/, (base64) => {
    const input = gunzipSync(Buffer.from(base64, 'base64'));
    return execFileSync(find('xz') ?? '', flags, { input }).toString('base64');
  });
}

/** @type {import('esbuild').Plugin} */
const machinesAsXz = {
  name: 'machines-as-xz',
  setup: ({ onLoad }) =>
    onLoad({ filter: /pkg[\\/]\w+\.js$/ }, ({ path }) => ({
      contents: withXz(readFileSync(path, 'utf8')),
    })),
};

/**
 * An ES module as the text of a part's function.
 * @param {string} module
 */
export async function asPart(module) {
  const imports = module.replace(/\bimport\((?="\.\/)/g, 'triptychParts.load(');
  const { code } = await transform(imports, { format: 'cjs', minify: true, target: SYNTAX });
  return `function(require,module,triptychParts){${inAscii(code)}}`;
}

export async function buildParts() {
  install('xz');
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
    plugins: [...OPTIONS.plugins, machinesAsXz],
    entryPoints: [ENTRY, ...Object.values(PAGES)],
    format: 'esm',
    splitting: true,
    outdir: 'parts',
    entryNames: '[name]-[hash]',
    chunkNames: '[name]-[hash]',
    metafile: true,
    write: false,
  });
  const { outputs } = metafile;
  /**
   * A part, and all that it leads to by the imports that `follows` accepts.
   * @param {string} start
   * @param {(link: { path: string, kind: string }) => boolean} follows
   */
  const reach = (start, follows) => {
    const found = new Set([start]);
    for (const path of found)
      for (const link of outputs[path].imports.filter(follows)) found.add(link.path);
    return [...found].map((path) => basename(path));
  };
  const isStatic = (/** @type {{ kind: string }} */ { kind }) => kind === 'import-statement';
  const partOf = (/** @type {string} */ source) =>
    Object.keys(outputs).find((path) => outputs[path].entryPoint === source) ?? '';
  /** @type {(source: string, isUsed: (source: string) => boolean) => string[]} */
  const usedFrom = (source, isUsed) =>
    reach(partOf(source), (link) => isStatic(link) || isUsed(outputs[link.path].entryPoint ?? ''));
  const entries = Object.keys(outputs).filter((path) => outputs[path].entryPoint);
  /** @type {import('../api/publish.js').PartIndex} */
  const index = {
    entry: basename(partOf(ENTRY)),
    needs: Object.fromEntries(entries.map((path) => [basename(path), reach(path, isStatic)])),
    players: /** @type {any} */ (
      Object.fromEntries(MODULE_NAMES.map((it) => [it, usedFrom(ENTRY, isUsedBy(it))]))
    ),
    decoder: basename(partOf('pkg/sound.js')),
  };
  /** @type {[string, string][]} */
  const parts = await Promise.all(
    outputFiles.map(async (it) => [basename(it.path), await asPart(it.text)]),
  );
  const start = `function triptychStart(triptychIndex,triptychHeld){${await bundle('www/player/start.js')}}`;
  // What a story shares with other parts is a few small ones, not worth a request each.
  const story = reach(partOf('www/player/game/run-story.js'), isStatic).slice(1);
  const core = [...index.needs[index.entry], ...story];
  /** Each page's entry comes first, then whatever else it needs that the loader does not hold. */
  const ownParts = (/** @type {string} */ source) =>
    reach(partOf(source), isStatic).filter((name) => !core.includes(name));
  const pages = { library: ownParts(PAGES.library), editor: ownParts(PAGES.editor) };
  const offline = [ENTRY, PAGES.library]
    .flatMap((source) => usedFrom(source, isUsedBy('common')))
    .filter((name) => !core.includes(name) && name !== pages.library[0]);
  const standsIn = Object.fromEntries(
    MODULE_NAMES.filter((name) => MACHINES[name].machines.length === 1).map((name) => [
      basename(partOf(`pkg/${name}.js`)),
      MACHINES.common.machines.includes(MACHINES[name].machines[0]),
    ]),
  );
  return { start, index, parts, core, pages, offline: [...new Set(offline)], standsIn };
}

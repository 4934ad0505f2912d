// Cuts the player into parts at each `import()`, for `www/player/loader.js` to fetch when they are needed.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { build, transform } from 'esbuild';
import { SYNTAX } from './browsers.js';
import { OPTIONS, bundle, inAscii } from './bundle.js';
import { find, install } from './programs.js';

const ENTRY = 'www/player/index.js';

/** Only our own pages use these, and only an author the last. */
const [FOR_PAGE, FOR_AUTHORS] = [/(publishing|library)\//, /www\/editor\//];

/** The imports that a game on each module does without. */
const UNUSED = {
  all: /^pkg\/(?!all)/,
  common: /^pkg\/(?!common)/,
  glulx: /^pkg\/(?!glulx)|windows\/choices|features\/(picture|classroom)/,
  story: /^pkg\/(?!story)|windows\/(choices|graphics\/canvas)|features\/(picture|classroom)/,
  adventure: /^pkg\/(?!adventure)|windows\/graphics\/canvas|features\/(picture|sound|files)/,
  picture: /^pkg\/(?!picture)|game\/story|features\/(classroom|picture\/illustration)/,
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
    entryPoints: [ENTRY],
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
  const entry = Object.keys(outputs).find((path) => outputs[path].entryPoint === ENTRY) ?? '';
  const without = (/** @type {RegExp[]} */ ...unused) =>
    reach(
      entry,
      (link) =>
        isStatic(link) || !unused.some((it) => it.test(outputs[link.path].entryPoint ?? '')),
    );
  const usedBy = (/** @type {keyof typeof UNUSED} */ kind) =>
    without(UNUSED[kind], FOR_PAGE, FOR_AUTHORS);
  const entries = Object.keys(outputs).filter((path) => outputs[path].entryPoint);
  /** @type {import('../api/publish.js').PartIndex} */
  const index = {
    entry: basename(entry),
    needs: Object.fromEntries(entries.map((path) => [basename(path), reach(path, isStatic)])),
    players: {
      all: usedBy('all'),
      common: usedBy('common'),
      story: usedBy('story'),
      glulx: usedBy('glulx'),
      adventure: usedBy('adventure'),
      picture: usedBy('picture'),
    },
  };
  /** @type {[string, string][]} */
  const parts = await Promise.all(
    outputFiles.map(async (it) => [basename(it.path), await asPart(it.text)]),
  );
  const start = `function triptychStart(triptychIndex,triptychHeld){${await bundle('www/player/start.js')}}`;
  // What a story shares with other parts is a few small ones, not worth a request each.
  const play = entries.find((path) => outputs[path].entryPoint === 'www/player/game/story.js') ?? '';
  const core = [...index.needs[index.entry], ...reach(play, isStatic).slice(1)];
  return { start, index, parts, core, offline: without(UNUSED.common, FOR_AUTHORS) };
}

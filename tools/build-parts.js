// Cuts the player into parts at each `import()`, for `www/loader.js` to fetch when they are needed.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { build, transform } from 'esbuild';
import { OPTIONS } from './bundle.js';
import { root } from './commands.js';
import { find, install } from './programs.js';

const ENTRY = 'www/element/embed.js';

/** The imports that a game on each module does without. */
const UNUSED = {
  all: /^pkg\/(?!all)/,
  story: /^pkg\/(?!story)|windows\/(choices|graphics\/canvas)|features\/picture/,
  adventure: /^pkg\/(?!adventure)|windows\/graphics\/canvas|features\/(picture|sound|files)/,
  picture: /^pkg\/(?!picture)|element\/play|features\/picture\/illustration/,
};

/**
 * A machine's module with its WebAssembly as xz, which is a fifth smaller than gzip, though slower
 * to unpack. Without it, a story's first prompt would be 50 KB more.
 * @param {string} module
 */
export function withXz(module) {
  // The decoder knows no other checksum.
  const flags = ['--stdout', '--check=crc32', '--lzma2=preset=9e,dict=1MiB,pb=0'];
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
  const { code } = await transform(imports, { format: 'cjs', minify: true, charset: 'ascii' });
  return `function(require,module,triptychParts){${code}}`;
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
  const usedBy = (/** @type {keyof typeof UNUSED} */ kind) =>
    reach(
      entry,
      (link) => isStatic(link) || !UNUSED[kind].test(outputs[link.path].entryPoint ?? ''),
    );
  const entries = Object.keys(outputs).filter((path) => outputs[path].entryPoint);
  /** @type {import('../api/publish.js').PartIndex} */
  const index = {
    entry: basename(entry),
    needs: Object.fromEntries(entries.map((path) => [basename(path), reach(path, isStatic)])),
    players: {
      all: usedBy('all'),
      story: usedBy('story'),
      adventure: usedBy('adventure'),
      picture: usedBy('picture'),
    },
  };
  /** @type {[string, string][]} */
  const parts = await Promise.all(
    outputFiles.map(async (it) => [basename(it.path), await asPart(it.text)]),
  );
  const source = readFileSync(join(root, 'www/loader.js'), 'utf8').replace(
    'export function',
    'function',
  );
  const { code } = await transform(source, { minify: true, charset: 'ascii' });
  return { loader: code.trim(), index, parts };
}

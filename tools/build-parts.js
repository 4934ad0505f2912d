// Cuts the player into parts at each `import()`, for `www/loader.js` to fetch when they are needed.

import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build, transform } from 'esbuild';
import { OPTIONS } from './bundle.js';
import { root } from './commands.js';

const ENTRY = 'www/element/embed.js';

/** The imports that a published game of each kind does without. */
const UNUSED = {
  story: /^pkg\/(adventure|picture)|windows\/choices|features\/picture/,
  adventure: /^pkg\/(story|picture)|windows\/graphics|features\/(picture|sound|files)/,
  picture: /^pkg\/(story|adventure)|element\/play|features\/picture\/illustration/,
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
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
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
    kinds: { story: usedBy('story'), adventure: usedBy('adventure'), picture: usedBy('picture') },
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

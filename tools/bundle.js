// Bundles the shell's scripts and styles.

import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { root } from './commands.js';

/** Keeps the build repeatable. */
export const UNDATED = { mtime: '2000-01-01' };

/** @type {import('esbuild').Plugin} */
const stylesAsText = {
  name: 'styles-as-text',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await bundle(path),
      loader: 'text',
    })),
};

/**
 * Lets a module import the bytes of `zip:FOLDER`.
 * @type {import('esbuild').Plugin}
 */
const foldersAsZips = {
  name: 'zip',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^zip:/ }, ({ path }) => ({
      path: join(root, path.slice(4)),
      namespace: 'zip',
    }));
    onLoad({ filter: /./, namespace: 'zip' }, ({ path }) => ({
      contents: zipOf(path),
      loader: 'binary',
    }));
  },
};

/** @satisfies {import('esbuild').BuildOptions} */
export const OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  charset: 'ascii',
  loader: { '.z5': 'binary', '.adv': 'text' },
  plugins: [stylesAsText, foldersAsZips],
};

/**
 * A style sheet or a classic script, because a page opened as a file may not load modules.
 * @param {string} entry
 * @returns {Promise<string>}
 */
export async function bundle(entry) {
  const plugins = entry.endsWith('.css') ? [] : OPTIONS.plugins;
  const { outputFiles } = await build({
    ...OPTIONS,
    format: 'iife',
    entryPoints: [entry],
    plugins,
    write: false,
  });
  return outputFiles[0].text;
}

/** @param {string} folder */
export function zipOf(folder) {
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  return zipSync(Object.fromEntries(files), UNDATED);
}

// Bundles the shell's scripts and styles.

import { readFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { bundle as bundleStyles } from 'lightningcss';
import { CSS_TARGETS, SYNTAX } from './browsers.js';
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
  if (entry.endsWith('.css'))
    return `${bundleStyles({ filename: resolve(root, entry), minify: true, targets: CSS_TARGETS }).code}`;
  const options = { ...OPTIONS, entryPoints: [entry], target: SYNTAX };
  const { outputFiles } = await build({ ...options, format: 'iife', write: false });
  return inAscii(outputFiles[0].text);
}

/**
 * A script takes its page's encoding, which may be any. esbuild leaves regular expressions alone.
 * @param {string} script
 */
export function inAscii(script) {
  return script.replace(
    /[^\0-\x7f]/g,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** @param {string} folder */
export function zipOf(folder) {
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  return zipSync(Object.fromEntries(files), UNDATED);
}

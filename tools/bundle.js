// Bundles the shell's scripts and styles.

import { readFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { bundle as bundleStyles } from 'lightningcss';
import { rolldown } from 'rolldown';
import { CSS_TARGETS, OLDEST_SYNTAX } from './browsers.js';
import { root } from './commands.js';

/** Keeps the build repeatable. */
export const UNDATED = { mtime: '2000-01-01' };

/** @param {string} path */
export const styles = (path) =>
  `${bundleStyles({ filename: resolve(root, path), minify: true, targets: CSS_TARGETS }).code}`;

/**
 * What `www/assets.d.ts` declares.
 * @param {Record<string, unknown>} values By the names that import them.
 * @returns {import('rolldown').Plugin}
 */
const assets = (values) => ({
  name: 'assets',
  resolveId: (name) => (name in values || name.startsWith('zip:') ? `\0${name}` : null),
  load(id) {
    const name = id.slice(1);
    if (id.endsWith('.css')) return { code: styles(id), moduleType: 'text' };
    if (name in values)
      return { code: `export default ${JSON.stringify(values[name])}`, moduleType: 'js' };
    if (!name.startsWith('zip:')) return null;
    const base64 = Buffer.from(zipOf(join(root, name.slice(4)))).toString('base64');
    return `export default Uint8Array.from(atob('${base64}'), (it) => it.charCodeAt(0))`;
  },
});

/**
 * @param {import('rolldown').InputOptions & { plugins: import('rolldown').Plugin[] }} input
 * @param {import('rolldown').OutputOptions} output
 * @param {Record<string, unknown>} values What modules may import besides files, by name.
 */
export async function bundle(input, output, values) {
  const build = await rolldown({
    ...input,
    cwd: root,
    moduleTypes: { '.z5': 'binary', '.adv': 'text' },
    plugins: [...input.plugins, assets(values)],
  });
  const generated = await build.generate({ ...output, minify: true, comments: false });
  await build.close();
  return generated.output;
}

/** One module plays every kind of game in a script that holds everything. @type {import('rolldown').Plugin} */
const allMachinesInOne = {
  name: 'all-machines-in-one',
  resolveId: (name, importer) =>
    importer === join(root, 'api/machines.js') || /pkg.(glkote|tester)\.js$/.test(name)
      ? join(root, 'pkg/all.js')
      : null,
};

/**
 * A classic script, with all that it imports inside it.
 * @param {string} entry
 * @param {Record<string, unknown>} values
 */
export async function script(entry, values = {}) {
  const input = {
    input: entry,
    plugins: [allMachinesInOne],
    transform: { target: OLDEST_SYNTAX, define: { 'import.meta': '{}' } },
  };
  const [{ code }] = await bundle(input, { format: 'iife', codeSplitting: false }, values);
  // A classic script takes its page's encoding, which may be any.
  return code.replace(
    /[^\0-\x7f]/g,
    (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** @param {string} folder */
export function zipOf(folder) {
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  return zipSync(Object.fromEntries(files), UNDATED);
}

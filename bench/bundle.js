import { build } from 'esbuild';
import { root } from '../tools/commands.js';

/**
 * A module and its imports as one script, for a page.
 * @param {string} entry
 * @param {import('esbuild').BuildOptions} options
 */
export async function bundle(entry, options) {
  const { outputFiles } = await build({
    ...options,
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
  });
  return outputFiles[0].text;
}

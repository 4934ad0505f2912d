// Reading FILE, and saying what went wrong with a file.

import { readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { gather } from '../api/gather.js';

/**
 * A file, or all the files under a folder.
 * @param {string} path
 */
export function readFiles(path) {
  return gather(statSync(path).isDirectory() ? search(path, '') : [source(path, basename(path))]);
}

/**
 * @param {string} top
 * @param {string} folder
 * @returns {Generator<import('../api/gather.js').Source>}
 */
function* search(top, folder) {
  for (const entry of readdirSync(join(top, folder), { withFileTypes: true })) {
    const name = folder + entry.name;
    const path = join(top, name);
    // A link to a folder is not followed, since it may lead in a circle.
    if (entry.isDirectory()) yield* search(top, `${name}/`);
    else if (statSync(path, { throwIfNoEntry: false })?.isFile()) yield source(path, name);
  }
}

/**
 * @param {string} path
 * @param {string} name
 */
function source(path, name) {
  return { name, size: statSync(path).size, read: async () => readFileSync(path) };
}

/** @param {unknown} error */
export function sentence(error) {
  const { errno = 0, path, message } = /** @type {NodeJS.ErrnoException} */ (error);
  const cause = getSystemErrorMap().get(errno)?.[1];
  return cause ? `Cannot use ${path ? `“${path}”` : 'that file'}: ${cause}.` : message;
}

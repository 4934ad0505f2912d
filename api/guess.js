// Guesses which module some files are for, by their names. The guess only saves a download: each
// machine knows every kind of file by its contents, and says if it is for another.

import { MACHINES, MODULE_NAMES } from './machines.js';

/** A zip ends with a list of its files, each entry of which starts so. */
const [ZIP_ENTRY, ZIP_END] = ['PK\x01\x02', 16 << 10];

/** @param {string} names */
export function moduleNamedIn(names) {
  return MODULE_NAMES.find((name) => MACHINES[name].clue.test(names));
}

/**
 * @param {unknown} files The caller's files, unchecked.
 * @param {unknown} [pick]
 * @returns {import('./machines.js').ModuleName}
 */
export function guessModule(files, pick) {
  const all = Array.isArray(files) ? files : [{ bytes: files }];
  const names = all.map((file) => `${file?.name} ${namesInZip(file?.bytes)}`).join();
  return moduleNamedIn(typeof pick === 'string' ? pick : '') ?? moduleNamedIn(names) ?? 'story';
}

/** @param {unknown} contents */
function namesInZip(contents) {
  const bytes = contents instanceof ArrayBuffer ? new Uint8Array(contents) : contents;
  if (!(bytes instanceof Uint8Array) || String.fromCharCode(bytes[0], bytes[1]) !== 'PK') return '';
  const end = String.fromCharCode(...bytes.subarray(-ZIP_END));
  return end.slice(end.indexOf(ZIP_ENTRY));
}

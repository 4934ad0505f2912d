// The package's main entry. Its documentation is in index.d.ts.

import { engine } from './engine.js';

/** @type {typeof import('./index.js').load} */
export async function load(files, options) {
  return (await engine()).load(files, options);
}

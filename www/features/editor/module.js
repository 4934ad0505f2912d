// The WebAssembly of `src/modules/editor`.

import { compile } from '../../../api/engine.js';
import { bindings, packed } from '../../../pkg/editor.js';

/** @typedef {Awaited<ReturnType<typeof loadModule>>} Module */

export async function loadModule() {
  const exports = bindings();
  exports.initSync({ module: await compile(packed) });
  return exports;
}

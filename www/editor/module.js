// The WebAssembly of `src/modules/editor`.

import { instantiate } from '../../api/engine.js';
import { bindings, wasm } from '../../pkg/editor.js';

/** @typedef {Awaited<ReturnType<typeof loadModule>>} Module */

export const loadModule = () => instantiate({ bindings, wasm });

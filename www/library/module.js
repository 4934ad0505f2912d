// The WebAssembly of `src/modules/library`, for when no game's own is at hand.

import { instantiate } from '../../api/engine.js';
import { bindings, packed } from '../../pkg/library.js';

/** Each call gives an instance of its own, whose memory goes with it. */
export const loadModule = () => instantiate({ bindings, packed });

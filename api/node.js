// The package's main entry under Node, whose web streams would double the time to start.

import { Buffer } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import { compileWith } from './engine.js';

compileWith((wasm) => WebAssembly.compile(gunzipSync(Buffer.from(`${wasm}`, 'base64'))));

export { load } from './index.js';

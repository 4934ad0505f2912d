// The package's main entry under Node, whose web streams would double the time to start.

import { Buffer } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import { unpackWith } from './engine.js';

unpackWith((base64) => gunzipSync(Buffer.from(base64, 'base64')));

export { load } from './index.js';

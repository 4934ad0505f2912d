// The package's main entry under Node, whose web streams would double the time to start.

import { Buffer } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import { engine } from './engine.js';

engine((packed) => gunzipSync(Buffer.from(packed, 'base64')));

export { load } from './index.js';

// The package's main entry under Node, whose web streams would double the time to start.

import { Buffer } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import gzipped from '../pkg/gzipped.js';
import { supply } from './engine.js';

supply(() => gunzipSync(Buffer.from(gzipped, 'base64')));

export { load } from './index.js';

// The entry of loader.js and write.js, which differ in the parts that the build names for them.

import { PARTS } from '../player/loader.js';
import { start } from '../player/start.js';

start(PARTS);

// The entry of write.js, which starts the editor's page.

import { PARTS } from '../player/loader.js';
import { start } from '../player/start.js';

start(PARTS);

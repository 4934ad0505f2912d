// The entry of loader.js.

import { standInIfAsked } from '../parchment/start.js';
import { PARTS } from '../player/loader.js';
import { start } from '../player/start.js';

const isStandIn = standInIfAsked();
start({ ...PARTS, fetch: () => PARTS.fetch(isStandIn) });

// The entry of triptych.js, which holds the whole player.

import { standInIfAsked } from '../parchment/start.js';
import { start } from '../player/start.js';

const isStandIn = standInIfAsked();
start({ fetch: () => (isStandIn ? import('../parchment/main.js') : import('../player/main.js')) });

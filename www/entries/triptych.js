// The entry of triptych.js, which holds the whole player.

import { start } from '../player/start.js';

start({ fetch: () => import('../player/main.js') });

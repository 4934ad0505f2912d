// The library's part, which only Triptych's own page fetches.

export { attach } from './adding.js';
export { collect } from './collect.js';
export { Listing } from './listing.js';
export { restoreWithReport } from './upkeep.js';

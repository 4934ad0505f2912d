export { collect } from './collect.js';
export { Listing } from './listing.js';

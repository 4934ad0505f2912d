import { buildCrate } from './build-crate.js';
import { buildPage } from './build-page.js';

await buildCrate();
await buildPage();

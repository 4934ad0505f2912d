// `npm run bench [-- stories | adventures | pictures]`

import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { storiesFolder } from '../tools/stories-folder.js';

/** @param {string} part */
const isWanted = (part) => (process.argv[2] ?? part) === part;
console.log(`\nNode ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
if (isWanted('stories')) {
  if (existsSync(storiesFolder)) await import('./stories.js');
  else console.log(`Stories skipped: there is no ${storiesFolder}. See docs/testing.md.`);
}
if (isWanted('adventures')) await import('./adventures.js');
if (isWanted('pictures')) await import('./pictures.js');

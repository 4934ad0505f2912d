// `npm run bench [-- stories | pictures]`

import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { storiesFolder } from '../tools/stories-folder.js';

const only = process.argv[2];
console.log(`\nNode ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
if (only !== 'pictures') {
  if (existsSync(storiesFolder)) await import('./stories.js');
  else console.log(`Stories skipped: there is no ${storiesFolder}. See docs/testing.md.`);
}
if (only !== 'stories') await import('./pictures.js');

// `npm run bench [-- PART...]`

import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { giveUp } from '../tools/commands.js';
import { storiesFolder } from '../tools/stories-folder.js';

const WITH_STORIES = [
  'start',
  'memory',
  'stories',
  'browsers',
  'glulx',
  'glulx-browsers',
  'glulx-page',
  'history',
  'snapshots',
  'regression',
  'scrollback',
];
const PARTS = [
  ...WITH_STORIES,
  'heap',
  'adventures',
  'pictures',
  'library',
  'backup',
  'competition',
  'growth',
];

const wanted = process.argv.slice(2);
if (wanted.some((part) => !PARTS.includes(part))) giveUp(`The parts are: ${PARTS.join(', ')}.`);
console.log(`\nNode ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const part of PARTS.filter((it) => wanted.length === 0 || wanted.includes(it))) {
  if (WITH_STORIES.includes(part) && !existsSync(storiesFolder)) {
    console.log(`Skipped ${part}: there is no ${storiesFolder}. See CONTRIBUTING.md.`);
  } else await import(`./${part}.js`);
}

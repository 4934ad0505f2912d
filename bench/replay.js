// `node replay.js ENGINE PLAY` times a Play once, and prints the Timing. Both are JSON.

import { readFileSync, writeFileSync } from 'node:fs';
import { time } from './timing.js';

const [engine, play] = [process.argv[2], JSON.parse(process.argv[3])];
const [story, commands] = [readFileSync(play.story), readFileSync(play.commands, 'utf8')];
const timing = await time(() => import(`./engines/${engine}.js`), play, story, commands);
writeFileSync(1, JSON.stringify(timing));
// The other engines are still waiting for a command.
process.exit();

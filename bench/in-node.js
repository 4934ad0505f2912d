// Times a game in a fresh process.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../tools/commands.js';
import { check } from './timing.js';

/**
 * @param {string} engine
 * @param {import('./plays.js').Play} play
 * @returns {import('./timing.js').Timing}
 */
export function replay(engine, play) {
  const args = [join(root, 'bench/replay.js'), engine, JSON.stringify(play)];
  return check(engine, play, JSON.parse(`${execFileSync(process.execPath, args)}`));
}

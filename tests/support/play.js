// Playing through the module, the command and dfrotz.

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'triptych-player';
import { withMachine } from '../../api/engine.js';
import { root } from '../../tools/commands.js';
import { find } from '../../tools/programs.js';
import './compiled.js';

export const textOf = (runs) => runs.map(({ text }) => text).join('');

/** Steps to the next wait. `of(type)` gives the updates of one type on the way. */
export function advance(game, budget) {
  const updates = [];
  for (;;) {
    const step = game.current ? asSingleWindow(game.step()) : game.step(budget);
    updates.push(...step.updates);
    if (step.wait.type === 'busy') continue;
    const of = (type) => updates.filter((update) => update.type === type);
    const runs = of('text').flatMap((update) => update.runs);
    return { updates, wait: step.wait, of, runs, text: textOf(runs) };
  }
}

/** Loads a path or bytes, and plays to the first wait. `send` takes an input, or a line's text. */
export async function start(story, options) {
  return begin(await load(bytesOf(story), options));
}

/** As `start`, with a history. `prepare` is given the playthrough before the first step. */
export async function startPlaythrough(story, options, prepare) {
  const playthrough = await withMachine('story', (it, kind) =>
    it.loadWithHistory(bytesOf(story), options, kind),
  );
  prepare?.(playthrough);
  return begin(playthrough);
}

/** A playthrough's step, in the form of the package's API. Its first request stands for the wait. */
function asSingleWindow({ updates, state }) {
  return { updates: updates.map((it) => it.update), wait: state.requests?.[0] ?? state };
}

/** The whole log of a playthrough none of which has been kept. */
export const blocksOf = (playthrough) =>
  playthrough
    .log()
    .unsavedBlocks()
    .map((it) => it.bytes);

/** Another playthrough of the story, opened where this one was left. */
export function resumed(story, playthrough) {
  return startPlaythrough(
    story,
    {},
    (it) => (it.log().adoptBlocks(blocksOf(playthrough)), it.resume()),
  );
}

const bytesOf = (story) => (typeof story === 'string' ? readFileSync(story) : story);

function begin(game) {
  const send = (input) => {
    game.input(typeof input === 'string' ? { type: 'line', text: input } : input);
    return advance(game);
  };
  return { game, send, opening: advance(game) };
}

export function cli(args, input = '', options = {}) {
  const command = [join(root, 'cli/main.js'), ...args];
  return spawnSync(process.execPath, command, {
    input,
    encoding: 'utf8',
    maxBuffer: 1e8,
    ...options,
  });
}

export function dfrotz(args, input = '', options = {}) {
  const command = ['-m', '-q', '-w', '250', '-Z', '0', ...args];
  const env = { LC_ALL: 'C.UTF-8' };
  return spawnSync(find('dfrotz'), command, {
    input,
    encoding: 'utf8',
    env,
    timeout: 20_000,
    ...options,
  }).stdout;
}

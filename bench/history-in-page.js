// The parts of history.js, scrollback.js and glulx-page.js that run in the page.

import { engine } from '../api/engine.js';
import { breathe } from '../www/lifetime.js';
import { Autosave } from '../www/store/autosave.js';
import { startingWith } from '../www/store/database.js';
import { keysIn } from '../www/store/queue.js';
import { useRules } from '../www/store/records.js';

/** A read waits for the writes before it. */
const written = () => keysIn('records', startingWith('place'));

/**
 * Plays with no screen, autosaving as the player does. Gives the size of the log.
 * @param {string} address
 * @param {string[]} commands
 * @param {number} [frotzSeed]
 */
export async function prepare(address, commands, frotzSeed) {
  const story = await (await fetch(address)).arrayBuffer();
  useRules(() => engine('story'));
  const game = (await engine('story')).loadWithHistory(story, { frotzSeed });
  const autosave = new Autosave(game, new AbortController().signal, {});
  for (const text of [...commands, undefined]) {
    let state;
    do state = game.step().state;
    while (state.type === 'busy');
    await autosave.save();
    if (text === undefined) break;
    const isKey = state.type === 'waiting' && state.requests[0].type === 'key';
    game.input(isKey ? { type: 'key', key: ' ' } : { type: 'line', text });
  }
  if (game.current()?.moment.moves !== commands.length || !autosave.isWorking)
    throw new Error('Not every move was kept.');
  return (await autosave.allBlocks()).blocks.reduce((sum, { length }) => sum + length, 0);
}

/**
 * Plays the Glulx story twice over with no screen, once with an autosave.
 * @param {string[]} cycle
 * @param {number} count
 */
export async function timeAutosave(cycle, count) {
  const story = await (await fetch('/story.ulx')).arrayBuffer();
  useRules(() => engine('glulx'));
  const { load, loadWithHistory, memory } = await engine('glulx');
  const [alone, game] = [load(story, { seed: 1 }, undefined), loadWithHistory(story, { seed: 1 })];
  const autosave = new Autosave(game, new AbortController().signal, {});
  const moves = [];
  while (moves.length < count) {
    const start = performance.now();
    while (alone.step().state.type === 'busy');
    const middle = performance.now();
    while (game.step().state.type === 'busy');
    const saving = autosave.save();
    const blocking = performance.now() - middle;
    await saving;
    const [kept, mebibytes] = [performance.now() - middle, memory.buffer.byteLength / 2 ** 20];
    moves.push({ plain: middle - start, blocking, kept, mebibytes, stored: 0 });
    for (const it of [alone, game])
      it.input({ type: 'line', text: cycle[moves.length % cycle.length] });
  }
  for (const { length } of (await autosave.allBlocks()).blocks) moves[count - 1].stored += length;
  return moves;
}

/** @param {string} selector */
const find = (selector) =>
  /** @type {HTMLInputElement | undefined} */ (
    document.querySelector('triptych-player')?.shadowRoot?.querySelector(selector) ?? undefined
  );

/** When the story next waits, with its text laid out. */
export async function settled() {
  // An input only joins the game's queue, so the page is not busy at once.
  await breathe();
  while (!find('.session[aria-busy=false]')) await new Promise((resolve) => setTimeout(resolve));
  find('.book')?.getBoundingClientRect();
  return performance.now();
}

/** @param {() => unknown} act */
async function time(act) {
  // The last one's painting and writing are not this one's cost.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 30)));
  const start = performance.now();
  await act();
  return (await settled()) - start;
}

/** @param {string} command */
function enter(command) {
  const field = find('.command-line:not([data-wait=none]) input');
  if (!field) throw new Error('There is no command line.');
  field.value = command;
  field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
}

/** @param {string[]} commands */
export async function play(commands) {
  for (const [index, command] of commands.entries()) {
    // A key would turn the page of a long reply.
    while (find('[data-wait=key] .more:not([hidden])')) enter('');
    enter(command);
    await settled();
    // The autosave needs turns too.
    if (index % 20 === 19) await written();
  }
}

/** From the click until the map is drawn. */
export async function timeMap() {
  const start = performance.now();
  find('[data-icon=map]')?.click();
  while (!find('.room')) await new Promise((resolve) => setTimeout(resolve, 5));
  return performance.now() - start;
}

/**
 * Until the reply is laid out, and until the move is on the disk.
 * @param {string} command
 */
export async function timeTurn(command) {
  const shown = await time(() => enter(command));
  const start = performance.now();
  // A read waits for the write before it.
  await written();
  return { shown, kept: shown + performance.now() - start };
}

/**
 * As `timeTurn`, for each command. Waits for a key are passed, and not timed.
 * @param {string[]} commands
 * @param {string} ending What the story must have said by then.
 */
export async function timeTurns(commands, ending) {
  const turns = [];
  for (const command of commands) {
    await passKeysUntil(() => find('.story[data-wait=line]'));
    turns.push(await timeTurn(command));
  }
  await passKeysUntil(() => find('.session')?.innerText.includes(ending));
  return turns;
}

/**
 * A story may wait for a timer, as well as for keys.
 * @param {() => unknown} isThere
 */
async function passKeysUntil(isThere) {
  for (let tries = 0; !isThere(); tries++) {
    if (tries > 100) throw new Error('The play has gone astray.');
    await time(() =>
      find('.command-line[data-wait=key] input')?.dispatchEvent(
        new KeyboardEvent('keydown', { key: ' ' }),
      ),
    );
  }
}

/**
 * Until the story waits again, and `result` is on the screen.
 * @param {string} selector
 * @param {string} result
 */
export async function timeClick(selector, result = selector) {
  const target = find(selector);
  if (!target) throw new Error(`There is no ${selector}.`);
  return time(async () => {
    target.click();
    while (!find(result)) await new Promise((resolve) => setTimeout(resolve));
  });
}

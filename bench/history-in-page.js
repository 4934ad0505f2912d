// The parts of history.js and scrollback.js that run in the page.

import { engine } from '../api/engine.js';
import '../api/index.js';
import { Bookmark } from '../www/playthrough/bookmark.js';
import { openPlaythrough } from '../www/playthrough/opening.js';
import { shelved } from '../www/storage.js';

/**
 * Plays with no screen, autosaving as the player does. Gives the size of the log.
 * @param {string} address
 * @param {string[]} commands
 * @param {number} [frotzSeed]
 */
export async function prepare(address, commands, frotzSeed) {
  const [{ load }, story] = [await engine(), await (await fetch(address)).arrayBuffer()];
  const { playthrough, keeper } = await openPlaythrough(load(story, { frotzSeed }), {
    bookmark: new Bookmark(),
    copy: () => load(story, { frotzSeed }).intoPlaythrough(),
    isReplayWanted: () => false,
  });
  for (const text of [...commands, undefined]) {
    let wait;
    do wait = playthrough.step().wait;
    while (wait.type === 'busy');
    const standing = playthrough.standing();
    if (standing) await keeper.keep(standing.here);
    if (text === undefined) break;
    playthrough.input(wait.type === 'key' ? { type: 'key', key: ' ' } : { type: 'line', text });
  }
  if (playthrough.standing()?.here.moves !== commands.length || !keeper.isWorking)
    throw new Error('Not every move was kept.');
  return playthrough.log().length;
}

/** @param {string} selector */
const find = (selector) =>
  /** @type {HTMLInputElement | undefined} */ (
    document.querySelector('triptych-player')?.shadowRoot?.querySelector(selector) ?? undefined
  );

/** When the story next waits, with its text laid out. */
export async function settled() {
  while (!find('.session[aria-busy=false]')) await new Promise((resolve) => setTimeout(resolve));
  find('.book')?.getBoundingClientRect();
  return performance.now();
}

/** @param {() => void} act */
async function time(act) {
  // The last one's painting and writing are not this one's cost.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 30)));
  const start = performance.now();
  act();
  return (await settled()) - start;
}

/** @param {string} command */
function enter(command) {
  const field = find('.command-line input');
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
    if (index % 20 === 19) await shelved();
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
  await shelved();
  return { shown, kept: shown + performance.now() - start };
}

/** @param {string} selector */
export function timeClick(selector) {
  const target = find(selector);
  if (!target) throw new Error(`There is no ${selector}.`);
  return time(() => target.click());
}

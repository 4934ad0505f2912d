// Finds the earlier build whose moves a new one may have. `crates/history/src/identity.rs` decides.

import { inFull } from '../sources.js';
import { connected } from './database.js';
import { TURNS, blocksFrom, bytesOf, version1Rows } from './logs.js';
import { shelfEntry } from './shelf.js';

/** @import { Build } from '../../pkg/triptych.js' */
/** @import { Engine } from '../../api/engine.js' */

/**
 * @typedef {object} EarlierBuild
 * @property {string} key
 * @property {boolean} isSure Its moves are to be carried over unasked.
 * @property {boolean} wasInPlay
 * @property {Uint8Array} route
 */

/**
 * @param {Engine} engine
 * @param {import('./autosave.js').Autosave} autosave
 * @param {{ build: Build, route?: () => Promise<Uint8Array> }} [inPlay] The game that it replaces.
 * @returns {Promise<EarlierBuild | undefined>}
 */
export async function findEarlierBuild(engine, autosave, inPlay) {
  const stored = !autosave.isWanted
    ? []
    : await storedBuilds(engine, autosave).catch(() => ((autosave.isUnread = true), []));
  const found = engine.predecessor(autosave.build, inPlay?.route && inPlay.build, stored);
  if (!found) return undefined;
  const wasInPlay = found.key === inPlay?.build.key;
  const route = await ((wasInPlay && inPlay.route?.()) || storedRoute(engine, autosave, found.key));
  return engine.movesInRoute(route) > 0 ? { ...found, wasInPlay, route } : undefined;
}

/**
 * Newest first.
 * @param {Engine} engine
 * @param {import('./autosave.js').Autosave} autosave
 */
async function storedBuilds(engine, autosave) {
  /** @type {(Build & { storage: string, playedAt: number })[]} */
  const all = await (await connected()).getAll('builds');
  /** @type {Build[]} */
  const builds = all
    .filter((it) => it.storage === autosave.suffix)
    .sort((a, b) => b.playedAt - a.playedAt);
  for (const { title, key } of version1Entries('latest', autosave)) {
    if (key === autosave.key || builds.some((it) => it.key === key)) continue;
    const [address, rows] = [(await shelfEntry(key))?.address, await version1Rows(key)];
    builds.push(
      engine.version1Namesake(autosave.build, title, key, inFull(address), bytesOf(rows)),
    );
  }
  return builds;
}

/**
 * @param {Engine} engine
 * @param {import('./autosave.js').Autosave} autosave
 * @param {string} key
 */
async function storedRoute(engine, autosave, key) {
  const blocks = await blocksFrom(key, TURNS);
  if (blocks.length > 0) return engine.routeInBlocks(bytesOf(blocks));
  const [stranded] = version1Entries('stranded', autosave);
  const longer = stranded ? await version1Rows(stranded.key) : [];
  return engine.routeInRows(bytesOf(await version1Rows(key)), bytesOf(longer));
}

/**
 * The builds that the first release noted under this game's title, or under its file's name.
 * @param {'latest' | 'stranded'} role
 * @param {import('./autosave.js').Autosave} autosave
 */
function version1Entries(role, { build, suffix }) {
  return [...new Set([build.title, build.fileStem])].flatMap((title) => {
    const key = localStorage.getItem(`triptych-${role}-1:${title}${suffix}`);
    return key ? { title, key } : [];
  });
}

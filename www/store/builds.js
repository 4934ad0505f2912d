// What is stored of a game's builds: its own title, and the earlier build whose moves it may have.
// `planOpening` in Rust chooses that one.

import { during } from '../lifetime.js';
import { inFull } from '../sources.js';
import { TURNS, blocksFrom, bytesOf, version1Rows } from './logs.js';
import { readRecords } from './records.js';
import { Work, releaseOf, suffixOf } from './work.js';

/** @import { Block, Build } from '../../pkg/triptych.js' */
/** @import { Engine } from '../../api/engine.js' */

/**
 * @typedef {object} EarlierBuild
 * @property {string} key
 * @property {boolean} isSure The moves are to be carried over unasked.
 * @property {boolean} wasInPlay
 * @property {Uint8Array} route
 * @property {Block[]} unsaved The blocks of its log that have not been stored.
 * @property {string} [position] Where an adventure was left, by names.
 */

/**
 * Gives a story with no title the one in its banner. An earlier visit may have read that, and then no
 * opening is run. Says whether storage could be read.
 * @param {import('../../pkg/triptych.js').Playthrough} game
 * @param {import('../../pkg/triptych.js').Info} info Is brought up to date.
 * @param {string} storage
 * @param {AbortSignal} signal
 */
export async function findTitle(game, info, storage, signal) {
  if (!game.lacksTitle()) return true;
  const key = game.key() + suffixOf(storage);
  const work = new Work(key);
  const reading = storage === 'none' ? work.blank('build', key) : work.record('build', key);
  const stored = await during(signal, Promise.resolve(reading)).catch(() => undefined);
  /** @type {Build | undefined} */
  const known = stored?.newest?.facts;
  if (!known) game.readBanner();
  else if (known.hasOwnTitle) game.setBanner(known.title, known.byline);
  Object.assign(info, game.info);
  return Boolean(stored);
}

/**
 * The build that a plan names, if it has any moves.
 * @param {Engine} engine
 * @param {import('./autosave.js').Autosave} autosave
 * @param {import('../../pkg/triptych.js').OpeningPlan} plan
 * @param {{ build: Build, position?: string, route?: () => Promise<Uint8Array>, unsaved(): Block[] }} [inPlay] The game that is being replaced.
 * @returns {Promise<EarlierBuild | undefined>}
 */
export async function earlierBuild(engine, autosave, { earlier }, inPlay) {
  if (!earlier) return undefined;
  const wasInPlay = earlier.key === inPlay?.build.key;
  const route = await ((wasInPlay && inPlay?.route?.()) ||
    storedRoute(engine, autosave, earlier.key));
  if (engine.movesInRoute(route) === 0) return undefined;
  const place = wasInPlay
    ? inPlay
    : (await new Work(earlier.key).record('place', earlier.key)).newest?.facts;
  const unsaved = (wasInPlay && inPlay?.unsaved()) || [];
  return { ...earlier, wasInPlay, route, unsaved, position: place?.position };
}

/**
 * Newest first. If they cannot be read, the autosave tries again after the next move.
 * @param {Engine} engine
 * @param {import('./autosave.js').Autosave} autosave
 */
export async function storedBuilds(engine, autosave) {
  if (!autosave.isWanted) return [];
  return readBuilds(engine, autosave).catch(() => (autosave.noteUnread(), []));
}

/**
 * @param {Engine} engine
 * @param {import('./autosave.js').Autosave} autosave
 */
async function readBuilds(engine, autosave) {
  const [described, places] = await Promise.all([readRecords('build'), readRecords('place')]);
  // Only a build that has been played has a place.
  const times = new Map(places.map(({ address, versions }) => [address.name, versions[0].time]));
  /** @type {Build[]} */
  const builds = described
    .filter(({ address: it }) => it.owner === releaseOf(it.owner) + autosave.suffix)
    .map((it) => it.versions[0].facts)
    .filter((it) => times.has(it.key))
    .sort((a, b) => Number(times.get(b.key)) - Number(times.get(a.key)));
  for (const { title, key } of version1Entries('latest', autosave)) {
    if (key === autosave.key || builds.some((it) => it.key === key)) continue;
    const card = await new Work(key).record('card', key);
    const [address, rows] = [card.newest?.facts.address, await version1Rows(key)];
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

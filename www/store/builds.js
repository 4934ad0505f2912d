// Finds the earlier build whose moves a new one may have. `planOpening` in Rust chooses it.

import { inFull } from '../sources.js';
import { TURNS, blocksFrom, bytesOf, version1Rows } from './logs.js';
import { readRecords } from './records.js';
import { Work, releaseOf } from './work.js';

/** @import { Build } from '../../pkg/triptych.js' */
/** @import { Engine } from '../../api/engine.js' */

/**
 * @typedef {object} EarlierBuild
 * @property {string} key
 * @property {boolean} isSure The moves are to be carried over unasked.
 * @property {boolean} wasInPlay
 * @property {Uint8Array} route
 * @property {string} [position] Where an adventure was left, by names.
 */

/**
 * The build that a plan names, if it has any moves.
 * @param {Engine} engine
 * @param {import('./autosave.js').Autosave} autosave
 * @param {import('../../pkg/triptych.js').OpeningPlan} plan
 * @param {{ build: Build, position?: string, route?: () => Promise<Uint8Array> }} [inPlay] The game that is being replaced.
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
  return { ...earlier, wasInPlay, route, position: place?.position };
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

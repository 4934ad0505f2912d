// The library's games, each with all its builds. What a card shows is derived from the records.

import { groupBy } from '../lists.js';
import { announce } from '../store/changes.js';
import { removalOf } from '../store/logs.js';
import { commit, keysIn } from '../store/queue.js';
import { storageOf } from '../store/readings.js';
import { readRecord, readRecords } from '../store/records.js';
import { readWorks, releaseOf } from '../store/work.js';
import { TITLE_KINDS, titlesOf } from './titles.js';

/** @import { Version } from '../store/records.js' */
/** `count` is the story's own count of the moves. @typedef {{ place?: string, moves?: number, count?: number }} Place */
/** @typedef {import('./shelving.js').Card & { key: string, owner: string, addedAt: number, at?: Place }} ShelvedBuild */
/** @typedef {Awaited<ReturnType<typeof shelved>>[0]} Game */

const OF_WORK = [...TITLE_KINDS, 'opened', 'place'];
/** All that a game's card depends on. */
export const CARD_KINDS = ['card', 'build', 'link', ...OF_WORK];

/** @param {Version[]} versions */
const newestFirst = (versions) => versions.sort((a, b) => b.time - a.time);

/** Whether a log's key is this build's own, or that of a named reader of it. @type {(key: string, build: string) => boolean} */
const isOfBuild = (key, build) => key === build || key.startsWith(`${build}@${storageOf('')}`);

/** Each game's builds are newest first. Rejects if the shelf cannot be read. */
export async function shelved() {
  const [workOf, cards, ...others] = await Promise.all([
    readWorks(),
    ...['card', ...OF_WORK].map((kind) => readRecords(kind)),
  ]);
  const workKeyOf = (/** @type {Version} */ it) => workOf(releaseOf(it.owner))[0];
  const records = groupBy(newestFirst(others.flat().flatMap((it) => it.versions)), workKeyOf);
  const recordsOf = new Map(records.map((it) => [workKeyOf(it[0]), it]));
  return groupBy(newestFirst(cards.map((it) => it.versions[0])), workKeyOf).map((own) => {
    const versions = recordsOf.get(workKeyOf(own[0])) ?? [];
    /** @type {ShelvedBuild[]} */
    const builds = own.map(({ name: key, owner, time, facts }) => {
      const place = versions.find((it) => it.kind === 'place' && isOfBuild(it.name, key));
      return { ...facts, key, owner, addedAt: time, at: place?.facts };
    });
    const places = versions.filter((it) => it.kind === 'place');
    const readers = places.flatMap((it) => it.name.split(`@${storageOf('')}`).slice(1, 2));
    return {
      readerCount: new Set(readers).size,
      ...titlesOf(builds[0].key, builds[0], versions),
      builds,
      releases: workOf(own[0].owner),
      playedAt: versions.find((it) => it.kind === 'opened' || it.kind === 'place')?.time ?? 0,
      size: builds.reduce((sum, it) => sum + it.size, 0),
    };
  });
}

/** One of a game's records, whichever of its releases has it. @type {(game: Game, kind: string) => ReturnType<typeof readRecord>} */
export const recordOf = ({ builds, releases }, kind) =>
  readRecord({ kind, owner: builds[0].owner, name: '' }, releases);

/**
 * Removes builds, with their history and each named reader's. The game's documents, transcripts
 * and tests go with its last build. Its notes, remarks, saves and data files stay.
 * @param {Game} game
 * @param {ShelvedBuild[]} builds
 */
export async function unshelve(game, builds = game.builds) {
  const [records, blocks, history] = await Promise.all(
    /** @type {const} */ (['records', 'blocks', 'history']).map((store) => keysIn(store)),
  );
  const isGoing = (/** @type {string} */ key) => builds.some((it) => isOfBuild(key, it.key));
  const ofWork =
    builds.length === game.builds.length
      ? [...TITLE_KINDS, 'opened', 'document', 'transcript', 'recording', 'case', 'blessed']
      : [];
  /** @param {string[]} key */
  const goes = ([kind, owner, name]) =>
    ['card', 'contents', 'cover', 'place'].includes(kind)
      ? isGoing(name)
      : ofWork.includes(kind) && game.releases.includes(owner);
  const ours = records.filter(([, owner]) => game.releases.includes(releaseOf(owner)));
  // Whatever stays still needs to know which releases are one work.
  const isBare = ours.every((it) => goes(it) || ['build', 'link'].includes(it[0]));
  const rows = {
    records: ours.filter((it) => isBare || goes(it)),
    blocks: blocks.filter(([key]) => isGoing(key)),
    history: history.filter(([key]) => isGoing(key)),
  };
  await commit(Object.entries(rows).flatMap(([store, all]) => all.map((key) => ({ store, key }))));
  const logs = new Set([...builds.map((it) => it.key), ...rows.blocks.map(([key]) => key)]);
  announce([...logs].map(removalOf));
}

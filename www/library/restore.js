// Merges one work of a backup into what is stored.

import { withMachine } from '../../api/engine.js';
import { codeOf } from '../../api/errors.js';
import { guessModule } from '../../api/guess.js';
import { groupBy } from '../lists.js';
import { startingWith } from '../store/database.js';
import { inMemory } from '../store/files.js';
import { commit, keysIn, placeOf, putting, rowsIn } from '../store/queue.js';
import { merging, readRecord, rules } from '../store/records.js';

/** @import { Contents } from './backup-reader.js' */

/**
 * Writes all of it or nothing, and rejects if there is no room. Gives the kind of each thing that
 * was news: `card` for a game, `release` for a further build, `mended` for other files of a known
 * build, `moves` for a history, or else its record's.
 * @param {Contents} contents
 */
export async function restoreWork({ versions, rows }) {
  // A build whose files are damaged gets no card.
  const hasFiles = (/** @type {string} */ key) =>
    versions.some((it) => it.kind === 'contents' && it.name === key);
  const { writes, news } = await merging(
    versions.filter((it) => !['card', 'cover'].includes(it.kind) || hasFiles(it.name)),
  );
  const moves = await mergingLogs(rows);
  const kinds = moves.length > 0 ? ['moves'] : [];
  // A build is counted by its files, since two devices may describe it differently.
  const builds = news.filter((it) => it.kind === 'contents');
  const records = groupBy(news, (it) => `${it.kind}\n${it.name}`).map(([it]) => it.kind);
  kinds.push(...records.filter((it) => it !== 'card' && it !== 'contents'));
  const cards = [...new Set(versions.map((it) => it.owner))].map((it) => startingWith('card', it));
  const known = builds.length > 0 ? (await keysIn('records', ...cards)).map((it) => it[2]) : [];
  for (const [at, { name }] of builds.entries())
    kinds.push(known.includes(name) ? 'mended' : at > 0 || known.length > 0 ? 'release' : 'card');
  await commit([...writes, ...moves]);
  for (const it of builds) await dropDamagedFiles(it);
  return kinds;
}

/**
 * A row of a log is only ever added to, so the copy with more that can be read has all of the other.
 * @param {Contents['rows']} rows
 */
async function mergingLogs(rows) {
  const { intactLength } = await rules();
  const writes = [];
  for (const log of groupBy(rows, ({ store, row }) => `${store} ${row.key}`)) {
    const [{ store, row: first }] = log;
    const stored = await rowsIn(store, startingWith(first.key));
    const ours = new Map(stored.map((it) => [placeOf(putting(store, it)), it.bytes]));
    const worth = (/** @type {unknown} */ bytes) =>
      !(bytes instanceof Uint8Array) ? -1 : store === 'blocks' ? intactLength(bytes) : bytes.length;
    for (const write of log.map(({ row }) => putting(store, row)))
      if (worth(write.row.bytes) > worth(ours.get(placeOf(write)))) writes.push(write);
  }
  return writes;
}

/**
 * An earlier release restored damaged stories unnoticed. A build's key is a hash of its story, so
 * where there are two copies it tells the good one.
 * @param {import('../store/records.js').Address} address
 */
async function dropDamagedFiles(address) {
  const { rivals } = await readRecord(address);
  if (rivals.length < 2) return;
  const [good, bad] = /** @type {(typeof rivals)[]} */ ([[], []]);
  for (const rival of rivals) {
    const files = await inMemory(rival.versions[0].files);
    try {
      const game = await withMachine(guessModule(files), (it, name) =>
        (it.loadWithHistory ?? it.load)(files, { readsBanner: false }, name),
      );
      (game.key() === address.name ? good : bad).push(rival);
      game.free();
    } catch (error) {
      // Any other failure says nothing against these files.
      if (['damaged', 'truncated', 'unrecognised'].includes(`${codeOf(error)}`)) bad.push(rival);
    }
  }
  if (good.length > 0) await commit(bad.flatMap((it) => it.removal()));
}

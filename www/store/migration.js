// Makes records of what versions 1 to 4 of the database held, in a browser or in a backup. Each
// becomes a first version, and the merge does the rest.

import { MIGRATION, startingWith, transact } from './database.js';
import { ownerOfDraft } from './drafts.js';
import { putting, write } from './queue.js';
import { addressOf } from './readings.js';
import { asText } from './files.js';
import { versionOf } from './records.js';
import { fileAsContent } from './saves.js';
import { ownerOf } from './work.js';

/** @import { Content, Version } from './records.js' */
/** @typedef {Record<string, [key: any, value: any][]>} Stores */

/**
 * The library's and the editor's rows are moved, a game or a draft at a time, because they are
 * large. The others are left where they are. What finds no room waits in the queue.
 * @param {number} since Older rows have been copied before, and the reader may have deleted the copies.
 */
export async function migrate(since) {
  /** @type {(name: string, range?: IDBKeyRange) => Promise<Stores[string]>} */
  const entriesOf = async (name, range) => {
    const [keys, values] = await transact([name], 'readonly', (store) => [
      store(name).getAllKeys(range),
      store(name).getAll(range),
    ]);
    return keys.map((key, at) => [key, values[at]]);
  };
  const start = Date.now();
  let isWhole = true;
  /** @type {(batch: string, moved: Stores, copied?: Stores) => Promise<void>} */
  const convert = async (batch, moved, copied) => {
    const versions = await versionsIn({ ...moved, ...copied });
    const deletions = Object.entries(moved).flatMap(([store, all]) =>
      all.map(([key]) => ({ store, key })),
    );
    const writes = [...deletions, ...versions.map((it) => putting('records', it))];
    isWhole = (await write(`migration ${batch}`, writes)) && isWhole;
  };
  const [shelf, drafts, builds, files, readings] = await Promise.all(
    ['shelf', 'drafts', 'builds', 'files', 'readings'].map((it) => entriesOf(it)),
  );
  const isNew = (/** @type {[any, any]} */ [, it]) =>
    (it.savedAt ?? it.playedAt ?? it.startedAt) > since;
  const copied = { builds, files, readings };
  await convert(
    '',
    {},
    Object.fromEntries(Object.entries(copied).map(([name, all]) => [name, all.filter(isNew)])),
  );
  for (const game of shelf) {
    const contents = await entriesOf('contents', startingWith(game[0]));
    await convert(game[0], { shelf: [game], contents }, { builds: onlyOf(builds, game[0]) });
  }
  for (const draft of drafts) {
    const contents = await entriesOf('contents', startingWith(ownerOfDraft(draft[0])));
    await convert(draft[0], { drafts: [draft], contents });
  }
  // What is left are documents of builds that had lost their card, and files of deleted drafts.
  if (isWhole) await convert('rest', { contents: await entriesOf('contents') });
  // A file from a device whose clock is ahead must not be migrated at every visit.
  const time = files.reduce((newest, [, it]) => Math.max(newest, it.savedAt), start);
  if (isWhole) await write('migration', [putting('records', { ...MIGRATION, time })]);
}

/** @type {(entries: Stores[string], key: string) => Stores[string]} */
const onlyOf = (entries, key) => entries.filter((it) => it[0] === key);

/**
 * @param {Stores} stores
 * @returns {Promise<Version[]>}
 */
export async function versionsIn(stores) {
  const { shelf = [], builds = [], contents = [], files = [], drafts = [], readings = [] } = stores;
  const [cards, played] = [new Map(shelf), new Map(builds)];
  /** @type {Parameters<typeof versionOf>[]} */
  const all = [];
  /** @type {(kind: string, owner: string, name: string, content: Content) => void} */
  const add = (kind, owner, name, content) => void all.push([{ kind, owner, name }, content]);

  for (const [key, { title, hasOwnTitle, fileStem, ifid, address, playedAt }] of builds) {
    const facts = { key, title, hasOwnTitle, fileStem, ifid, address };
    add('build', ownerOf(key), key, { facts, time: 0 });
    // The card's own place is a moment newer, and takes this one's place.
    add('place', ownerOf(key), key, { facts: {}, time: playedAt - 1 });
  }
  for (const [key, entry] of shelf) {
    const { title, author, blurb, fileName, address, pick, size, place, moves, count } = entry;
    const [owner, { name, playedAt, addedAt = playedAt }] = [ownerOf(key), entry];
    const facts = { title, author, blurb, fileName, address, pick, size };
    add('card', owner, key, { facts, time: addedAt });
    if (name) add('name', owner, '', { facts: name, time: playedAt });
    if (playedAt) add('opened', owner, '', { time: playedAt });
    const time = played.get(key)?.playedAt ?? playedAt;
    if (moves || played.has(key))
      add('place', owner, key, { facts: { place, moves, count }, time });
  }
  for (const [[key, part], value] of contents) {
    const [owner, time] = [ownerOf(key), cards.get(key)?.addedAt ?? 0];
    const { name, type, isWalkthrough, bytes } = value ?? {};
    const single = [{ name: '', bytes }];
    if (part === 'document')
      add('document', owner, name, { facts: { type, isWalkthrough }, files: single, time });
    if (!value || !cards.has(key)) continue;
    if (part === 'files') add('contents', owner, key, { files: value, time });
    if (part === 'cover') add('cover', owner, key, { facts: { type }, files: single, time });
  }
  for (const [, { story, kind, name, place, savedAt, bytes }] of files) {
    const file = fileAsContent({ kind, name, place, savedAt, bytes });
    add(kind, story, file.name, file);
  }
  for (const [id, { kind, name, title, text, savedAt: time }] of drafts) {
    const owner = ownerOfDraft(id);
    add('draft', owner, '', { facts: { kind, title }, ...asText(text, name), time });
    for (const it of contents.find(([[key]]) => key === owner)?.[1] ?? [])
      add('draft-file', owner, it.name, { files: [{ name: '', bytes: it.bytes }], time });
  }
  // A reading only ever gets longer, so of two copies the longer follows the other.
  for (const [, facts] of readings) {
    const line = { writer: 'seconds', count: Math.round(1000 * facts.seconds) };
    all.push([addressOf(facts), { facts, time: facts.startedAt }, line]);
  }
  const versions = [];
  for (const it of all) versions.push(await versionOf(...it));
  return versions;
}

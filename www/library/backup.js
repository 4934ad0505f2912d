// Writes a backup: a zip of ordinary files, with a folder for each work. One work is read at a time.

import { groupBy, numbered } from '../lists.js';
import { startingWith } from '../store/database.js';
import { idOfDraft } from '../store/drafts.js';
import { keysIn, rowsIn } from '../store/queue.js';
import { ownerOfClass } from '../store/readings.js';
import { digestOf, isIntact, migrated, readRecords } from '../store/records.js';
import { ownerOf, readWorks, releaseOf } from '../store/work.js';
import { INDEX, LOGS, MANIFEST, VERSION } from './backup-format.js';
import { shelved } from './shelf.js';
import { zipWriter } from './zip-writer.js';

/** @import { Version } from '../store/records.js' */
/** A kind of record with one of its owners, or a store of logs with one of its keys. @typedef {[kind: string, owner: string]} Source */

/** Where a version's file goes in its work's folder. Any other kind is at the top. @type {Record<string, (name: string, version: Version) => string>} */
const PATHS = {
  contents: (name) => `game/${name || 'story'}`,
  cover: (_, { facts }) => `cover.${facts.type.replace('image/', '')}`,
  notes: () => 'notes.txt',
  position: (name) => `saves/${name.replace(/[/\\]/g, '_')}.qzl`,
  data: (name) => `data/${name}`,
  document: (name) => `documents/${name}`,
  'draft-version': (name, version) => `earlier/${version.name}/${name}`,
  transcript: () => 'transcript/part.txt',
  recording: () => 'recording/part.txt',
  case: (name) => `tests/${name}`,
  blessed: (name) => `tests/${name}.blessed`,
  blocks: (name) => `history/${name}.log`,
  history: (name) => `history/${name}.log`,
};

/** A name that every system will unpack as it is. @param {string} name */
const safe = (name) =>
  name
    .normalize()
    .replace(/[<>:"/\\|?*\p{Cc}\p{Cs}]/gu, '_')
    .replace(/^(.{40}).+(.{20})$/su, '$1~$2')
    .replace(/^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)|$)/gi, '_');

/**
 * Gives the zip, its folders, and the paths of the files that were left out because the stored copy is damaged.
 * @param {string | undefined} release Only this release's work, if there is one.
 * @param {{ signal: AbortSignal, progress(part: number, detail: string): void }} report
 */
export async function makeBackup(release, report) {
  const [works, zip] = [await worksToBackUp(release), zipWriter()];
  const [folders, damaged] = /** @type {string[][]} */ ([[], []]);
  for (const { title } of works) folders.push(numbered(safe(title), [INDEX, ...folders]));
  await zip.add(INDEX, asJson({ version: VERSION, folders }));
  for (const [index, { title, sources }] of works.entries()) {
    report.progress(index / works.length, title);
    const [folder, taken] = [folders[index], [MANIFEST]];
    /** @type {import('./backup-format.js').Listed[]} */
    const records = [];
    for (const version of (await Promise.all(sources.map(versionsOf))).flat()) {
      report.signal.throwIfAborted();
      const files = version.files.map(({ name }) => {
        const wanted = (PATHS[version.kind] ?? String)(name || version.name, version);
        taken.push(numbered(wanted.split(/[/\\]/).map(safe).join('/'), taken));
        return { name, path: taken[taken.length - 1] };
      });
      if (!(await isIntact(version))) {
        damaged.push(`${folder}/${files[0]?.path ?? MANIFEST}`);
        continue;
      }
      for (const [at, { path }] of files.entries())
        await zip.add(`${folder}/${path}`, new Blob([version.files[at].bytes]), version.time);
      records.push({ ...version, files });
    }
    const checksum = await digestOf({ facts: [title, records] });
    await zip.add(`${folder}/${MANIFEST}`, asJson({ version: VERSION, title, records, checksum }));
  }
  return { zip: await zip.finish(), folders, damaged };
}

/** @param {unknown} value */
const asJson = (value) => new Blob([JSON.stringify(value)]);

/**
 * All that is stored, by work. An embed's games and a removed game's notes are works too.
 * @param {string} [release]
 * @returns {Promise<{ title: string, sources: Source[] }[]>}
 */
async function worksToBackUp(release) {
  await migrated();
  const [workOf, games, builds, drafts, readings, ...keys] = await Promise.all([
    readWorks(),
    shelved(),
    readRecords('build'),
    readRecords('draft'),
    readRecords('reading'),
    .../** @type {const} */ (['records', ...LOGS]).map((store) => keysIn(store)),
  ]);
  // A class's results go with their adventure, or with the newest one of their title.
  const named = [
    ...games.toReversed().flatMap((it) => it.builds.map((one) => [one.title, one.owner])),
    ...builds.map(({ versions: [it] }) => [it.facts.ifid, releaseOf(it.owner)]),
  ];
  const classes = new Map(named.map(([name, owner]) => [ownerOfClass(name), owner]));
  const workOfOwner = (/** @type {string} */ owner) =>
    owner.startsWith(ownerOfClass('')) && !classes.has(owner)
      ? owner
      : workOf(classes.get(owner) ?? releaseOf(owner))[0];
  const titles = new Map();
  for (const { versions } of [...readings, ...builds, ...drafts])
    titles.set(workOfOwner(versions[0].owner), versions[0].facts.title);
  for (const game of games) titles.set(workOfOwner(game.builds[0].owner), game.title);
  const all = [
    // What has no owner is about this device alone.
    ...keys[0].filter(([, owner]) => owner).map(([kind, owner]) => [kind, owner, owner]),
    ...LOGS.flatMap((store, at) => keys[at + 1].map(([key]) => [store, key, ownerOf(key)])),
  ];
  const sources = groupBy(all, String).map(([it]) => it);
  return groupBy(sources, (it) => workOfOwner(it[2]))
    .map((own) => ({ work: workOfOwner(own[0][2]), own }))
    .filter(({ work }) => !release || work === workOfOwner(release))
    .map(({ work, own }) => ({
      title: titles.get(work) || (idOfDraft(work) ? 'draft' : work),
      sources: own.map(([kind, owner]) => [kind, owner]),
    }));
}

/** @type {(source: Source) => Promise<Version[]>} */
async function versionsOf([kind, owner]) {
  const store = LOGS.find((it) => it === kind);
  if (!store) return (await readRecords(kind, [owner])).flatMap((it) => it.versions);
  const stored = await rowsIn(store, startingWith(owner));
  const rows = stored.filter(({ bytes }) => bytes instanceof Uint8Array);
  const facts = rows.map((it) => ({ ...it, bytes: it.bytes.length }));
  const files = [{ name: '', bytes: new Blob(rows.map((it) => it.bytes)) }];
  const log = { kind, name: owner, facts, files, digest: await digestOf({ facts, files }) };
  return [/** @type {Version} */ (log)];
}

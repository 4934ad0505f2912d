// Reads a backup in either version, work by work, from its zip or its unpacked folder.

import { groupBy } from '../lists.js';
import { ownerOfDraft } from '../store/drafts.js';
import { versionsIn } from '../store/migration.js';
import { asStored, bytesIn } from '../store/files.js';
import { digestOf } from '../store/records.js';
import { ownerOf } from '../store/work.js';
import { INDEX, LOGS, MANIFEST, VERSION, VERSION_1 } from './backup-format.js';
import { isBackupIndex } from '../clues.js';
import { unzip } from './zip.js';

/** @import { Version } from '../store/records.js' */
/** @import { Entry } from './zip.js' */

/**
 * @typedef {object} Contents
 * @property {Version[]} versions
 * @property {{ store: (typeof LOGS)[number], row: any }[]} rows The rows of the work's logs.
 * @property {string} [title] The work's own, which its folder's name may not be.
 * @property {string[]} damaged The files that have been left out.
 */

/** `read` rejects if nothing of the work can be used. @typedef {{ title: string, read(): Promise<Contents> }} BackedUpWork */

/** A system may unpack a name with its accents apart, or in another letter case. @param {string} path */
const comparable = (path) => path.normalize().replaceAll('\\', '/').toLowerCase();

/**
 * Gives a backup's works, and the names of any files that lie beside them. Rejects if there is no
 * backup among the files, or it is cut off or of a later version.
 * @param {Entry[]} given
 */
export async function worksIn(given) {
  if (given.some((it) => isBackupIndex(it.name))) return worksAmong(given);
  const all = [];
  for (const entry of given) all.push(await worksAmong(await unzip(await entry.blob())));
  return { works: all.flatMap((it) => it.works), strays: all.flatMap((it) => it.strays) };
}

/** @param {(Entry & Partial<Pick<import('./zip.js').Packed, 'unchecked'>>)[]} entries */
async function worksAmong(entries) {
  const byPath = new Map(entries.map((it) => [comparable(it.name), it]));
  /** @type {(path: string) => Promise<Blob>} */
  const open = async (path) =>
    byPath.get(comparable(path))?.blob() ?? Promise.reject(new RangeError());
  /** A work's own digests check its files, so they need not be read for the zip's too. @type {typeof open} */
  const openUnchecked = async (path) => byPath.get(comparable(path))?.unchecked?.() ?? open(path);
  const json = async (/** @type {string} */ path) => JSON.parse(await (await open(path)).text());
  /** The folders that have a file of this name. @param {string} name */
  const foldersWith = (name) =>
    entries
      .filter((it) => comparable(`/${it.name}`).endsWith(`/${name}`))
      .map((it) => it.name.slice(0, -name.length));

  const folders = foldersWith(MANIFEST);
  for (const top of foldersWith(INDEX)) {
    // The index only tells which works are missing, so a damaged one loses nothing.
    const index = await json(top + INDEX).catch(() => ({ version: VERSION, folders: [] }));
    if (index.version !== VERSION) throw new RangeError();
    // A folder that has only been renamed is not missing.
    if (folders.filter((it) => it.startsWith(top)).length < index.folders.length)
      folders.push(...index.folders.map((/** @type {string} */ it) => `${top}${it}/`));
  }
  /** @type {BackedUpWork[]} */
  const works = groupBy(folders, comparable).map(([folder]) => ({
    title: folder.split(/[/\\]/).at(-2) ?? MANIFEST,
    read: async () =>
      readWork(await json(folder + MANIFEST), (path) => openUnchecked(folder + path)),
  }));
  for (const top of foldersWith(VERSION_1))
    works.push(
      ...worksInVersion1(await (await open(top + VERSION_1)).text(), await open(`${top}data`)),
    );
  if (works.length === 0) throw new RangeError();
  const isStray = (/** @type {string} */ name) =>
    !/(^|[/\\])(\.|__MACOSX|thumbs\.db$|desktop\.ini$|data$|triptych-\w+\.json$)/i.test(name) &&
    !folders.some((it) => name.startsWith(it));
  return { works, strays: entries.map((it) => it.name).filter(isStray) };
}

/**
 * @param {import('./backup-format.js').Manifest} manifest
 * @param {(path: string) => Promise<Blob>} open
 */
async function readWork({ version, title, records, checksum }, open) {
  if (version !== VERSION || checksum !== (await digestOf({ facts: [title, records] })))
    throw new RangeError();
  /** @type {Contents} */
  const contents = { title, versions: [], rows: [], damaged: [] };
  for (const listed of records) {
    const { kind, facts, digest } = listed;
    const files = [];
    for (const { name, path } of listed.files)
      files.push({ name, bytes: await open(path).catch(() => new Blob(['?'])) });
    const store = LOGS.find((it) => it === kind);
    if (digest !== (await digestOf({ facts, files }).catch(() => undefined)))
      contents.damaged.push(listed.files.map((it) => it.path).join(', '));
    else if (!store) contents.versions.push({ ...listed, files: await asStored(kind, files) });
    else {
      const log = await bytesIn(files[0].bytes);
      let end = 0;
      for (const row of facts)
        contents.rows.push({ store, row: { ...row, bytes: log.slice(end, (end += row.bytes)) } });
    }
  }
  return contents;
}

/**
 * Version 1 has the stores of the database as they were, so restoring it is a migration.
 * @param {string} json
 * @param {Blob} data
 * @returns {BackedUpWork[]}
 */
function worksInVersion1(json, data) {
  const { version, stores } = JSON.parse(json, (_, it) => {
    if (it?.$data?.[1] > data.size) throw new RangeError();
    return it?.$data ? data.slice(...it.$data) : it;
  });
  if (version !== 1) throw new RangeError();
  /** @type {{ store: string, entry: [any, any] }[]} */
  const all = Object.entries(stores).flatMap(([store, entries]) =>
    entries.map((/** @type {[any, any]} */ entry) => ({ store, entry })),
  );
  const ownerOfEntry = (/** @type {(typeof all)[0]} */ { store, entry: [key] }) =>
    store === 'drafts' ? ownerOfDraft(key) : ownerOf([key].flat()[0]);
  return groupBy(all, ownerOfEntry).map((own) => {
    /** @type {import('../store/migration.js').Stores} */
    const its = Object.fromEntries(
      groupBy(own, (it) => it.store).map((it) => [it[0].store, it.map(({ entry }) => entry)]),
    );
    const read = async () => {
      const rows = LOGS.flatMap((store) =>
        (its[store] ?? []).map(async ([, row]) => ({
          store,
          row: { ...row, bytes: await bytesIn(row.bytes) },
        })),
      );
      return { versions: await versionsIn(its), rows: await Promise.all(rows), damaged: [] };
    };
    const titled = own.find(({ entry: [, it] }) => it?.title);
    return { title: titled?.entry[1].title ?? ownerOfEntry(own[0]), read };
  });
}

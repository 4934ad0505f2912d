// Records: all that a reader keeps, but for the logs of moves. Each version of a record is a row of
// its own, so a write needs no read, and two tabs never write over each other. `crates/records/`
// decides which versions survive. The kinds are listed in docs/reference/stored-formats.md.

import { fetched } from '../../api/parts.js';
import { groupBy } from '../lists.js';
import { startingWith, unmigratedSince } from './database.js';
import { asStored, bytesIn, sizeOf } from './files.js';
import { deleting, putting, rowsIn } from './queue.js';

/** @import { StoredFile } from './files.js' */
/** @import { Write } from './queue.js' */
/** @typedef {Pick<typeof import('../../pkg/triptych.js'), 'merge' | 'clockAfter' | 'works' | 'intactLength' | 'Digest'>} Rules */
/** @typedef {{ kind: string, owner: string, name: string }} Address */
/** @typedef {{ facts?: any, files?: StoredFile[], time?: number }} Content */
/** @typedef {Address & import('../../pkg/triptych.js').Stamp & { id: string, writer: string, facts?: any, files: StoredFile[] }} Version */

/** The kinds that only sum up something else. Their newest version replaces all the others. */
const NEWEST_WINS = ['card', 'place', 'opened', 'backup'];
/** What a reader has made by hand. */
const PRECIOUS = ['notes', 'remark', 'position', 'document', 'draft', 'reading'];
const CHUNK = 1 << 20;

/** Gives the Rust that merges. Every module but a picture's has it. @type {() => Promise<Rules>} */
export let rules;
/** @param {typeof rules} source */
export const useRules = (source) => void (rules = source);

/** @type {Promise<unknown> | undefined} */
let migration;
/** Settles when what earlier releases stored can be read as records. */
export function migrated() {
  const migrate = async () => {
    const since = await unmigratedSince();
    if (since !== undefined) await (await fetched(import('./migration.js'))).migrate(since);
  };
  return (migration ??= migrate().catch((error) => {
    migration = undefined;
    throw error;
  }));
}

let hasAsked = false;
/** Asks the browser never to clear the site's storage. Firefox puts that to the reader. */
export function askToPersist() {
  // The library says whether it has been granted.
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}

/** One record, as this tab last read or wrote it. */
export class StoredRecord {
  /** Every row that has been seen, with those that others have replaced. */
  #rows;
  /** The name that this object writes under. Each of its versions follows its last. @type {string | undefined} */
  #writer;
  /** @type {Promise<unknown>} */
  #lastChange = Promise.resolve();

  /**
   * @param {Address} address
   * @param {Version[]} versions The versions that survive, newest first.
   */
  constructor({ kind, owner, name }, versions = [], rows = versions) {
    this.address = { kind, owner, name };
    this.versions = versions;
    this.#rows = rows;
  }

  /** @returns {Version | undefined} */
  get newest() {
    return this.versions[0];
  }

  /** Each version that differs from the others as a record by itself, to list, change or delete. */
  get rivals() {
    const alike = groupBy(this.versions, (it) => it.digest);
    return alike.length > 1 ? alike.map((it) => new StoredRecord(it[0], it)) : [this];
  }

  /**
   * The writes that replace all that has been seen. There are none if nothing would change.
   * @param {Content} content
   * @returns {Promise<Write[]>}
   */
  change(content) {
    const changing = this.#lastChange.then(async () => {
      const { address, versions: seen } = this;
      const writer = seen.length > 0 ? (this.#writer ??= randomName()) : undefined;
      const version = await versionOf(address, content, { seen, writer });
      const isSame = version.digest === seen[0]?.digest && version.time === seen[0].time;
      if (isSame && this.#rows.length === 1) return [];
      if (PRECIOUS.includes(address.kind)) askToPersist();
      const deletions = this.#rows.map((it) => deleting('records', it));
      this.versions = this.#rows = [version];
      return [...deletions, putting('records', version)];
    });
    this.#lastChange = changing.catch(() => {});
    return changing;
  }

  /** A removal leaves no trace, so a backup can bring the record back. */
  removal() {
    const writes = this.#rows.map((it) => deleting('records', it));
    [this.versions, this.#rows, this.#writer] = [[], [], undefined];
    return writes;
  }
}

export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (it) => it.toString(36)).join('-');

/**
 * A record's first version is named by its contents. So the same file is one version however often
 * it is added, imported or migrated, and on whichever device.
 * @param {Address} address
 * @param {Content} content
 * @param {{ seen?: Version[], writer?: string, count?: number }} [line]
 * @returns {Promise<Version>}
 */
export async function versionOf({ kind, owner, name }, content, line = {}) {
  const { facts, time = Date.now() } = content;
  const files = await asStored(kind, content.files ?? []);
  const digest = await digestOf({ facts, files });
  const { writer = digest, count = 0 } = NEWEST_WINS.includes(kind)
    ? { writer: 'time', count: time }
    : line;
  const seen = line.seen?.map((it) => it.clock) ?? [];
  const [clock, id] = (await rules()).clockAfter(seen, writer, count);
  return { kind, owner, name, id, writer, clock, time, digest, facts, files };
}

/** @param {Pick<Content, 'facts' | 'files'>} content */
export async function digestOf({ facts, files = [] }) {
  const digest = new (await rules()).Digest();
  const outline = [facts, files.map((it) => [it.name, sizeOf(it)])];
  digest.update(new TextEncoder().encode(JSON.stringify(outline)));
  for (const file of files)
    for (let at = 0; at < sizeOf(file); at += CHUNK)
      digest.update(await bytesIn(file.bytes.slice(at, at + CHUNK)));
  return digest.finish();
}

/**
 * The records of a kind. Namesakes that several of these owners have are one record.
 * @param {string} kind
 * @param {string[]} [owners] Without them, every owner's, each apart.
 */
export async function readRecords(kind, owners) {
  await migrated();
  const ranges = owners?.map((it) => startingWith(kind, it)) ?? [startingWith(kind)];
  /** @type {Version[]} */
  const rows = await rowsIn('records', ...ranges);
  const namesakes = groupBy(rows, (it) => (owners ? it.name : `${it.owner}\n${it.name}`));
  const recordOf = async (/** @type {Version[]} */ all) => {
    const versions = await survivors(all);
    return new StoredRecord(versions[0], versions, all);
  };
  return Promise.all(namesakes.map(recordOf));
}

/** A record that is not there has no versions. @param {Address} address */
export async function readRecord(address, owners = [address.owner]) {
  const all = await readRecords(address.kind, owners);
  return all.find((it) => it.address.name === address.name) ?? new StoredRecord(address);
}

/** @param {Version[]} rows */
const survivors = async (rows) =>
  rows.length > 1 ? (await rules()).merge(rows).map((at) => rows[at]) : rows;

/**
 * The writes that merge versions from elsewhere into what is stored, and those of the versions that
 * are news. A stored copy that has been damaged is replaced.
 * @param {Version[]} versions
 */
export async function merging(versions) {
  await migrated();
  const [writes, news] = [/** @type {Write[]} */ ([]), /** @type {Version[]} */ ([])];
  for (const theirs of groupBy(versions, (it) => `${it.kind}\n${it.owner}\n${it.name}`)) {
    const [{ kind, owner, name }] = theirs;
    /** @type {Version[]} */
    const ours = [];
    for (const it of await rowsIn('records', startingWith(kind, owner, name)))
      if (!theirs.some(({ id }) => id === it.id) || (await isIntact(it))) ours.push(it);
    const kept = await survivors([...ours, ...theirs]);
    const arrived = kept.filter((it) => !ours.includes(it));
    writes.push(
      ...ours.filter((it) => !kept.includes(it)).map((it) => deleting('records', it)),
      ...arrived.map((it) => putting('records', it)),
    );
    news.push(...arrived.filter((it) => !ours.some(({ digest }) => digest === it.digest)));
  }
  return { writes, news };
}

/** A Blob whose file the browser has lost cannot be read. @param {Version} version */
export const isIntact = (version) =>
  digestOf(version).then(
    (digest) => digest === version.digest,
    () => false,
  );

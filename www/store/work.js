// A work is a game through all its builds. Each record belongs to one release, by its `info.id`, and
// a work's records are those of all its releases. `works` in Rust says which those are.

import { startingWith } from './database.js';
import { commit, keysIn, putting, write } from './queue.js';
import { StoredRecord, merging, readRecord, readRecords, rules, versionOf } from './records.js';

/** @import { Build } from '../../pkg/triptych.js' */
/** @import { Content } from './records.js' */

/** What the library knows of a game is the same under every storage name. */
const OF_LIBRARY = ['card', 'contents', 'cover', 'opened', 'name', 'author', 'banner', 'document'];
/** These fit one release alone. */
const OF_RELEASE = ['build', 'place', 'card', 'contents', 'cover', 'position'];

/** The owner of a build's records: its key without the hash. @param {string} key */
export const ownerOf = (key) => key.replace(/-[\da-f]{8}(?=@|$)/, '');
/** @param {string} owner */
export const releaseOf = (owner) => owner.replace(/@.*/s, '');

/**
 * Gives a function from a release to all the releases of its work.
 * @param {Build[]} unstored Builds to count with the stored ones.
 */
export async function readWorks(...unstored) {
  const [builds, links] = await Promise.all([readRecords('build'), readRecords('link')]);
  const all = [...builds.flatMap((it) => it.versions.map(({ facts }) => facts)), ...unstored];
  const works =
    all.length + links.length > 1
      ? (await rules()).works(
          all.map((it) => [releaseOf(ownerOf(it.key)), it]),
          links.map(({ address }) => [address.owner, address.name]),
        )
      : [];
  const byRelease = new Map(works.flatMap((ids) => ids.map((id) => [id, ids])));
  return (/** @type {string} */ id) => byRelease.get(id) ?? [id];
}

/** A work's records, as one of its builds reads and writes them. */
export class Work {
  #id;
  #suffix;
  #build;
  /** @type {string[] | undefined} */
  #releases;
  /** The stored description of the build, until that has been brought up to date. @type {StoredRecord | undefined} */
  #description;

  /**
   * @param {string} key The build's, with any storage name.
   * @param {Build} [build] Without it, nothing is stored of the build, and it has no relatives.
   */
  constructor(key, build) {
    /** Also names the batch that the work's writes wait in. */
    this.owner = ownerOf(key);
    this.key = key;
    this.#id = releaseOf(this.owner);
    this.#suffix = this.owner.slice(this.#id.length);
    this.#build = build;
    this.#releases = build ? undefined : [this.#id];
    this.forgetDescription();
  }

  /** A build that comes as a file keeps the address that it once came from. */
  async readDescription() {
    this.#description = await this.record('build', this.key);
    if (this.#build) this.#build.address ??= this.#description.newest?.facts.address;
  }

  /** The next write is to describe the build afresh. */
  forgetDescription() {
    this.#description = this.#build && this.blank('build', this.key);
  }

  /** The writes that describe the build. They go with the first thing that is kept of it. */
  async description() {
    const record = this.#description;
    this.#description = undefined;
    return record?.change({ facts: this.#build, time: record.newest?.time }) ?? [];
  }

  /** @param {string} kind */
  #ownerFor = (kind, id = this.#id) => (OF_LIBRARY.includes(kind) ? id : id + this.#suffix);

  /** @param {string} kind */
  async #owners(kind) {
    if (OF_RELEASE.includes(kind)) return [this.#ownerFor(kind)];
    this.#releases ??= (await readWorks(/** @type {Build} */ (this.#build)))(this.#id);
    return this.#releases.map((id) => this.#ownerFor(kind, id));
  }

  /** @param {string} kind */
  read = async (kind) => readRecords(kind, await this.#owners(kind));

  /** @param {string} kind */
  async has(kind) {
    const ranges = (await this.#owners(kind)).map((it) => startingWith(kind, it));
    return (await keysIn('records', ...ranges)).length > 0;
  }

  /** Each version that differs as a record by itself, newest first. @param {string} kind */
  async list(kind) {
    const all = (await this.read(kind)).flatMap((it) => it.rivals);
    return all.sort((a, b) => b.versions[0].time - a.versions[0].time);
  }

  /** @param {string} kind */
  record = async (kind, name = '') =>
    readRecord(this.blank(kind, name).address, await this.#owners(kind));

  /** A record of which nothing has been read. Writing it replaces nothing. @param {string} kind */
  blank = (kind, name = '') => new StoredRecord({ kind, owner: this.#ownerFor(kind), name });

  /**
   * Says whether the writes are on the disk. If not, they wait in the queue.
   * @param {Promise<import('./queue.js').Write[]> | import('./queue.js').Write[]} writes
   */
  write = async (writes) =>
    write(this.owner, (await Promise.all([this.description(), writes])).flat());

  /** As `write`, but rejects and keeps nothing if there is no room. @type {(writes: Parameters<Work['write']>[0]) => Promise<void>} */
  async commit(writes) {
    await commit(await writes);
    this.write([]);
  }

  /**
   * Merges files from elsewhere into the work. Nothing of the reader's is replaced. Gives those that
   * are news.
   * @param {(Content & { kind: string, name: string })[]} files
   */
  async add(files) {
    const versions = await this.firstVersions(files);
    // If what is stored cannot be read, the next read merges them.
    const unread = { writes: versions.map((it) => putting('records', it)), news: versions };
    const { writes, news } = await merging(versions).catch(() => unread);
    if (news.length > 0) await this.write(writes);
    return news;
  }

  /** @param {(Content & { kind: string, name: string })[]} files */
  firstVersions = (files) =>
    Promise.all(files.map((it) => versionOf(this.blank(it.kind, it.name).address, it)));

  /** Makes another build's release one of this work. @param {string} key */
  async join(key) {
    const other = releaseOf(ownerOf(key));
    if (!this.#build || other === this.#id) return;
    const link = new StoredRecord({ kind: 'link', owner: this.#id, name: other });
    const writes = (await Promise.all([this.description(), link.change({ time: 0 })])).flat();
    // The link is in the queue at once, and so in the next read.
    write(this.owner, writes);
    this.#releases = undefined;
  }
}

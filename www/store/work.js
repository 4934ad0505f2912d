// A work is a game through all its builds. Each record belongs to one release, by its `info.id`, and
// a work's records are those of all its releases. `works` in Rust says which those are.

import { startingWith } from './database.js';
import { commit, keysIn, putting, write } from './queue.js';
import { StoredRecord, merging, readRecord, readRecords, rules, versionOf } from './records.js';

/** @import { Build } from '../../pkg/triptych.js' */
/** @import { Content } from './records.js' */

/** What the library knows of a game is the same under every storage name. */
const OF_LIBRARY = ['card', 'contents', 'cover', 'opened', 'name', 'author', 'banner', 'document'];
/** The kinds that fit one release alone. */
const OF_RELEASE = ['build', 'place', 'card', 'contents', 'cover', 'position'];

/** What follows a build's key under a storage name. @param {string | null} [storage] */
export const suffixOf = (storage) => (storage ? `@${storage}` : '');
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
  /** @type {Promise<string[]> | undefined} */
  #releases;
  /** The digest of the build's newest stored description. @type {string | undefined} */
  #described;
  #isToBeDescribed = true;
  /** Settles when the last write has reached the queue. @type {Promise<unknown>} */
  #queueing = Promise.resolve();

  /**
   * @param {string} key The build's, with any storage name.
   * @param {Build} [build] Without it, nothing is stored of the build, and it has no relatives.
   */
  constructor(key, build) {
    /** The owner also names the batch that the work's writes wait in. */
    this.owner = ownerOf(key);
    this.key = key;
    this.#id = releaseOf(this.owner);
    this.#suffix = this.owner.slice(this.#id.length);
    this.#build = build;
    this.#releases = build ? undefined : Promise.resolve([this.#id]);
  }

  /** A build that comes as a file keeps the address that it once came from. */
  async readDescription() {
    const { newest } = await this.record('build', this.key);
    this.#described = newest?.digest;
    if (this.#build) this.#build.address ??= newest?.facts.address;
  }

  /** The next write is to describe the build afresh. */
  forgetDescription() {
    [this.#described, this.#isToBeDescribed] = [undefined, true];
  }

  /**
   * The writes that describe the build, to go with the first thing that is kept of it. They replace
   * no earlier description, whose address or file name may be all that joins the build to its work.
   */
  async description() {
    if (!this.#build || !this.#isToBeDescribed) return [];
    this.#isToBeDescribed = false;
    const version = await versionOf(this.blank('build', this.key).address, { facts: this.#build });
    return version.digest === this.#described ? [] : [putting('records', version)];
  }

  /** @param {string} kind */
  #ownerFor = (kind, id = this.#id) => (OF_LIBRARY.includes(kind) ? id : id + this.#suffix);

  /** @param {string} kind */
  #owners = async (kind) =>
    OF_RELEASE.includes(kind) ? [this.#ownerFor(kind)] : this.#allOwners(kind);

  /** @param {string} kind */
  async #allOwners(kind) {
    this.#releases ??= readWorks(/** @type {Build} */ (this.#build)).then(
      (releasesOf) => releasesOf(this.#id),
      (error) => ((this.#releases = undefined), Promise.reject(error)),
    );
    return (await this.#releases).map((id) => this.#ownerFor(kind, id));
  }

  /** @param {string} kind */
  read = async (kind) => readRecords(kind, await this.#owners(kind));

  /** The keys of the work's other builds that have moves. The one played last comes first. */
  async otherBuilds() {
    const places = await readRecords('place', await this.#allOwners('place'));
    places.sort((a, b) => b.versions[0].time - a.versions[0].time);
    return places.map((it) => it.address.name).filter((it) => it !== this.key);
  }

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
  async write(writes) {
    const all = Promise.all([this.description(), writes]);
    // Writes reach the queue in order, however long each took to make.
    const queued = this.#queueing.then(async () => [write(this.owner, (await all).flat())]);
    this.#queueing = queued.catch(() => {});
    return (await queued)[0];
  }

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
    this.write(link.change({ time: 0 }));
    // The next read finds the link in the queue, without waiting for the disk.
    await this.#queueing;
    this.#releases = undefined;
  }
}

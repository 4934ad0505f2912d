// Keeps a playthrough's log in the browser after every move, and lends its blocks back.

import { during, inSlices } from '../lifetime.js';
import { listen } from './changes.js';
import { startingWith } from './database.js';
import {
  INDEX,
  SNAPSHOTS,
  blocksFrom,
  blocksWithIds,
  bytesOf,
  removalOf,
  version1Rows,
} from './logs.js';
import { FAILURES, discard, isFailing, keysIn, putting, queuedIn } from './queue.js';
import { Work, suffixOf } from './work.js';

/** @import { Build, Playthrough } from '../../pkg/triptych.js' */
/** @import { Row } from './logs.js' */

/** The most bytes in one write. */
const BATCH = 32 << 20;

/**
 * The event `change` says that `isWorking` may have changed. `read` says that the browser has
 * answered after all, and `cleared` that it has lost what was stored.
 */
export class Autosave extends EventTarget {
  #game;
  #log;
  #signal;
  /** Where the reader is, for the library's card and for a corrected adventure. */
  #place;
  /** A block that is known to have been kept. If it has gone, so has the history. @type {string | undefined} */
  #lastKept;
  /** Where the game had been left, as far as has been read. @type {string | undefined} */
  leftAt;
  #reads = 0;
  /** The browser did not answer when the game was opened. */
  isUnread = false;
  /** The reader has removed the game in another tab. Keeping more would bring back only a part. */
  isRemoved = false;
  /** What was found damaged, and had not been before. @type {Uint8Array<ArrayBuffer>[]} */
  damaged = [];
  /** The remarks of a game of which nothing is to be kept. @type {Set<import('../../pkg/triptych.js').Remark>} */
  unkeptRemarks = new Set();

  /**
   * @param {Playthrough} game
   * @param {AbortSignal} signal The game's lifetime.
   * @param {{ storage?: string | null, address?: string, page?: string }} origin `storage` keeps it apart
   *   from the same game under other names. With `none`, no move is kept.
   */
  constructor(game, signal, { storage, address, page }) {
    super();
    this.#game = game;
    this.#log = game.log();
    this.#signal = signal;
    this.isWanted = storage !== 'none';
    /** What follows each of its keys. */
    this.suffix = suffixOf(storage);
    this.key = game.key() + this.suffix;
    /** @type {Build} */
    this.build = game.build(this.key, address, page);
    this.work = new Work(this.key, this.isWanted ? this.build : undefined);
    this.#place = this.work.blank('place', this.key);
    listen(FAILURES, signal, () => this.#tell('change'));
    listen(removalOf(this.key), signal, () => {
      discard('blocks', startingWith(this.key));
      this.isRemoved = true;
      this.#tell('change');
    });
  }

  /** Whether all that the reader does is being kept. */
  get isWorking() {
    return !this.isUnread && !this.isRemoved && !isFailing(this.work.owner);
  }

  /** Reads what is new of the index, as another tab may have written it. */
  async readIndex() {
    const rows = this.isWanted ? await this.#await(blocksFrom(this.key, INDEX)) : [];
    this.#lastKept ??= rows[0]?.id;
    this.leftAt = this.#load(rows) ?? this.leftAt;
  }

  /** Reads the index, and merges in a log in version 1 if there is one. */
  async open() {
    if (!this.isWanted) return;
    const { key, work } = this;
    const reads = /** @type {const} */ ([version1Rows(key), work.record('place', key)]);
    const [rows, place] = await this.#await(
      Promise.all([...reads, work.readDescription(), this.readIndex()]),
    );
    this.#place = place;
    if (rows.length === 0) return;
    const damaged = [...this.#log.startMigration(bytesOf(rows))].map((at) => rows[at]);
    this.damaged.push(...damaged.filter((it) => !it.isSetAside).map((it) => it.bytes));
    const moment = await this.#await(inSlices(() => this.#log.importSome(), this.#signal));
    this.leftAt ??= moment;
  }

  /**
   * Makes a call that may need blocks which are not in memory.
   * @template T
   * @param {() => T} call
   * @returns {Promise<T>}
   */
  async withBlocks(call) {
    this.#reads++;
    try {
      for (;;) {
        let ids;
        try {
          return call();
        } catch (error) {
          ids = /** @type {{ blocks?: string[] }} */ (error).blocks;
          if (!ids) throw error;
        }
        this.#load(this.isWanted ? await this.#await(blocksWithIds(this.key, ids)) : []);
        for (const id of ids) this.#log.markLost(id);
      }
    } finally {
      this.#reads--;
      this.#trim();
    }
  }

  /** The whole log, with what other tabs have added. If it cannot be read, what is in memory. */
  async allBlocks() {
    const queued = queuedIn('blocks', [startingWith(this.key)]).flatMap((it) => it.row ?? []);
    const inMemory = [...queued, ...this.#log.loadedBlocks()];
    const stored = await blocksFrom(this.key, SNAPSHOTS).catch(() => []);
    const rows = [...stored, ...inMemory].filter(({ bytes }) => bytes instanceof Uint8Array);
    // When a block has two copies, the longer is the newer.
    rows.sort((a, b) => a.bytes.length - b.bytes.length);
    const blocks = [...new Map(rows.map(({ id, bytes }) => [id, bytes])).values()];
    return { blocks, isWhole: !this.#lastKept || stored.length > 0 };
  }

  /** Hands what is new to the queue, where every read finds it until it is on the disk. */
  async save() {
    if (!this.isWanted || this.isRemoved) return;
    // An opening alone must not take the place of a game that could not be read.
    if (this.isUnread && !this.#game.current()?.canUndo) return;
    const { blocks, resumePoint } = this.#log.takeUnsaved(BATCH);
    if (blocks.length === 0) return;
    const [key, last] = [this.key, this.#lastKept];
    // The check comes before the write, which may put that block back.
    const isCleared = last && keysIn('blocks', IDBKeyRange.only([key, last])).then(isEmpty, no);
    const place = resumePoint ? this.#placing(resumePoint, Date.now()) : Promise.resolve([]);
    const rows = blocks.map((block) => putting('blocks', { key, ...block }));
    const writing = this.work.write(place.then((it) => [...rows, ...it]));
    const [isKept] = await this.#await(Promise.all([writing, isCleared]));
    if (isKept) this.#lastKept = blocks.at(-1)?.id;
    if (await isCleared) await this.#rewrite();
    this.#trim();
    await this.save();
    if (isKept && this.isUnread) await this.#readAgain();
  }

  /** Corrects the card's place, which a log from an import or an earlier release may not have. */
  async checkPlace() {
    const here = this.#game.isPlayed() && (await this.withBlocks(() => this.#game.resumePoint()));
    if (here) await this.work.write(this.#placing(here, this.#place.newest?.time));
  }

  /** @type {(here: import('../../pkg/triptych.js').Summary, time?: number) => Promise<import('./queue.js').Write[]>} */
  #placing = ({ id, place, moves, count }, time) => {
    // A link shows another moment, and leaves the reader's own place as it was.
    const isShown = id === this.#game.current()?.moment.id;
    const position = isShown ? this.#game.namedPosition() : this.#place.newest?.facts.position;
    return this.#place.change({ facts: { place, moves, count, position }, time });
  };

  /** The browser has not answered when the game was opened. */
  noteUnread() {
    this.isUnread = true;
    this.#tell('change');
  }

  /** @param {'change' | 'read' | 'cleared'} type */
  #tell = (type) => this.dispatchEvent(new Event(type));

  /** Nothing that follows a read or a write is done once the game has ended. @type {<T>(promise: Promise<T>) => Promise<T>} */
  #await = (promise) => during(this.#signal, promise);

  /** The browser has cleared its storage. Another tab may have put its own part back. */
  async #rewrite() {
    this.#load(await this.#await(blocksFrom(this.key, SNAPSHOTS).catch(() => [])));
    this.#log.rewrite();
    this.work.forgetDescription();
    this.#tell('cleared');
  }

  /** The first read failed. If this one does too, the warning stays, and the next move tries again. */
  async #readAgain() {
    this.isUnread = false;
    await this.open().then(
      () => this.#tell('read'),
      () => (this.isUnread = true),
    );
    this.#tell('change');
  }

  /** @param {Row[]} rows */
  #load(rows) {
    const [places, resumePoint] = this.#log.loadBlocks(bytesOf(rows));
    const damaged = places.map((at) => rows[at]).filter((it) => !it.isSetAside);
    this.damaged.push(...damaged.map((it) => it.bytes));
    if (damaged.length > 0)
      this.work.write(damaged.map((it) => putting('blocks', { ...it, isSetAside: true })));
    return resumePoint ?? undefined;
  }

  #trim() {
    if (this.#reads === 0) this.#log.trim();
  }
}

/** @param {unknown[]} list */
const isEmpty = (list) => list.length === 0;
const no = () => false;

// Keeps a playthrough's log in the browser after every move, and lends its blocks back.

import { during, inSlices } from '../lifetime.js';
import { change, read } from './database.js';
import {
  INDEX,
  SNAPSHOTS,
  blocksFrom,
  blocksWithIds,
  bytesOf,
  version1Mark,
  version1Rows,
} from './logs.js';

/** @import { Build, Playthrough } from '../../pkg/triptych.js' */
/** @import { Row } from './logs.js' */

/** The most bytes in one write, and in one that only finds out whether there is room again. */
const [BATCH, TRIAL] = [32 << 20, 1];

/**
 * The event `change` says that `isWorking` has changed, or that the game has been taken off the
 * shelf. `read` says that the browser has answered after all.
 */
export class Autosave extends EventTarget {
  #game;
  #log;
  #signal;
  /** A block that is known to have been kept. If it has gone, so has the history. @type {string | undefined} */
  #lastKept;
  /** Where the game had been left, as far as has been read. @type {string | undefined} */
  leftAt;
  #writes = 0;
  #reads = 0;
  /** The browser did not answer when the game was opened. */
  isUnread = false;
  /** Whether the browser did as it was last asked. */
  isWorking = true;
  /** What was found damaged, and had not been before. @type {Uint8Array<ArrayBuffer>[]} */
  damaged = [];
  /** Present while the game is on the shelf. @type {import('./shelf.js').ShelfEntry | undefined} */
  entry;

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
    this.suffix = storage ? `@${storage}` : '';
    this.key = game.key() + this.suffix;
    this.savesKey = game.info.id + this.suffix;
    /** @type {Build} */
    this.build = game.build(this.key, address, page);
  }

  /** Reads what is new of the index, as another tab may have written it. */
  async readIndex() {
    const rows = this.isWanted ? await this.#await(blocksFrom(this.key, INDEX)) : [];
    this.#lastKept ??= rows[0]?.id;
    this.leftAt = this.#load(rows) ?? this.leftAt;
  }

  /** Reads the index, and copies in a log in version 1 if there is one that has not been. */
  async open() {
    if (!this.isWanted) return;
    const [mark, known] = await this.#await(
      Promise.all([
        version1Mark(this.key),
        read('builds', (it) => it.get(this.key)),
        this.readIndex(),
      ]),
    );
    this.build.address ??= known?.address;
    if (!mark || this.#log.hasMigrated(mark)) return;
    const rows = await this.#await(version1Rows(this.key));
    const damaged = [...this.#log.startMigration(bytesOf(rows), mark)].map((at) => rows[at]);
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
    const loaded = this.#log.loadedBlocks();
    const stored = this.isWanted
      ? await blocksFrom(this.key, SNAPSHOTS).catch(() => undefined)
      : [];
    const rows = [...(stored ?? []), ...loaded].filter(({ bytes }) => bytes instanceof Uint8Array);
    // Of two copies of a block, the longer is the newer.
    rows.sort((a, b) => a.bytes.length - b.bytes.length);
    const blocks = [...new Map(rows.map(({ id, bytes }) => [id, bytes])).values()];
    return { blocks, isWhole: !this.#lastKept || Boolean(stored?.length) };
  }

  /** Keeps what is new, with whatever could not be kept before. */
  async save() {
    // While storage is full, writes must not pile up.
    if (!this.isWanted || (!this.isWorking && this.#writes > 0)) return;
    // An opening alone must not take the place of a game that could not be read.
    if (this.isUnread && !this.#game.current()?.canUndo) return;
    const { blocks, resumePoint } = this.#log.takeUnsaved(this.isWorking ? BATCH : TRIAL);
    if (this.entry && resumePoint) {
      const { place, moves, count } = resumePoint;
      this.entry = { ...this.entry, place, moves, count, playedAt: Date.now() };
    }
    if (blocks.length === 0 && !(this.entry && resumePoint)) return;
    this.#writes++;
    const found = await this.#await(this.#write(blocks).catch(() => undefined));
    this.#writes--;
    for (const { id, bytes } of blocks) this.#log.settle(id, found && bytes.length);
    this.#trim();
    this.#report(Boolean(found));
    if (found) await this.#afterWrite(found).catch(() => {});
  }

  /** @param {import('./shelf.js').ShelfEntry} entry From now on it follows the resume point. */
  keepOnShelf(entry) {
    this.entry = entry;
    return change(['shelf'], (shelf) => [shelf.put(entry)]);
  }

  /** The browser has not answered when the game was opened. */
  noteUnread() {
    this.isUnread = true;
    this.#report(false);
  }

  /** @param {boolean} isWorking */
  #report(isWorking) {
    if (this.isWorking !== (this.isWorking = isWorking)) this.dispatchEvent(new Event('change'));
  }

  /** Nothing that follows a read or a write is done once the game has ended. @type {<T>(promise: Promise<T>) => Promise<T>} */
  #await = (promise) => during(this.#signal, promise);

  /**
   * Says whether what the write rests on is still there: the log, and the game's files.
   * @param {import('../../pkg/triptych.js').Block[]} blocks
   */
  async #write(blocks) {
    const [{ key, entry }, last] = [this, this.#lastKept];
    const [hasLog, hasFiles] = await change(
      ['blocks', 'builds', 'shelf', 'contents'],
      (log, builds, shelf, contents) => [
        !last || log.getKey([key, last]),
        !entry || contents.getKey([entry.key, 'files']),
        ...blocks.map((block) => log.put({ key, ...block })),
        blocks.length > 0 &&
          builds.put({ ...this.build, storage: this.suffix, playedAt: Date.now() }),
        entry && shelf.put(entry),
      ],
      ['blocks', 'shelf'],
    );
    this.#lastKept = blocks.at(-1)?.id ?? (hasLog ? last : undefined);
    return { hasLog, hasFiles };
  }

  /** @param {{ hasLog: unknown, hasFiles: unknown }} found */
  async #afterWrite({ hasLog, hasFiles }) {
    if (!hasLog) {
      // Another tab or the browser has removed it. A third may have put its own part back.
      this.#load(await this.#await(blocksFrom(this.key, SNAPSHOTS)));
      this.#log.rewrite();
    }
    if (!hasFiles && this.entry) {
      this.entry = undefined;
      this.dispatchEvent(new Event('change'));
    }
    await this.save();
    // If the first read failed, try again now and offer the stored game.
    if (!this.isUnread) return;
    this.isUnread = false;
    await this.open().then(
      () => this.dispatchEvent(new Event('read')),
      () => (this.isUnread = true),
    );
  }

  /** @param {Row[]} rows */
  #load(rows) {
    const [places, resumePoint] = this.#log.loadBlocks(bytesOf(rows));
    const damaged = places.map((at) => rows[at]).filter((it) => !it.isSetAside);
    this.damaged.push(...damaged.map((it) => it.bytes));
    const setAside = (/** @type {any} */ log) =>
      damaged.map((it) => log.put({ ...it, isSetAside: true }));
    if (damaged.length > 0) change(['blocks'], setAside).catch(() => {});
    return resumePoint ?? undefined;
  }

  #trim() {
    if (this.#reads === 0) this.#log.trim();
  }
}

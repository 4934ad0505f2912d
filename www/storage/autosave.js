// Autosave: reads a playthrough's log from the browser, and adds to it after every move.

import { contentsOf, keepRows, keptRows, logIn, shelve, shelved } from './database.js';
import { EarlierBuilds } from './builds.js';

/** @import { Playthrough } from '../../pkg/triptych.js' */
/** @import { Files, Row, ShelfEntry } from './database.js' */

/** A row is rewritten at each move until it has so many bytes. Few rows are quick to read. */
const ROW_SIZE = 16 << 10;
/** Firefox asks the reader before it promises to keep anything, so a game must be under way. */
const MOVES_WORTH_ASKING = 20;

export class Keeper {
  #playthrough;
  #isWanted;
  /** The one being added to. @type {Row} */
  #row;
  /** Rows that the browser has not confirmed, by number. @type {Map<number, Row>} */
  #unkept = new Map();
  /** @type {ShelfEntry | undefined} */
  #entry;
  /**
   * The last that was kept or read. If it has gone, so has the history. An older one would not tell,
   * since the tab that wrote it may have put it back.
   * @type {Row | undefined}
   */
  #last;
  /** The browser did not answer when the game was opened. */
  #isUnread = false;
  /** Stores the game's own files, if it is on the shelf. */
  #storeFiles = async () => {};
  /** Whether the browser did as it was last asked. */
  isWorking = true;
  /** Called when that changes. */
  onChange = () => {};
  /** Called with the log that could not be read then. @type {(log: Uint8Array) => void} */
  onFound = () => {};

  /**
   * @param {Playthrough} playthrough
   * @param {string} [name] Keeps it apart from the same game under other names. With `none`, no
   *   move is kept.
   */
  constructor(playthrough, name) {
    this.#playthrough = playthrough;
    this.#isWanted = name !== 'none';
    const suffix = name ? `@${name}` : '';
    /** What the game's named saves are kept under. */
    this.savesKey = playthrough.info.id + suffix;
    /** What its history is kept under. */
    this.key = playthrough.key() + suffix;
    if (this.#isWanted) this.builds = new EarlierBuilds(playthrough.info.title + suffix, this.key);
    const bytes = new Uint8Array();
    this.#row = { key: this.key, openedAt: Date.now(), writer: Math.random(), number: 0, bytes };
  }

  /** Gives the playthrough all that is readable. Returns the rows newly found damaged. */
  async read() {
    if (!this.#isWanted) return [];
    const rows = await keptRows(this.key).catch(() => this.#report(false));
    const isWhole = (/** @type {Row} */ { bytes }) =>
      bytes instanceof Uint8Array && this.#playthrough.read(bytes);
    const damaged = rows?.filter((row) => !isWhole(row) && !row.isSetAside) ?? [];
    [this.#last, this.#isUnread] = [rows?.at(-1), !rows];
    // The clock may have been put back.
    this.#row.openedAt = Math.max(Date.now(), Number(rows?.at(-1)?.openedAt) + 1 || 0);
    if (damaged.length > 0) this.#write(damaged.map((row) => ({ ...row, isSetAside: true })));
    return damaged;
  }

  /**
   * Puts the game on the shelf. Rejects if there is no room for it.
   * @param {Files} files
   * @param {{ address?: string, pick?: string }} source
   */
  async shelve(files, { address, pick }) {
    const [{ key }, { title, author, cover, illustration }] = [this, this.#playthrough.info];
    const old = (await shelved()).find((it) => it.key === key);
    // A story that comes alone leaves its pictures on the shelf.
    const fuller = old && old.size > sizeOf(files) && (await contentsOf(key, 'files'));
    if (fuller && isPartOf(files, fuller)) [files, pick] = [fuller, old.pick];
    const size = sizeOf(files);
    const news = { key, title, author, pick, size, address: address ?? old?.address };
    const entry = { place: '', moves: 0, ...old, ...news, playedAt: Date.now() };
    const picture = cover && { type: cover.type, bytes: await cover.arrayBuffer() };
    // The key does not cover an illustration, and an edit to one need not change its size.
    if (old?.size !== size || illustration) await shelve(entry, files, picture);
    this.#entry = entry;
    this.#storeFiles = async () => void (await shelve(this.#entry ?? entry, files, picture));
  }

  /**
   * Keeps what is new, with whatever could not be kept before.
   * @param {import('../../pkg/triptych.js').Summary} here
   */
  async keep({ place, moves }) {
    if (!this.#isWanted) return;
    const news = this.#playthrough.takeUnsaved();
    if (news.length > 0) this.#append(news);
    const rows = [...this.#unkept.values()];
    this.#entry &&= { ...this.#entry, place, moves, playedAt: Date.now() };
    if (this.#entry && moves === MOVES_WORTH_ASKING) navigator.storage?.persist().catch(() => {});
    if (rows.length > 0 || this.#entry) await this.#write(rows);
    if (rows.length > 0 && moves > 0 && this.isWorking) this.builds?.noteLatest();
  }

  /** @param {Uint8Array} news */
  #append(news) {
    const isFull = this.#row.bytes.length >= ROW_SIZE;
    const before = isFull ? [] : this.#row.bytes;
    const bytes = new Uint8Array(before.length + news.length);
    bytes.set(before);
    bytes.set(news, before.length);
    this.#row = { ...this.#row, number: this.#row.number + Number(isFull), bytes };
    this.#unkept.set(this.#row.number, this.#row);
  }

  /** @param {Row[]} rows */
  async #write(rows) {
    try {
      const { lacksRow, lacksFiles } = await keepRows(rows, this.#last, this.#entry);
      this.#last = lacksRow ? undefined : (rows.at(-1) ?? this.#last);
      for (const row of rows)
        if (this.#unkept.get(row.number) === row) this.#unkept.delete(row.number);
      if (lacksRow) await this.#keepAgain();
      else this.#report(true);
      if (lacksFiles && !lacksRow) await this.#storeFiles().catch(() => (this.#entry = undefined));
      if (this.#isUnread) await this.#readLate();
    } catch {
      this.#report(false);
    }
  }

  /** Another tab or the browser has removed the history, and new moves are no use without it. */
  async #keepAgain() {
    this.#row = { ...this.#row, bytes: this.#playthrough.log() };
    this.#unkept.set(this.#row.number, this.#row);
    await this.#write([this.#row]);
  }

  /** Or the game that was begun meanwhile would take the place of the reader's own, unnoticed. */
  async #readLate() {
    const others = (await keptRows(this.key)).filter(({ writer }) => writer !== this.#row.writer);
    const isFirst = this.#isUnread;
    this.#isUnread = false;
    if (isFirst && others.length > 0) this.onFound(await logIn(others));
  }

  /** @param {boolean} isWorking */
  #report(isWorking) {
    if (this.isWorking !== (this.isWorking = isWorking)) this.onChange();
  }
}

/** @param {Files} files */
const sizeOf = (files) => files.reduce((sum, { bytes }) => sum + bytes.byteLength, 0);

/**
 * By their sizes, since a copy is often renamed.
 * @param {Files} some
 * @param {Files} all
 */
const isPartOf = (some, all) =>
  some.every((it) => all.some((one) => one.bytes.byteLength === it.bytes.byteLength));

// Autosave: reads a playthrough's log from the browser, and adds to it after every move.

import { keepRows, keptRows, shelve, shelved } from '../storage.js';

/** @import { Playthrough } from '../../pkg/triptych.js' */
/** @import { Files, Row, ShelfEntry } from '../storage.js' */

/** A row is rewritten at each move until it has so many bytes. Few rows are quick to read. */
const ROW_SIZE = 16 << 10;

export class Keeper {
  #playthrough;
  /** The one being added to. @type {Row} */
  #row;
  /** Rows that the browser has not confirmed, by number. @type {Map<number, Row>} */
  #unkept = new Map();
  /** @type {ShelfEntry | undefined} */
  #entry;
  /** Whether the browser did as it was last asked. */
  isWorking = true;
  /** Called when that changes. */
  onChange = () => {};

  /** @param {Playthrough} playthrough */
  constructor(playthrough) {
    this.#playthrough = playthrough;
    const [key, bytes] = [playthrough.key(), new Uint8Array()];
    this.#row = { key, openedAt: Date.now(), writer: Math.random(), number: 0, bytes };
  }

  /** Gives the playthrough all that is readable. Returns the rows newly found damaged. */
  async read() {
    const rows = await keptRows(this.#row.key).catch(() => void this.#report(false));
    const isWhole = (/** @type {Row} */ { bytes }) =>
      bytes instanceof Uint8Array && this.#playthrough.read(bytes);
    const damaged = rows?.filter((row) => !isWhole(row) && !row.isSetAside) ?? [];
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
    const [{ key }, { title, author, cover }] = [this.#row, this.#playthrough.info];
    const size = files.reduce((sum, { bytes }) => sum + bytes.byteLength, 0);
    const old = (await shelved()).find((it) => it.key === key);
    const news = { key, title, author, pick, size, address: address ?? old?.address };
    const entry = { place: '', moves: 0, ...old, ...news, playedAt: Date.now() };
    if (old?.size !== size) {
      await shelve(entry, files, cover && { type: cover.type, bytes: await cover.arrayBuffer() });
    }
    this.#entry = entry;
  }

  /**
   * Keeps what is new, with whatever could not be kept before.
   * @param {import('../../pkg/triptych.js').Summary} here
   */
  async keep({ place, moves }) {
    const news = this.#playthrough.takeUnsaved();
    if (news.length > 0) this.#append(news);
    const rows = [...this.#unkept.values()];
    const entry = this.#entry && { ...this.#entry, place, moves, playedAt: Date.now() };
    if ((rows.length === 0 && !entry) || !(await this.#write(rows, entry))) return;
    for (const row of rows)
      if (this.#unkept.get(row.number) === row) this.#unkept.delete(row.number);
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

  /**
   * @param {Row[]} rows
   * @param {ShelfEntry} [entry]
   */
  #write(rows, entry) {
    return keepRows(rows, entry).then(
      () => this.#report(true),
      () => this.#report(false),
    );
  }

  /** @param {boolean} isWorking */
  #report(isWorking) {
    if (this.isWorking !== (this.isWorking = isWorking)) this.onChange();
    return isWorking;
  }
}

// Looks at the first bytes of each file of a download, and inside its zips. It holds no file, and
// only the zips on the way to the one that it is in.

import { SLICE_MS, breathe } from '../lifetime.js';
import { MAX_FILES, isBackupIndex, isExportIndex } from '../clues.js';

/** @import { Entry } from '../sources.js' */
/** @import { Packed } from './zip.js' */

/**
 * A file of the download.
 * @typedef {object} Found
 * @property {string} name With its folders and zips.
 * @property {number} size
 * @property {Found} [zip] The zip that it is in, if any.
 * @property {number} place The file's place in that zip's list, or among the dropped files.
 */

/** @typedef {'password' | 'compression' | 'damaged' | 'unreadable' | 'tooDeep' | 'bomb' | 'tooMany' | 'ours'} Trouble */

/** A zip that is being looked through, and how many more zips it may hold. @typedef {{ zip: Found, spare: number }} Visit */

/** The share of the whole work that a file stands for. @typedef {{ start: number, length: number }} Span */

/** How many files' first bytes are asked for at once, since each read mostly waits. */
const BATCH = 32;
/** A zip inside another is refused if it is larger than this, and has been shrunk tenfold. */
const [BOMB_SIZE, BOMB_RATIO] = [256 << 20, 10];
/** All the inner zips together may inflate to this much more than four times the download. */
const SPARE_BYTES = 2 ** 31;
/** A dropped zip may hold so many zips, and one more for each KiB. Each level down has a quarter. */
const SPARE_ZIPS = 1024;

/** Ends the look through a zip that holds more zips than its size allows. */
class Bomb extends Error {
  /** @param {Found} zip */
  constructor(zip) {
    super(zip.name);
    this.zip = zip;
  }
}

/** A dropped file, as a zip's file would be. @type {(entry: Entry) => Packed} */
export const asPacked = ({ name, size, blob }) => ({
  name,
  size,
  packedSize: size,
  isCompressed: false,
  blob,
  unchecked: blob,
  bytes: async () => new Uint8Array(await (await blob()).arrayBuffer()),
  head: async (length) => new Uint8Array(await (await blob()).slice(0, length).arrayBuffer()),
});

export class Survey {
  /** In the catalogue's order. @type {Found[]} */
  files = [];
  /** @type {{ file: Found, trouble: Trouble }[]} */
  troubles = [];
  /** The one file that was dropped is a zip with a backup in it. */
  isBackup = false;
  #isLone = false;
  #spareBytes = SPARE_BYTES;
  #restedAt = performance.now();

  /**
   * @param {import('./sorter.js').Sorter} sorter
   * @param {typeof import('./zip.js').unzip} unzip
   * @param {AbortSignal} signal Stops the survey, which keeps what it has seen.
   * @param {(part: number, name: string) => void} onProgress
   */
  constructor(sorter, unzip, signal, onProgress) {
    this.sorter = sorter;
    this.unzip = unzip;
    this.signal = signal;
    this.onProgress = onProgress;
    this.catalogue = new sorter.Catalogue();
  }

  /** @param {Entry[]} entries */
  async run(entries) {
    this.#isLone = entries.length === 1;
    for (const { size } of entries) this.#spareBytes += 4 * size;
    await this.#look(entries.map(asPacked), [], { start: 0, length: 1 });
  }

  /**
   * @param {Packed[]} list The dropped files, or those of the last zip in `visits`.
   * @param {Visit[]} visits
   * @param {Span} span
   */
  async #look(list, visits, { start, length }) {
    const zip = visits.at(-1)?.zip;
    const isWorthIt = this.sorter.worthSniffing(list.map((it) => it.name));
    // A file's first bytes take about as long to reach as this much of a zip does to inflate.
    const weightOf = (/** @type {Packed} */ it) => it.packedSize + 20_000;
    const scale = length / list.reduce((sum, it) => sum + weightOf(it), 0);
    for (let first = 0; first < list.length; first += BATCH) {
      const batch = list.slice(first, first + BATCH);
      const heads = await Promise.all(
        batch.map((it, at) => this.#headOf(it, isWorthIt[first + at])),
      );
      for (const [at, packed] of batch.entries()) {
        if (this.signal.aborted) return;
        const name = `${zip ? `${zip.name}/` : ''}${packed.name}`.replaceAll('\\', '/').normalize();
        const file = { name, size: packed.size, zip, place: first + at };
        const span = { start, length: weightOf(packed) * scale };
        if (!zip || at === 0 || packed.size > 1 << 20) this.onProgress(start, name);
        await this.#add(file, packed, heads[at], visits, span);
        start += span.length;
      }
      await this.#rest();
    }
  }

  /**
   * @param {Packed} packed
   * @param {boolean} isWorthIt
   * @returns {Promise<Uint8Array | Trouble | undefined>}
   */
  async #headOf(packed, isWorthIt) {
    if (packed.obstacle || !isWorthIt) return packed.obstacle;
    return packed.head(this.sorter.headSize()).catch(() => /** @type {const} */ ('unreadable'));
  }

  /**
   * @param {Found} file
   * @param {Packed} packed
   * @param {Uint8Array | Trouble | undefined} head
   * @param {Visit[]} visits
   * @param {Span} span
   */
  async #add(file, packed, head, visits, span) {
    const isRead = typeof head !== 'string';
    const isZip = this.catalogue.add(file.name, file.size, isRead ? head : undefined);
    const count = this.files.push(file);
    if (!isRead) {
      this.catalogue.markUnread(count - 1);
      // A zip gets one line, however many of its files cannot be read.
      const { zip } = file;
      if (!zip) this.troubles.push({ file, trouble: head });
      else if (this.troubles.findLast((it) => it.file === zip) === undefined)
        this.troubles.push({ file: zip, trouble: head === 'unreadable' ? 'damaged' : head });
    } else if (isZip) {
      const told = this.troubles.length;
      const trouble = await this.#enter(file, packed, visits, span);
      if (!trouble) return;
      this.catalogue.truncate((this.files.length = count));
      this.catalogue.markUnread(count - 1);
      this.troubles.splice(told, Infinity, { file, trouble });
    }
  }

  /**
   * Says why the whole zip is passed over, if it is.
   * @param {Found} zip
   * @param {Packed} packed
   * @param {Visit[]} visits
   * @param {Span} span
   * @returns {Promise<Trouble | undefined>}
   */
  async #enter(zip, packed, visits, span) {
    const spent = visits.filter((it) => --it.spare < 0).at(-1);
    if (spent) throw new Bomb(spent.zip);
    if (visits.length >= this.sorter.maxDepth()) return 'tooDeep';
    if (packed.isCompressed) {
      const isSwollen = zip.size > Math.max(BOMB_SIZE, BOMB_RATIO * packed.packedSize);
      if (isSwollen || zip.size > this.#spareBytes) return 'bomb';
      this.#spareBytes -= zip.size;
    }
    const inflating = packed.isCompressed ? span.length / 2 : 0;
    const room = MAX_FILES - this.files.length;
    const list = await packed
      .unchecked(this.signal, (part) => this.onProgress(span.start + part * inflating, zip.name))
      .then((blob) => this.unzip(blob, room + 1))
      .catch(() => /** @type {const} */ ('damaged'));
    if (list === 'damaged') return this.signal.aborted ? undefined : list;
    const hasBackup = list.some((it) => isBackupIndex(it.name));
    this.isBackup ||= hasBackup && this.#isLone && visits.length === 0;
    if (hasBackup || list.some((it) => isExportIndex(it.name))) return 'ours';
    if (list.length > room) return 'tooMany';
    const spare = SPARE_ZIPS / 4 ** visits.length + packed.packedSize / 1024;
    const rest = { start: span.start + inflating, length: span.length - inflating };
    try {
      await this.#look(list, [...visits, { zip, spare }], rest);
    } catch (error) {
      if (error instanceof Bomb && error.zip === zip) return 'bomb';
      throw error;
    }
  }

  /** Files that are taken by their names need no reading, which would let the page draw. */
  async #rest() {
    // A hidden tab draws nothing, and its timers wait a second or more.
    if (document.hidden || performance.now() - this.#restedAt < 4 * SLICE_MS) return;
    await breathe();
    this.#restedAt = performance.now();
  }
}

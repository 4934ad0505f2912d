// Reads the files that a survey has found. A zip is opened when the first of them is wanted from it,
// and let go after the last.

import { asPacked } from './survey.js';

/** @import { Found } from './survey.js' */
/** @import { Packed } from './zip.js' */

/** The zips that a file lies in, from the nearest. @type {(file: Found) => Found[]} */
const zipsAround = ({ zip }) => (zip ? [zip, ...zipsAround(zip)] : []);

export class Unpacker {
  /** The list of each zip that is open. @type {Map<Found, Promise<Packed[]>>} */
  #lists = new Map();
  /** How many files are yet to be read from each zip. @type {Map<Found, number>} */
  #wanted = new Map();

  /**
   * @param {import('../sources.js').Entry[]} entries What was dropped.
   * @param {Found[]} wanted
   * @param {Pick<import('./survey.js').Survey, 'unzip' | 'signal'>} survey
   */
  constructor(entries, wanted, { unzip, signal }) {
    this.entries = entries;
    this.unzip = unzip;
    this.signal = signal;
    for (const zip of wanted.flatMap(zipsAround))
      this.#wanted.set(zip, (this.#wanted.get(zip) ?? 0) + 1);
  }

  /** Rejects if the file is damaged, or has gone. @param {Found} file */
  async read(file) {
    return (await this.#find(file)).bytes(this.signal);
  }

  /** @param {Found[]} files Files that will not be read again. */
  release(files) {
    for (const zip of files.flatMap(zipsAround)) {
      const left = (this.#wanted.get(zip) ?? 0) - 1;
      this.#wanted.set(zip, left);
      if (left === 0) this.#lists.delete(zip);
    }
  }

  /**
   * @param {Found} file
   * @returns {Promise<Packed>}
   */
  async #find({ zip, place }) {
    if (!zip) return asPacked(this.entries[place]);
    const list = this.#lists.get(zip) ?? this.#open(zip);
    this.#lists.set(zip, list);
    return (await list)[place];
  }

  /** @param {Found} zip */
  async #open(zip) {
    return this.unzip(await (await this.#find(zip)).unchecked(this.signal));
  }
}

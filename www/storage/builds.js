// Notes which other builds of a game hold its reader's moves. The entries are described in
// docs/reference/stored-formats.md.

import { keptRows, logIn } from './database.js';

/**
 * The build that was last played, or one whose moves did not all fit a later one.
 * @typedef {'latest' | 'stranded'} Role
 */

export class EarlierBuilds {
  #title;
  #key;
  /** The browser did not answer for one of them. */
  #isUnread = false;

  /**
   * @param {string} title With any storage name.
   * @param {string} key This build's.
   */
  constructor(title, key) {
    this.#title = title;
    this.#key = key;
  }

  /**
   * Undefined if it is this build, or cannot be read.
   * @param {Role} role
   */
  async read(role) {
    try {
      const key = localStorage.getItem(this.#entry(role));
      return key && key !== this.#key ? { key, log: await logIn(await keptRows(key)) } : undefined;
    } catch {
      this.#isUnread = true;
      return undefined;
    }
  }

  /** This build has moves that are safely kept. One that is yet to be read is not forgotten for it. */
  noteLatest() {
    if (!this.#isUnread) this.note('latest', this.#key);
  }

  /**
   * @param {Role} role
   * @param {string} [key] Without it, no build has that role.
   */
  note(role, key) {
    try {
      if (key) localStorage.setItem(this.#entry(role), key);
      else localStorage.removeItem(this.#entry(role));
    } catch {
      // Each build's moves are kept all the same.
    }
  }

  /** @param {Role} role */
  #entry(role) {
    return `triptych-${role}-1:${this.#title}`;
  }
}

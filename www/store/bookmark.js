// Where one player in one tab was: a story's moment, or a picture's settings. Two of one
// game each come back from a reload to their own place.

let players = 0;

export class Bookmark {
  #name = `triptych-1:${location.pathname}:${players++}`;
  #isReloaded = performance
    .getEntriesByType('navigation')
    .some((entry) => 'type' in entry && entry.type !== 'navigate');

  /**
   * Only for the first game after a reload. Later ones open where they were last played.
   * @param {string} key
   */
  take(key) {
    const isWanted = this.#isReloaded;
    this.#isReloaded = false;
    const kept = this.#use((storage) => storage.getItem(this.#name));
    return isWanted && kept?.startsWith(`${key} `) ? kept.slice(key.length + 1) : undefined;
  }

  /**
   * @param {string} key
   * @param {string} moment
   */
  put(key, moment) {
    this.#use((storage) => storage.setItem(this.#name, `${key} ${moment}`));
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} action
   */
  #use(action) {
    try {
      return action(sessionStorage);
    } catch {
      return undefined;
    }
  }
}

// Fetches a picture's images from beside its descriptor: those that are to show, and later the rest.

import { checkLimits } from '../../../../api/gather.js';
import { fetchBeside } from '../../../sources.js';

/** @import { Input } from '../../../../api/index.js' */

/** Safari has no `requestIdleCallback`. */
const idle = () => new Promise((resolve) => (window.requestIdleCallback ?? setTimeout)(resolve));

export class Fetcher {
  /** @type {Map<string, Promise<Input>>} */
  #answers = new Map();
  #bytes = 0;
  #address;
  #rest;

  /**
   * @param {string} address The descriptor's.
   * @param {string[]} paths
   */
  constructor(address, paths) {
    this.#address = address;
    this.#rest = paths;
  }

  /** The machine's input. An image that fails is fetched again when next wanted. @param {string} path */
  get(path) {
    const answer = this.#answers.get(path) ?? this.#fetch(path);
    this.#answers.set(path, answer);
    return answer;
  }

  /** Fetches the images that are not on show, one at a time. @param {AbortSignal} signal */
  async fetchRest(signal) {
    for (const path of this.#rest.splice(0)) {
      await idle();
      if (!signal.aborted) await this.get(path);
    }
  }

  /** @type {(path: string) => Promise<Input>} */
  #fetch = async (path) => {
    try {
      const [{ bytes }] = await fetchBeside(this.#address, [path]);
      checkLimits(1, (this.#bytes += bytes.byteLength));
      return { type: 'file', bytes: new Uint8Array(bytes) };
    } catch (error) {
      console.error(error);
      this.#answers.delete(path);
      return { type: 'cancel' };
    }
  };
}

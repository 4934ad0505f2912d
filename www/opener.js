// Turns what a player is given into a game to start, asking the reader where it must.

import { load } from '../api/index.js';
import { openPlaythrough } from './playthrough/opening.js';
import { unwrap } from './playthrough/parcel.js';
import { fetchBeside, readOrigin } from './sources.js';
import { words } from './words/index.js';

/** @import { Game, Options, TriptychError } from '../api/index.js' */
/** @import { Files } from './storage.js' */
/** @import { Circumstances, Opening } from './playthrough/opening.js' */
/** @typedef {{ files: Files, pick?: string, address?: string }} Source */

/**
 * What it needs of the player.
 * @typedef {object} Host
 * @property {import('./views/notice.js').Notice} notice
 * @property {() => Options} options
 * @property {() => Pick<Circumstances, 'bookmark' | 'previous' | 'storage'>} circumstances
 * @property {() => import('./play.js').Play | undefined} play
 * @property {(source: Source, game: Game, opening?: Opening) => void} start
 * @property {(error: unknown) => void} fail
 */

export class Opener {
  #host;
  /** Counts requests, so that a slow one cannot replace the game asked for after it. */
  #requests = 0;
  /** Pictures and sounds that are waiting for their story. @type {Files} */
  #resources = [];
  #download = new AbortController();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** Drops the request that is under way. */
  cancel() {
    this.#download.abort();
    return ++this.#requests;
  }

  /**
   * Says whether a game was started.
   * @param {import('../api/element.js').Origin} origin
   * @param {{ pick?: string, resources?: string[] }} options
   */
  open(origin, { pick, resources = [] }) {
    const request = this.cancel();
    const { signal } = (this.#download = new AbortController());
    /** @param {number | undefined} part */
    const onProgress = (part) => signal.aborted || this.#host.notice.progress(part);
    const reading = Promise.all(
      [origin, ...resources].map((it) => readOrigin(it, { signal, onProgress })),
    );
    const isAddress = typeof origin === 'string' || origin instanceof URL;
    const address = isAddress ? `${origin}` : undefined;
    return this.#open(
      reading.then((lists) => lists.flat()),
      { pick, address },
      request,
    );
  }

  /** @param {Source} source */
  reopen({ files, ...how }) {
    return this.#open(files, { ...how, isComplete: true });
  }

  /**
   * @param {Files | Promise<Files>} reading
   * @param {{ pick?: string, address?: string, startsOver?: boolean, isComplete?: boolean }} how
   * @returns {Promise<boolean>}
   */
  async #open(reading, { pick, address, startsOver, isComplete }, request = this.cancel()) {
    const host = this.#host;
    host.notice.showLater(words.opening);
    /** @type {Files} */
    let files = [];
    const resources = this.#resources;
    try {
      files = await reading;
      const parcel = await unwrap(files);
      const source = parcel ?? { files: [...files, ...resources], pick, address };
      const game = await load(source.files, { ...host.options(), pick: source.pick });
      const isReplayWanted = this.#watchReplay(request);
      const circumstances = { ...host.circumstances(), parcel, startsOver, isReplayWanted };
      const opening =
        game.info.kind === 'picture' ? undefined : await openPlaythrough(game, circumstances);
      if (request !== this.#requests) {
        (opening?.playthrough ?? game).free();
        return false;
      }
      this.#resources = [];
      host.start(source, game, opening);
      return true;
    } catch (error) {
      if (request !== this.#requests) return false;
      const { code, games, missing } = /** @type {TriptychError} */ (error);
      if (missing && address && !isComplete) {
        const all = fetchBeside(address, missing).then((more) => [...files, ...more]);
        return this.#open(all, { address, isComplete: true });
      }
      if (code === 'no-story') return this.#takeResources(files, error);
      const choices = games?.map((label) => ({
        label,
        action: () => this.#open(files, { pick: label, address }),
      }));
      if (choices) host.notice.show(words.whichOne, choices);
      // A source or a script with a mistake in it must be told so, and not be typed in.
      else if (code === 'syntax' || address || !host.play()?.takeFile(files)) host.fail(error);
      return false;
    }
  }

  /**
   * A link may be long, or lead into an endless loop.
   * @param {number} request
   */
  #watchReplay(request) {
    let [isWanted, slices] = [true, 0];
    return () => {
      const stop = { label: words.stop, action: () => (isWanted = false) };
      if (++slices === 10) this.#host.notice.insist(words.replaying, [stop]);
      return isWanted && request === this.#requests;
    };
  }

  /**
   * Pictures and sounds may come before their story or after it. One that has been played is not
   * started again unasked.
   * @param {Files} files
   * @param {unknown} error
   */
  async #takeResources(files, error) {
    this.#resources = files;
    const play = this.#host.play();
    if (!play?.story) {
      this.#host.fail(error);
      return false;
    }
    const { files: own, pick } = play.source;
    const action = () => this.#open(own, { pick, startsOver: true });
    if (!play.playthrough.standing()?.canUndo && isNamedAlike(files, own)) return action();
    this.#host.notice.show(error, [{ label: words.startWithThem, action }]);
    return false;
  }
}

/**
 * @param {Files} some
 * @param {Files} others
 */
function isNamedAlike(some, others) {
  const stem = (/** @type {Files[0]} */ { name }) =>
    name.replace(/^.*\/|\.[^.]*$/g, '').toLowerCase();
  return some.some((file) => others.map(stem).includes(stem(file)));
}

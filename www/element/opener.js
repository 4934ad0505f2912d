// Turns what a player is given into a game to start, asking the reader where it must.

import { engine, withMachine } from '../../api/engine.js';
import { codeOf } from '../../api/errors.js';
import { guessModule, moduleNamedIn } from '../../api/guess.js';
import { loadLanguage, words } from '../i18n/index.js';
import { isPartError } from '../ui/notice.js';
import { revised } from './revision.js';
import { fetchBeside, inFull, readOrigin, readResource } from '../sources.js';

/** @import { Options, TriptychError } from '../../api/index.js' */
/** @import { ModuleName } from '../../api/engine.js' */
/** @import { Files } from '../storage/shelf.js' */
/** @typedef {{ files: Files, pick?: string, address?: string, module?: ModuleName }} Source */

/**
 * @typedef {object} How
 * @property {string} [pick]
 * @property {string} [address] Where the files were first fetched from.
 * @property {boolean} [isFetched] They have just been.
 * @property {boolean} [startsOver]
 * @property {boolean} [isComplete] No more files are to be looked for.
 */

/**
 * What it needs of the player.
 * @typedef {object} Host
 * @property {import('../ui/notice.js').Notice} notice
 * @property {() => Options & { forEditing: boolean }} options
 * @property {() => boolean} isPage
 * @property {() => string | undefined} storage
 * @property {import('../storage/bookmark.js').Bookmark} bookmark
 * @property {(error: unknown) => void} fail Tells the page around it.
 */

export class Opener {
  #current;
  #host;
  /** Counts requests, so that a slow one cannot replace the game asked for after it. */
  #requests = 0;
  /** Pictures and sounds that are waiting for their story. @type {Files} */
  #resources = [];
  #download = new AbortController();

  /**
   * @param {import('./current-game.js').CurrentGame} current
   * @param {Host} host
   */
  constructor(current, host) {
    this.#current = current;
    this.#host = host;
  }

  /** Drops the request that is under way. */
  #cancel() {
    this.#download.abort();
    return ++this.#requests;
  }

  /**
   * Says whether a game was started.
   * @param {import('../../api/element.js').Origin} origin
   * @param {Pick<How, 'pick' | 'address'> & { resources?: string[] }} options
   */
  open(origin, { resources = [], ...how }) {
    const isFetched = typeof origin === 'string' || origin instanceof URL;
    const address = isFetched ? `${origin}` : how.address;
    const likely = moduleNamedIn(`${how.pick} ${address}`);
    // They come while the files do. If that fails, it is told when they are needed.
    if (likely) Promise.all([engine(likely), playerFor(likely)]).catch(() => {});
    const request = this.#cancel();
    const { signal } = (this.#download = new AbortController());
    /** @param {number | undefined} part */
    const onProgress = (part) => signal.aborted || this.#host.notice.progress(part);
    // A drop must be read at once, and a failure is told in the reader's language.
    const lists = Promise.all([
      isFetched
        ? loadLanguage().then(() => readOrigin(origin, { signal, onProgress }))
        : readOrigin(origin),
      ...resources.map((it) => readResource(it, { signal, onProgress })),
    ]);
    const mayRevise = this.#host.isPage() && !isFetched;
    const read = () =>
      lists.then((all) => (mayRevise ? revised(this.#current, all.flat()) : all.flat()));
    const own = { ...how, address, isFetched };
    /** @returns {Promise<boolean>} */
    const retry = () =>
      isFetched
        ? this.open(origin, { resources, ...how })
        : this.#open(read(), own, undefined, retry);
    return this.#open(read(), own, request, retry);
  }

  /** @param {Source} source */
  reopen({ files, ...how }, startsOver = false) {
    return this.#open(files, { ...how, startsOver, isComplete: true });
  }

  /**
   * After a crash. It may lie in the moment that was kept, so there is also a way around that.
   * @param {Source} source
   * @param {unknown} error
   */
  offerRecovery(source, error) {
    this.#host.notice.insist(words.crashed, [
      { label: words.carryOn, action: () => this.reopen(source) },
      { label: words.startOver, action: () => this.reopen(source, true) },
    ]);
    this.#host.fail(error);
  }

  /**
   * @param {Files | Promise<Files>} reading
   * @param {How} how
   * @param {() => unknown} [retry] For when the files themselves could not be read.
   * @returns {Promise<boolean>}
   */
  async #open(reading, how, request = this.#cancel(), retry) {
    const { notice, fail } = this.#host;
    /** @type {Files} */
    let files = [];
    try {
      notice.showLater(words.opening);
      files = await reading;
      await loadLanguage();
      return await this.#start(
        [...files, ...this.#resources],
        how,
        () => request === this.#requests,
      );
    } catch (error) {
      if (request !== this.#requests) return false;
      if (isPartError(error)) {
        const action = (files.length === 0 && retry) || (() => this.#open(files, how));
        notice.show(words.partFailed, [{ label: words.tryAgain, action }]);
        fail(error);
        return false;
      }
      const { missing } = /** @type {TriptychError} */ (error);
      if (!missing || !how.isFetched || !how.address || how.isComplete)
        return this.#refuse(files, how, error);
      const all = fetchBeside(how.address, missing).then((more) => [...files, ...more]);
      return this.#open(all, { ...how, isComplete: true });
    }
  }

  /**
   * @param {Files} files
   * @param {How} how
   * @param {() => boolean} isWanted
   */
  async #start(files, { pick, address, isFetched, startsOver }, isWanted) {
    const [host, current] = [this.#host, this.#current];
    const guess = guessModule(files, pick);
    const exported = await exportAmong(files, guess);
    const { manifest } = exported ?? {};
    /** @type {Source} */
    const source = exported
      ? {
          files: exported.files,
          pick: manifest?.pick ?? undefined,
          address: address ?? manifest?.address ?? undefined,
        }
      : { files, pick, address };
    const options = { ...host.options(), pick: source.pick };
    const [game, machine] = await withMachine(
      exported ? guessModule(source.files, source.pick) : guess,
      (it, name) => {
        const load = (name !== 'picture' && it.loadWithHistory) || it.load;
        source.module = name;
        return /** @type {const} */ ([load(source.files, options, name), it]);
      },
    );
    try {
      if ('current' in game) {
        const { Play, openPlaythrough } = await import('./play.js');
        const opening = await openPlaythrough(game, {
          engine: machine,
          exported,
          startsOver,
          isWanted,
          isOwnGame: !current.source && (Boolean(isFetched) || (!host.isPage() && !exported)),
          previous: current.handover,
          bookmark: host.bookmark,
          origin: {
            storage: host.storage(),
            address: inFull(source.address),
            page: host.isPage() ? undefined : location.href.replace(/#.*/, ''),
          },
        });
        if (!isWanted()) return false;
        current.start(source, (it) => new Play(opening, source, it));
        current.play
          ?.start(opening)
          .catch((error) => codeOf(error) === 'internal' || this.#fail(error));
      } else {
        const { Picture } = await import('../features/picture/player.js');
        if (!isWanted()) return false;
        current.start(source, (it) => new Picture(game, it));
      }
      this.#resources = [];
      return true;
    } finally {
      if (game !== current.active?.game) game.free();
    }
  }

  /**
   * Makes what it can of files that did not open.
   * @param {Files} files
   * @param {How} how
   * @param {unknown} error
   */
  async #refuse(files, how, error) {
    const { code, games } = /** @type {TriptychError} */ (error);
    if (code === 'no-story') return this.#takeResources(files, error);
    const choices = games
      ?.toSorted(new Intl.Collator([], { numeric: true }).compare)
      .map((label) => ({
        label,
        action: () => this.#open(files, { ...how, pick: label }),
      }));
    if (choices) this.#host.notice.show(words.whichOne, choices);
    else if (code === 'internal' && !this.#current.play)
      this.offerRecovery({ files, pick: how.pick, address: how.address }, error);
    // A source or a script with a mistake in it must be told so, and not be typed in.
    else if (code === 'syntax' || how.isFetched || !this.#current.play?.takeFile(files))
      this.#fail(error);
    return false;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#host.notice.show(error);
    this.#host.fail(error);
  }

  /**
   * Pictures and sounds may come before their story or after it. One that has been played is not
   * started again unasked.
   * @param {Files} files
   * @param {unknown} error
   */
  async #takeResources(files, error) {
    this.#resources = files;
    const play = this.#current.play;
    if (play?.game.info.kind !== 'story') {
      this.#fail(error);
      return false;
    }
    const { files: own, pick, address } = play.source;
    const action = () => this.#open(own, { pick, address, startsOver: true });
    if (!play.game.current()?.canUndo && isNamedAlike(files, own)) return action();
    this.#host.notice.show(error, [{ label: words.startWithThem, action }]);
    return false;
  }
}

/** @param {ModuleName} kind */
function playerFor(kind) {
  return kind === 'picture' ? import('../features/picture/player.js') : import('./play.js');
}

/**
 * Its name does not matter.
 * @param {Files} files
 * @param {ModuleName} guess
 */
async function exportAmong(files, guess) {
  const { isExport, readExport } = await engine(guess);
  // The pictures' module has neither.
  const zip = files.find(({ bytes }) => isExport?.(new Uint8Array(bytes.slice(0, 64))));
  try {
    return zip && readExport(new Uint8Array(zip.bytes));
  } catch (cause) {
    throw codeOf(cause) === 'damaged' ? new Error(words.badExport, { cause }) : cause;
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

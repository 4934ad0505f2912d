// Turns what a player is given into a game to start, asking the reader where it must.

import { engine } from '../../api/engine.js';
import { hasLinkInAddress, pendingLink, redirectLink } from '../features/history/link.js';
import { openPlaythrough } from '../features/history/opening.js';
import { unwrap } from '../features/history/export.js';
import { revised } from './revision.js';
import { fetchBeside, readOrigin, readResource } from './sources.js';
import { words } from '../i18n/index.js';

/** @import { Options, TriptychError } from '../../api/index.js' */
/** @import { Files } from '../storage/database.js' */
/** @typedef {{ files: Files, pick?: string, address?: string }} Source */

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
  #slot;
  #host;
  /** Counts requests, so that a slow one cannot replace the game asked for after it. */
  #requests = 0;
  /** Pictures and sounds that are waiting for their story. @type {Files} */
  #resources = [];
  #download = new AbortController();

  /**
   * @param {import('./current-game.js').Slot} slot
   * @param {Host} host
   */
  constructor(slot, host) {
    this.#slot = slot;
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
   * @param {{ pick?: string, resources?: string[] }} options
   */
  open(origin, { pick, resources = [] }) {
    // It is unpacked while the files come. If it fails, reading them says so.
    engine().catch(() => {});
    const request = this.#cancel();
    const { signal } = (this.#download = new AbortController());
    /** @param {number | undefined} part */
    const onProgress = (part) => signal.aborted || this.#host.notice.progress(part);
    const reading = Promise.all([
      readOrigin(origin, { signal, onProgress }),
      ...resources.map((it) => readResource(it, { signal, onProgress })),
    ]).then((lists) => lists.flat());
    const isAddress = typeof origin === 'string' || origin instanceof URL;
    const address = isAddress ? `${origin}` : undefined;
    const mayRevise = this.#host.isPage() && !isAddress;
    const files = mayRevise ? reading.then((it) => revised(this.#slot, it)) : reading;
    return this.#open(files, { pick, address }, request);
  }

  /** @param {Source} source */
  reopen({ files, ...how }, startsOver = false) {
    return this.#open(files, { ...how, startsOver, isComplete: true });
  }

  /** The page's address has changed, and may now be a link into the game in play. */
  followLink() {
    const { play } = this.#slot;
    // Our own page reloads for that.
    const link = !this.#host.isPage() && hasLinkInAddress() && pendingLink();
    if (!link || !play) return;
    const game = play.playthrough;
    if (link.key === game.key() || link.title === game.info.title) this.reopen(play.source);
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
   * @param {{ pick?: string, address?: string, startsOver?: boolean, isComplete?: boolean }} how
   * @returns {Promise<boolean>}
   */
  async #open(reading, { pick, address, startsOver, isComplete }, request = this.#cancel()) {
    const host = this.#host;
    host.notice.showLater(words.opening);
    /** @type {Files} */
    let files = [];
    const resources = this.#resources;
    try {
      files = await reading;
      const parcel = await unwrap(files);
      const source = parcel ?? { files: [...files, ...resources], pick, address };
      const [{ load }, options] = [await engine(), { ...host.options(), pick: source.pick }];
      const game = load(source.files, options);
      const circumstances = {
        parcel,
        copy: () => load(source.files, options).intoPlaythrough(),
        startsOver,
        isRevision: !address && game.info.title === this.#slot.play?.playthrough.info.title,
        isOwnGame: !this.#slot.source && (Boolean(address) || (!host.isPage() && !parcel)),
        previous: (/** @type {string} */ key) => this.#slot.history(key),
        bookmark: host.bookmark,
        storage: host.storage(),
        isReplayWanted: this.#watchReplay(request),
      };
      const opening =
        game.info.kind === 'picture' ? undefined : await openPlaythrough(game, circumstances);
      if (request !== this.#requests) {
        (opening?.playthrough ?? game).free();
        return false;
      }
      this.#resources = [];
      if (opening) opening.otherLink = this.#otherLink(source, opening.playthrough);
      this.#slot.start(source, game, opening);
      return true;
    } catch (error) {
      if (request !== this.#requests) return false;
      const { missing } = /** @type {TriptychError} */ (error);
      if (!missing || !address || isComplete) return this.#refuse({ files, pick, address }, error);
      const all = fetchBeside(address, missing).then((more) => [...files, ...more]);
      return this.#open(all, { pick, address, isComplete: true });
    }
  }

  /**
   * What to say of a link that is not to this game.
   * @param {Source} source
   * @param {import('../../pkg/triptych.js').Playthrough} game
   */
  #otherLink(source, game) {
    const [link, key] = [pendingLink(), game.key()];
    if (!link || link.key === key) return undefined;
    // Only the page is surely the player that a link was meant for.
    if (link.title !== game.info.title)
      return this.#host.isPage() ? { news: words.otherLink(link.title) } : undefined;
    const action = () => {
      redirectLink({ ...link, key });
      this.reopen(source);
    };
    return { news: words.otherRelease, action: { label: words.followAnyway, action } };
  }

  /**
   * Makes what it can of files that did not open.
   * @param {Source} source
   * @param {unknown} error
   */
  async #refuse(source, error) {
    const [{ files, address }, { code, games }] = [source, /** @type {TriptychError} */ (error)];
    if (code === 'no-story') return this.#takeResources(files, error);
    const choices = games
      ?.toSorted(new Intl.Collator([], { numeric: true }).compare)
      .map((label) => ({
        label,
        action: () => this.#open(files, { pick: label, address }),
      }));
    if (choices) this.#host.notice.show(words.whichOne, choices);
    else if (code === 'internal' && !this.#slot.play) this.offerRecovery(source, error);
    // A source or a script with a mistake in it must be told so, and not be typed in.
    else if (code === 'syntax' || address || !this.#slot.play?.takeFile(files)) this.#fail(error);
    return false;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#host.notice.show(error);
    this.#host.fail(error);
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
    const play = this.#slot.play;
    if (!play?.story) {
      this.#fail(error);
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

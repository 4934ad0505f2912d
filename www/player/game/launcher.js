// Turns what a player is given into a game to start, asking the reader where it must.

import { engine, withMachine } from '../../../api/engine.js';
import { codeOf, messageOf } from '../../../api/errors.js';
import { guessModule, moduleNamedIn } from '../../../api/guess.js';
import { fill, loadLanguage, words } from '../../i18n/index.js';
import { connected } from '../../store/database.js';
import { settings } from '../../store/settings.js';
import { isPartError, offer } from '../../ui/notice.js';
import { fetchBeside, readOrigin, readResource } from '../../sources.js';

/** @import { TriptychError } from '../../../api/index.js' */
/** @import { ModuleName } from '../../../api/engine.js' */
/** @import { Files } from '../../store/shelf.js' */
/** What a game is made of. @typedef {{ files: Files, address?: string, module: ModuleName, fetchesImages?: boolean }} Source */

/**
 * @typedef {object} How
 * @property {string} [pick]
 * @property {string} [address] Where the files were first fetched from.
 * @property {boolean} [isFetched] They have just been.
 * @property {boolean} [fetchesImages] A picture's are fetched when they are to show.
 * @property {boolean} [startsOver]
 * @property {boolean} [isAdventure] No other machine may run it.
 * @property {boolean} [isComplete] No more files are to be looked for.
 */

export class Opener {
  #current;
  #frame;
  /** Counts requests, so that a slow one cannot replace the game asked for after it. */
  #requests = 0;
  /** Pictures and sounds that are waiting for their story. @type {Files} */
  #resources = [];
  #download = new AbortController();

  /**
   * @param {import('../current-game.js').CurrentGame} current
   * @param {import('../frame.js').Frame} frame
   */
  constructor(current, frame) {
    this.#current = current;
    this.#frame = frame;
  }

  /** Drops the request that is under way. */
  #cancel() {
    this.#download.abort();
    this.#download = new AbortController();
    return ++this.#requests;
  }

  /**
   * Says whether a game was started.
   * @param {import('../../../api/element.js').Origin} origin
   * @param {Pick<How, 'pick' | 'address' | 'isAdventure'> & { resources?: string[] }} options
   */
  open(origin, { resources = [], ...how }) {
    const isFetched = typeof origin === 'string' || origin instanceof URL;
    const address = isFetched ? `${origin}` : how.address;
    const likely = moduleNamedIn(`${how.pick} ${address}`);
    // They come while the files do. If that fails, it is told when they are needed.
    if (likely) Promise.all([engine(likely), this.#getReady(likely)]).catch(() => {});
    const request = this.#cancel();
    const { signal } = this.#download;
    /** @param {number | undefined} part */
    const onProgress = (part) => signal.aborted || this.#frame.notice.progress(part);
    // A drop must be read at once, and a failure is told in the reader's language.
    const lists = Promise.all([
      isFetched
        ? loadLanguage().then(() => readOrigin(origin, { signal, onProgress }))
        : readOrigin(origin),
      ...resources.map((it) => readResource(it, { signal, onProgress })),
    ]);
    const mayRevise = this.#frame.isPage && !isFetched && !how.isAdventure;
    const read = () =>
      lists.then((all) => (mayRevise ? this.#current.revised(all.flat()) : all.flat()));
    const own = { ...how, address, isFetched, fetchesImages: isFetched && !this.#frame.isPage };
    /** @returns {Promise<boolean>} */
    const retry = () =>
      isFetched
        ? this.open(origin, { resources, ...how })
        : this.#open(read(), own, undefined, retry);
    return this.#open(read(), own, request, retry);
  }

  /** Does what can be done while the machine downloads. @param {ModuleName} kind */
  async #getReady(kind) {
    if (kind === 'picture') return import('../features/picture/picture.js');
    if (this.#frame.player.getAttribute('storage') !== 'none') connected().catch(() => {});
    await Promise.all([
      import('./story.js'),
      kind === 'adventure' && import('../windows/choices/view.js'),
    ]);
  }

  /** @param {{ files: Files } & How} source */
  reopen({ files, ...how }, startsOver = false) {
    return this.#open(files, { ...how, startsOver, isComplete: true });
  }

  /**
   * After a crash. It may lie in the moment that was kept, so there is also a way around that.
   * @param {{ files: Files } & How} source
   * @param {unknown} error
   */
  offerRecovery(source, error) {
    this.#frame.notice.insist(words.crashed, [
      { label: words.carryOn, action: () => this.reopen(source) },
      { label: words.startOver, action: () => this.reopen(source, true) },
    ]);
    this.#frame.tellError(error);
  }

  /**
   * @param {Files | Promise<Files>} reading
   * @param {How} how
   * @param {() => unknown} [retry] For when the files themselves could not be read.
   * @returns {Promise<boolean>}
   */
  async #open(reading, how, request = this.#cancel(), retry) {
    const { notice } = this.#frame;
    /** @type {Files} */
    let files = [];
    try {
      notice.showLater(words.opening);
      files = await reading;
      await loadLanguage();
      if (await this.#frame.intake?.takeFirst(files)) return false;
      const isWanted = () => request === this.#requests;
      return await this.#start([...files, ...(await this.#resourcesFor(files))], how, isWanted);
    } catch (error) {
      if (request !== this.#requests) return false;
      if (isPartError(error)) {
        const action = (files.length === 0 && retry) || (() => this.#open(files, how));
        notice.show(words.partFailed, [{ label: words.tryAgain, action }]);
        this.#frame.tellError(error);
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
  async #start(
    files,
    { pick, address, isFetched, fetchesImages, startsOver, isAdventure },
    isWanted,
  ) {
    const [frame, current] = [this.#frame, this.#current];
    const forEditing = frame.offers('editor');
    const options = { seed: frame.seed, forEditing, fetchesImages, pick, keepsFiles: true };
    const { game, machine, module } = await withMachine(
      isAdventure ? 'adventure' : guessModule(files, pick),
      (it, name) => {
        if (isAdventure && name !== 'adventure') throw new Error(words.notAnAdventure);
        const load = (name !== 'picture' && it.loadWithHistory) || it.load;
        return {
          game: load(files, { ...options, ...frame.screenSizeFor(name) }, name),
          machine: it,
          module: name,
        };
      },
    );
    try {
      const { files: used, savedPositions } = game.takeFiles();
      const source = { files: used, address, module, fetchesImages };
      const unused = this.#resources.filter((it) => !files.includes(it));
      if ('current' in game) {
        const { Play, openPlaythrough } = await import('./story.js');
        const reader = await this.#readerOf(game, isWanted);
        if (!isWanted()) return false;
        const how = { engine: machine, source, reader, isFetched, startsOver, isWanted };
        const opening = await openPlaythrough(game, current, how);
        if (!isWanted()) return false;
        current.start(source, () => new Play(opening, current));
        current.play
          ?.start(opening, savedPositions)
          .then(() => isWanted() && this.#afterStart(unused))
          .then(() => (isWanted() ? frame.intake?.takeUnused(files) : undefined))
          .catch((error) => codeOf(error) === 'internal' || this.#fail(error));
      } else {
        const { Picture } = await import('../features/picture/picture.js');
        if (!isWanted()) return false;
        current.start(source, () => new Picture(game, source, frame.notice, current));
        this.#afterStart([]);
      }
      this.#resources = [];
      return true;
    } finally {
      if (game !== current.active?.game) game.free();
    }
  }

  /**
   * Asks who it is, if the device is shared.
   * @param {import('../../../pkg/triptych.js').Playthrough} game
   * @param {() => boolean} isWanted
   */
  async #readerOf(game, isWanted) {
    const [{ kind, classroom }, frame, { signal }] = [game.info, this.#frame, this.#download];
    const isShared = kind === 'adventure' && (classroom || settings.isShared);
    if (!isShared || !isWanted() || frame.player.getAttribute('storage') === 'none')
      return undefined;
    const { askWho } = await import('../features/classroom/who.js');
    frame.notice.hide();
    return askWho(frame, game, signal);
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
    if (!how.isFetched && (await this.#frame.intake?.takeRefused(files, error))) return false;
    const isPicture = [guessModule(files), moduleNamedIn(how.address ?? '')].includes('picture');
    if (isPicture && !games && code !== 'internal' && !this.#frame.isForAuthors) {
      console.error(messageOf(error));
      this.#frame.notice.hide();
      this.#frame.tellError(error);
      return false;
    }
    const choose = (/** @type {string} */ pick) => this.#open(files, { ...how, pick });
    const choices = games
      ?.toSorted(new Intl.Collator([], { numeric: true }).compare)
      .map((label) => ({ label, action: () => choose(label) }));
    if (choices) this.#frame.notice.show(words.whichOne, choices);
    else if (code === 'internal' && !this.#current.play)
      this.offerRecovery({ files, pick: how.pick, address: how.address }, error);
    // A source or a script with a mistake in it must be told so, and not be typed in.
    else if (code === 'syntax' || how.isFetched || !this.#current.play?.takeFile(files))
      this.#fail(error);
    return false;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#frame.notice.show(error);
    this.#frame.tellError(error);
  }

  /** Those that are waiting, if they are surely for a story among these files. @param {Files} files */
  async #resourcesFor(files) {
    const resources = this.#resources;
    return resources.length > 0 && (await engine('story')).belongsTo(resources, files)
      ? resources
      : [];
  }

  /** @param {Files} resources Those that came before the game, and have not been used. */
  #afterStart(resources) {
    const { play, active } = this.#current;
    this.#frame.warn(active?.info.warnings);
    if (
      !play ||
      resources.length === 0 ||
      play.engine.belongsTo(resources, play.source.files) === false
    )
      return;
    const text = fill(words.unusedResources, resources[0]);
    this.#frame.notice.add(
      offer(text, words.startWithThem, () => this.#startWith(play.source, resources)),
    );
  }

  /**
   * Pictures and sounds may come before their story or after it. One that has been played is not
   * started again unasked.
   * @param {Files} files
   * @param {unknown} error
   */
  async #takeResources(files, error) {
    this.#resources = files;
    const [{ play }, { notice }] = [this.#current, this.#frame];
    if (play?.info.kind !== 'story') {
      this.#fail(error);
      return false;
    }
    const isItsOwn = play.engine.belongsTo(files, play.source.files);
    const action = () => this.#startWith(play.source, files);
    if (isItsOwn && !play.game.current()?.canUndo) return action();
    if (isItsOwn === false) notice.show(fill(words.otherResources, files[0]));
    else notice.show(error, [{ label: words.startWithThem, action }]);
    return false;
  }

  /**
   * @param {Source} source
   * @param {Files} resources
   */
  #startWith({ files, address }, resources) {
    this.#resources = [];
    return this.#open([...resources, ...files], { address, startsOver: true });
  }
}

// Starts a game from what a player is given, and holds the one that is running. A game has one
// lifetime, which begins with its download. It ends when the game fails to open, is replaced,
// crashes or is put away.

import { codeOf, failure } from '../../../api/errors.js';
import { onCrash } from '../../../api/guard.js';
import { fetched, isPartError } from '../../../api/parts.js';
import { loadLanguage, words } from '../../i18n/index.js';
import { during, onAbort, unlessAborted } from '../../lifetime.js';
import { isAddress, readOrigin } from '../../sources.js';
import { Bookmark } from '../../store/bookmark.js';
import { playerHasFocus } from '../../ui/dom.js';
import { Blorbs } from './blorbs.js';
import { loadGame, prefetch, readerOf } from './load.js';
import { explainRefusal, offerRecovery } from './refusal.js';

/** @import { Files, Watch } from '../../sources.js' */
/** @import { Source } from '../features/context.js' */

/**
 * @typedef {object} How
 * @property {string} [pick]
 * @property {string} [address] Where the files were first fetched from.
 * @property {boolean} [isFetched] The files have just come from there.
 * @property {boolean} [fetchesImages] A picture's images are fetched when they are to show.
 * @property {boolean} [startsOver]
 * @property {boolean} [isAdventure] No other machine may run the game.
 * @property {boolean} [mayRevise] The files may be a change to the game in play.
 */

/** The error for whoever is still waiting for a turn of the game. */
const closed = () => failure('unexpected-input', 'The game has been closed.');

export class Launcher {
  /** @type {import('./run-story.js').RunningStory | undefined} */
  story;
  /** @type {import('../features/picture/picture.js').Picture | undefined} */
  picture;
  /** The source of the last game to start. @type {Source | undefined} */
  source;
  /** Settles when the last game that was asked for has started, or failed to. */
  opened = Promise.resolve(false);
  /** The lifetimes of the game that is opening, and of the one that is running. */
  #opening = new AbortController();
  #running = new AbortController();
  /** What is left of a story that was put away. @type {import('./opening.js').Handover | undefined} */
  #left;
  #bookmark = new Bookmark();
  #blorbs = new Blorbs((files, how) => this.reopen({ files, ...how }));

  /**
   * @param {import('../frame.js').Frame} frame
   * @param {import('../picture-settings.js').PictureSettings} pictureSettings
   */
  constructor(frame, pictureSettings) {
    this.frame = frame;
    this.pictureSettings = pictureSettings;
  }

  /**
   * Says whether a game was started.
   * @param {import('../../../api/element.js').Origin} origin
   * @param {Pick<How, 'pick' | 'address' | 'isAdventure'> & { resources?: string[] }} [options]
   */
  open(origin, { resources, ...how } = {}) {
    const { host, player } = this.frame;
    const isFetched = isAddress(origin);
    const address = isFetched ? `${origin}` : how.address;
    prefetch(`${how.pick} ${address}`, player.getAttribute('storage') !== 'none');
    const read = readerOf(origin, resources, host);
    const fetchesImages = isFetched && !host.needsAllImages;
    const mayRevise = !isFetched && !how.isAdventure;
    const all = { ...how, address, isFetched, fetchesImages, mayRevise };
    return (this.opened = this.#attempt(read, all));
  }

  /** Opens files that have been read already. @param {{ files: Files } & How} source */
  reopen({ files, ...how }) {
    return (this.opened = this.#attempt(async () => files, { ...how, mayRevise: false }));
  }

  /**
   * Opens the files that a host reads in its own way.
   * @param {(watch: Watch) => Promise<Files>} read
   * @param {How} how
   */
  openFrom(read, how) {
    prefetch(`${how.address}`, true);
    // A failed download is told in the reader's language.
    return (this.opened = this.#attempt((watch) => loadLanguage().then(() => read(watch)), how));
  }

  /** Frees the game, if there is one, and gives the source from which it can carry on. */
  putAway() {
    if (!this.story && !this.picture) return undefined;
    const handover = this.story?.handOver();
    const unsaved = handover?.unsaved() ?? [];
    this.#running.abort(closed());
    this.#left = handover && { ...handover, route: undefined, unsaved: () => unsaved };
    return this.source;
  }

  /** The player's attributes, its place on the page or the reader's settings have changed. */
  refresh() {
    const { host, offers, player } = this.frame;
    const tools = host.pictureTools ?? /** @type {const} */ (['editor', 'options']).find(offers);
    this.frame.restyle(Boolean(this.picture) && (!tools || tools === 'options'));
    this.story?.refresh();
    const { statuses, color, colors } = this.pictureSettings;
    this.picture?.configure({ statuses, color, colors, tools, alt: player.getAttribute('alt') });
    this.frame.fillForm(() => (this.picture ? this.pictureSettings.chosen : {}));
  }

  /**
   * A newer attempt ends this one, so a slow game cannot replace the one asked for after it.
   * @param {(watch: Required<Watch>) => Promise<Files | undefined>} read
   * @param {How} how
   * @returns {Promise<boolean>}
   */
  async #attempt(read, how) {
    const { host, notice, reportError } = this.frame;
    this.#opening.abort();
    const lifetime = (this.#opening = new AbortController());
    const { signal } = lifetime;
    const watch = { signal, onProgress: (/** @type {number=} */ part) => notice.progress(part) };
    /** @type {Files} */
    let files = [];
    const start = async () => {
      const [given] = await during(signal, Promise.all([read(watch), loadLanguage()]));
      if (!given) return false;
      const revised = how.mayRevise && (await host.revise?.(given));
      files = await this.#blorbs.addTo(revised || given);
      await this.#start(files, how, lifetime);
      return true;
    };
    notice.showLater(words.opening);
    try {
      return await unlessAborted(signal, start());
    } catch (error) {
      if (signal.aborted) return false;
      lifetime.abort();
      if (codeOf(error) === 'no-story') return this.#blorbs.take(files, error, this);
      if (isPartError(error)) {
        const action = () => (notice.hide(), (this.opened = this.#attempt(read, how)));
        notice.show(words.partFailed, [{ label: words.tryAgain, action }]);
        reportError(new Error(words.partFailed));
      } else await explainRefusal(error, { files, ...how }, this);
      return false;
    }
  }

  /**
   * @param {Files} files
   * @param {How} how
   * @param {AbortController} lifetime
   */
  async #start(files, how, lifetime) {
    const [{ frame }, { signal }] = [this, lifetime];
    const options = { seed: frame.seed(), forEditing: frame.asksFor('editor') };
    const loaded = await loadGame(files, how, options, signal);
    const { game, info, engine, source, positions, dataFiles } = loaded;
    if ('current' in game) {
      const { findPlace, runStory } = await during(signal, fetched(import('./run-story.js')));
      const opening = await findPlace(game, {
        ...how,
        info,
        engine,
        source,
        dataFiles,
        frame,
        signal,
        bookmark: this.#bookmark,
        isFirst: !this.source,
        previous: this.story?.handOver() ?? this.#left,
      });
      await frame.host.prepare?.(opening);
      await frame.styled;
      this.#replace(loaded, lifetime, () => {
        frame.withheld = opening.reader?.withheld ?? [];
        const reopen = () => this.reopen(source);
        /** @param {File[]} picked */
        const open = (picked) => (this.opened = this.#attempt(() => readOrigin(picked), {}));
        const afterGreeting = () => {
          this.#warn(info.warnings);
          frame.notice.add(this.#blorbs.offerUnused(files, engine, source));
        };
        this.story = runStory(opening, { frame, files, positions, reopen, open, afterGreeting });
      });
    } else {
      const { runPicture } = await during(signal, fetched(import('./run-picture.js')));
      this.#replace(loaded, lifetime, (isEdit) => {
        const { pictureSettings: settings } = this;
        const refresh = () => this.refresh();
        const player = { frame, signal, settings, refresh, isEdit, bookmark: this.#bookmark };
        this.picture = runPicture(game, source, player);
        this.#warn(info.warnings);
        this.#blorbs.forget();
      });
    }
  }

  /**
   * Ends the running game, and puts the one that has opened in its place.
   * @param {import('./load.js').Loaded} loaded
   * @param {AbortController} lifetime
   * @param {(isEdit: boolean) => void} run
   */
  #replace({ game, info, source }, lifetime, run) {
    lifetime.signal.throwIfAborted();
    const { frame } = this;
    const hadFocus = playerHasFocus(frame.stage);
    const oldNames = (this.picture && this.source?.files.map(({ name }) => name)) ?? [];
    const fate = frame.host.pictureSettings(source.files.some((it) => oldNames.includes(it.name)));
    this.#running.abort(closed());
    [this.#running, this.#opening] = [lifetime, new AbortController()];
    [this.source, this.#left] = [source, undefined];
    onAbort(lifetime.signal, () => (this.story = this.picture = undefined));
    onCrash(game, (error) => {
      if (lifetime.signal.aborted) return;
      lifetime.abort(error);
      frame.panes.classList.add('crashed');
      this.refresh();
      offerRecovery(error, source, this);
    });
    frame.panes.classList.remove('crashed');
    frame.withheld = [];
    frame.notice.hide();
    if (fate === 'reset') this.pictureSettings.reset();
    run(fate === 'follow');
    this.refresh();
    if (hadFocus) frame.player.focus();
    const { title, kind } = info;
    frame.tell('ready', { title, kind, key: 'key' in game ? game.key() : undefined });
  }

  /** Warnings are for authors, so an embedded player's go to the console alone. @param {string[]} warnings */
  #warn(warnings = []) {
    for (const it of warnings) console.warn(it);
    if (warnings.length > 0) this.frame.host.warn?.(warnings);
  }
}

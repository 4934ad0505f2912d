// Runs a replay with the screen held, and says how it went: for a link, a walkthrough or a new build.

import { messageOf } from '../../../../api/errors.js';
import { inSlices } from '../../game/loop.js';
import { fill, words } from '../../../i18n/index.js';
import { addFiles, storedFiles } from '../../../store/saves.js';
import { playerHasFocus } from '../../../ui/dom.js';
import { offer } from '../../../ui/notice.js';
import { showChanges } from './changes.js';

/** @import { Purpose, Report } from '../../../../pkg/triptych.js' */
/** @import { News } from '../../../ui/notice.js' */

export class Replayer {
  #play;
  /** Counts replays, so that one gives way to the next. */
  #runs = 0;
  /** @type {HTMLElement | undefined} */
  #changes;
  isRunning = false;

  /** @param {import('../../game/story.js').Play} play */
  constructor(play) {
    this.#play = play;
  }

  /** Whether it has the game's place on the screen. */
  get isInFront() {
    return this.isRunning || Boolean(this.#changes?.isConnected);
  }

  close() {
    this.#runs++;
    this.#changes?.remove();
    this.#play.frame.panes.inert = false;
  }

  /**
   * @param {import('../../../store/moment-link.js').Link} link
   * @returns {Promise<News | undefined>}
   */
  async follow(link) {
    let route;
    try {
      route = this.#play.engine.routeInLink(link.moment);
    } catch (error) {
      return { text: messageOf(error) };
    }
    const report = await this.#replay(route, 'link');
    if (!report) return undefined;
    const stopped = fill(words.linkStopped, {
      moves: this.#play.game.current()?.moment.moves ?? 0,
    });
    return { text: report.fault ?? (report.isComplete ? words.linked : stopped) };
  }

  /**
   * @param {Uint8Array} route
   * @returns {Promise<News | undefined>}
   */
  async walk(route) {
    const report = await this.#replay(route, 'walkthrough');
    return report && { text: sentences(words.walked, report) };
  }

  /**
   * Plays an earlier build's moves, and takes over its saves. Its author is shown what has changed.
   * @param {import('../../../store/builds.js').EarlierBuild} earlier
   * @returns {Promise<News | undefined>}
   */
  async carryOver({ key, route, wasInPlay }) {
    const { game, autosave } = this.#play;
    // Saves are kept under the key without its last part.
    const saves = await storedFiles(key.replace(/-[\da-f]{8}(?=@|$)/, ''));
    const report = await this.#replay(route, 'new-build');
    if (!report) return undefined;
    const remade = saves.map((it) => ({ ...it, bytes: game.remadeSave(it.bytes) ?? it.bytes }));
    await addFiles(autosave.savesKey, remade).catch(() => {});
    const place = report.earlierPlace;
    if (!wasInPlay)
      return { text: sentences(words.carriedOver, report, place && fill(words.leftAt, { place })) };
    const text = sentences(words.replayed, report);
    if (report.changed === 0) return { text };
    const news = offer(text, words.changes, () => this.#showChanges(report, news));
    if (report.fault) return news;
    this.#showChanges(report, news);
  }

  /**
   * Likewise after each edit in the editor, where only a replay that stops short is news.
   * @param {import('../../../store/builds.js').EarlierBuild} earlier
   * @returns {Promise<News | undefined>}
   */
  async keepPlace({ route }) {
    const report = await this.#replay(route, 'new-build');
    return report && !report.isComplete
      ? { text: sentences(words.carriedOver, report) }
      : undefined;
  }

  /**
   * @param {Report} report
   * @param {News} news What is told once they are closed.
   */
  #showChanges({ changes }, news) {
    const [play, { panes, notice }] = [this.#play, this.#play.frame];
    const hadFocus = playerHasFocus(panes);
    const leave = async (/** @type {string | undefined} */ id) => {
      panel.remove();
      if (id) await play.controls.goTo(id);
      play.run();
      play.session.focus();
      notice.tell(news);
    };
    const { panel, listing } = showChanges(changes, news.text ?? '', leave);
    notice.hide();
    play.run();
    play.session.pause();
    panes.after((this.#changes = panel));
    if (hadFocus) listing.focus();
  }

  /**
   * Undefined if it has given way to another, or the game has been closed.
   * @param {Uint8Array} route
   * @param {Purpose} purpose
   */
  async #replay(route, purpose) {
    this.close();
    const [run, { game, autosave, session, frame }] = [this.#runs, this.#play];
    const { notice, panes } = frame;
    if (this.#play.isClosed) return undefined;
    const hadFocus = playerHasFocus(panes);
    let [isStopped, slices] = [false, 0];
    const isWanted = () => {
      const stop = { label: words.stop, action: () => (isStopped = true) };
      if (run === this.#runs && ++slices === 10) notice.insist(words.replaying, [stop]);
      return run === this.#runs && !isStopped;
    };
    session.pause();
    this.isRunning = panes.inert = true;
    try {
      game.startReplay(route, purpose, frame.seed);
      await inSlices(() => game.replaySome(), isWanted);
      if (run !== this.#runs) return undefined;
      // A fault is left on the screen for someone who can look into it.
      return await autosave.withBlocks(() => game.finishReplay(frame.offers('inspector')));
    } finally {
      if (run === this.#runs) {
        this.isRunning = panes.inert = false;
        notice.hide();
        session.reset();
        if (hadFocus) session.focus();
      }
    }
  }
}

/**
 * @param {string} first
 * @param {Report} report
 * @param {string | null} [last]
 */
function sentences(first, { played: count, changed, stoppedBefore: command, left, fault }, last) {
  const stop = typeof command === 'string' && fill(words.stoppedAt, { command, left });
  return [fill(first, { count, changed }), stop, fault, last].filter(Boolean).join(' ');
}

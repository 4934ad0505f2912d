// Runs a replay with the screen held, and says how it went: for a link, a walkthrough or a new build.

import { messageOf } from '../../../api/errors.js';
import { inSlices } from '../../runner.js';
import { words } from '../../i18n/index.js';
import { addFiles, storedFiles } from '../../storage/saves.js';
import { playerHasFocus } from '../../ui/dom.js';
import { dataOf } from '../history/link.js';
import { showChanges } from './changes.js';

/** @import { Purpose, Report } from '../../../pkg/triptych.js' */
/** @import { News } from '../../ui/notice.js' */

export class Replayer {
  #play;
  #host;
  /** Counts replays, so that one gives way to the next. */
  #runs = 0;
  /** @type {HTMLElement | undefined} */
  #changes;
  isRunning = false;

  /**
   * @param {import('../../element/play.js').Play} play
   * @param {import('../../element/play.js').Host} host
   */
  constructor(play, host) {
    this.#play = play;
    this.#host = host;
  }

  /** Whether it has the game's place on the screen. */
  get isInFront() {
    return this.isRunning || Boolean(this.#changes?.isConnected);
  }

  close() {
    this.#runs++;
    this.#changes?.remove();
    this.#host.panes.inert = false;
  }

  /**
   * @param {import('../history/link.js').Link} link
   * @returns {Promise<News | undefined>}
   */
  async follow(link) {
    let route;
    try {
      route = this.#play.engine.routeInLink(dataOf(link));
    } catch (error) {
      return { text: messageOf(error) };
    }
    const report = await this.#replay(route, 'link');
    const moves = report && this.#play.game.current()?.moment.moves;
    return (
      report && {
        text: report.fault ?? (report.isComplete ? words.linked : words.linkStopped(moves ?? 0)),
      }
    );
  }

  /**
   * @param {Uint8Array} route
   * @returns {Promise<News | undefined>}
   */
  async walk(route) {
    const report = await this.#replay(route, 'walkthrough');
    return report && { text: sentences(words.walked(report.played), report) };
  }

  /**
   * Plays an earlier build's moves, and takes over its saves. Its author is shown what has changed.
   * @param {import('../../storage/builds.js').EarlierBuild} earlier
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
    if (!wasInPlay) {
      const leftAt = report.earlierPlace && words.leftAt(report.earlierPlace);
      return { text: sentences(words.carriedOver(report.played), report, leftAt) };
    }
    const text = sentences(words.replayed(report.played, report.changed), report);
    if (report.changed === 0) return { text };
    const news = {
      text,
      actions: [{ label: words.changes, action: () => this.#showChanges(report, news) }],
    };
    if (report.fault) return news;
    this.#showChanges(report, news);
  }

  /**
   * @param {Report} report
   * @param {News} news What is told once they are closed.
   */
  #showChanges({ changes }, news) {
    const [play, { panes, notice }] = [this.#play, this.#host];
    const hadFocus = playerHasFocus(panes);
    const leave = async (/** @type {string | undefined} */ id) => {
      panel.remove();
      if (id) await play.controls.goTo(id);
      play.run();
      play.session.focus();
      notice.tell(news);
    };
    const { panel, listing } = showChanges(changes, news.text ?? '', {
      go: leave,
      close: () => leave(undefined),
    });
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
    const [run, { game, autosave, session }, { notice, panes, offers, seed }] = [
      this.#runs,
      this.#play,
      this.#host,
    ];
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
      game.startReplay(route, purpose, seed());
      await inSlices(() => game.replaySome(), isWanted);
      if (run !== this.#runs) return undefined;
      // A fault is left on the screen for someone who can look into it.
      return await autosave.withBlocks(() => game.finishReplay(offers('inspector')));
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
 * @param {string} [last]
 */
function sentences(first, { stoppedBefore, left, fault }, last) {
  const stop = typeof stoppedBefore === 'string' && words.stoppedAt(stoppedBefore, left);
  return [first, stop, fault, last].filter(Boolean).join(' ');
}

// For authors: plays a dropped list of commands, or an earlier build's moves, from the beginning.

import { playerHasFocus } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { movesIn, turnsIn, wordsIn } from '../../replay/builds.js';
import { showChanges } from './changes.js';
import { drive, stopIn } from '../../replay/driver.js';
import { opensAlike } from '../../replay/likeness.js';

/** @import { Playthrough } from '../../../pkg/triptych.js' */
/** @import { Run } from '../../replay/builds.js' */
/** @import { Move } from '../../replay/driver.js' */

export class Replayer {
  #game;
  #host;
  /** Counts replays, so that one gives way to the next. */
  #runs = 0;
  /** @type {HTMLElement | undefined} */
  #panel;
  /** An earlier build's moves that did not all fit, and where they stopped. @type {{ run: Run, at?: string } | undefined} */
  #cutShort;
  #isClosed = false;
  isRunning = false;

  /**
   * @param {Playthrough} game
   * @param {{ notice: import('../../ui/notice.js').Notice, panes: HTMLElement, copy(): Playthrough, pause(): void, show(id?: string): void }} host
   *   `show` draws the game afresh, at that moment or where it stands.
   */
  constructor(game, host) {
    this.#game = game;
    this.#host = host;
  }

  close() {
    this.#isClosed = true;
    this.#giveWay();
  }

  #giveWay() {
    this.#runs++;
    this.#panel?.remove();
  }

  /**
   * What must be kept of this game to replay it on the next, unless that is the same build.
   * @param {Playthrough} next
   */
  handOver(next) {
    const game = this.#game;
    const [key, standing, past] = [game.key(), game.standing(), game.past()];
    if (key === next.key() || !standing || !past) return undefined;
    const turns = turnsIn(past);
    // The move that it stopped on is likely the one that has been mended.
    if (typeof standing.unanswered === 'string')
      turns.push({ command: standing.unanswered, reply: '' });
    const isUnplayed = turns.length === 1 && game.ways().every(({ tip }) => tip.moves === 0);
    const own = { seed: past.seed, turns };
    return {
      key,
      isUnplayed,
      run: this.#cutShort?.at === standing.here.id ? this.#cutShort.run : own,
    };
  }

  /**
   * Asks first if a game is under way, since the file may be only the reader's notes.
   * @param {string[]} commands
   * @param {number} [seed]
   */
  offerToWalk(commands, seed) {
    const action = () =>
      this.walk(
        commands.map((command) => ({ command })),
        seed,
      );
    if (!this.#game.standing()?.canUndo) action();
    else this.#host.notice.show(words.mayWalk(commands.length), [{ label: words.walk, action }]);
  }

  /**
   * @param {Move[]} moves
   * @param {number} [seed]
   */
  async walk(moves, seed) {
    const own = this.#game.standing()?.here;
    const played = await this.#play(moves, seed);
    if (!played) return;
    const back = { label: words.backToOwn, action: () => this.#host.show(own?.id) };
    const summary = `${words.walked(played.length - 1)} ${stopIn(moves, played)}`;
    this.#host.notice.show(summary.trim(), own?.moves ? [back] : []);
  }

  /** @param {Run} earlier */
  async compare(earlier) {
    if (earlier.turns.length < 2) return;
    const isBuild = await this.#run((isWanted) => opensAlike(this.#host.copy(), earlier, isWanted));
    if (isBuild === undefined) return;
    if (isBuild) return this.#replay(earlier);
    const action = () => this.#replay(earlier);
    this.#host.notice.show(words.mayBeBuild, [{ label: words.replayAnyway, action }]);
  }

  /** @param {Run} run */
  async #replay(run) {
    const { seed, turns } = run;
    const moves = movesIn(turns);
    const played = await this.#play(moves, seed);
    if (!this.#isClosed && played?.length !== turns.length)
      this.#cutShort = { run, at: this.#game.standing()?.here.id };
    if (!played) return;
    const changes = played
      .map(({ command, reply, id }, move) => ({
        move,
        command,
        before: turns[move].reply,
        after: reply,
        id,
      }))
      .filter(({ before, after }) => `${wordsIn(before)}` !== `${wordsIn(after)}`);
    const summary =
      `${words.replayed(played.length - 1, changes.length)} ${stopIn(moves, played)}`.trim();
    const open = () => this.#open(changes, summary, announce);
    const announce = () =>
      this.#host.notice.show(
        summary,
        changes.length > 0 ? [{ label: words.changes, action: open }] : [],
      );
    if (changes.length > 0) open();
    else announce();
  }

  /**
   * @param {import('./changes.js').Change[]} changes
   * @param {string} summary
   * @param {() => void} onClose
   */
  #open(changes, summary, onClose) {
    const hadFocus = playerHasFocus(this.#host.panes);
    const leave = (/** @type {string | undefined} */ id) => {
      panel.remove();
      this.#host.show(id);
      onClose();
    };
    const { panel, listing } = showChanges(changes, summary, {
      go: leave,
      close: () => leave(undefined),
    });
    this.#host.notice.hide();
    this.#host.pause();
    this.#host.panes.after((this.#panel = panel));
    if (hadFocus) listing.focus();
  }

  /**
   * @param {Move[]} moves
   * @param {number} [seed]
   */
  #play(moves, seed) {
    return this.#run((isWanted) => {
      this.#game.startOver(seed);
      return drive(this.#game, moves, isWanted);
    });
  }

  /**
   * Holds the screen meanwhile. Undefined if it has given way, or the game has stopped on a fault.
   * @template T
   * @param {(isWanted: () => boolean) => Promise<T>} work
   */
  async #run(work) {
    this.#giveWay();
    const [run, { notice, panes }] = [this.#runs, this.#host];
    const hadFocus = playerHasFocus(panes);
    let [isStopped, slices] = [false, 0];
    const isWanted = () => {
      if (run !== this.#runs) return false;
      if (++slices === 10)
        notice.insist(words.playing, [{ label: words.stop, action: () => (isStopped = true) }]);
      return !isStopped;
    };
    this.#host.pause();
    this.isRunning = panes.inert = true;
    const outcome = await work(isWanted).catch((error) => new Error('', { cause: error }));
    panes.inert = false;
    if (run !== this.#runs) return undefined;
    this.isRunning = false;
    this.#host.show();
    if (hadFocus)
      /** @type {HTMLElement} */ (/** @type {ShadowRoot} */ (panes.getRootNode()).host).focus();
    if (!(outcome instanceof Error)) return outcome;
    notice.show(outcome.cause);
  }
}

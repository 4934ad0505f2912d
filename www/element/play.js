// A story or an adventure in play: its session, with its history and the reader's aids.

import { failure } from '../../api/errors.js';
import { AdventureSession } from '../windows/choices/view.js';
import { Aids } from '../features/aids/aids.js';
import { iconButton } from '../ui/icons.js';
import { Illustration } from '../features/picture/illustration.js';
import { Timeline } from '../features/history/controls.js';
import { movesIn } from '../replay/builds.js';
import { readCommands } from '../replay/commands.js';
import { Replayer } from '../features/replay/replayer.js';
import { isSavedPosition } from './sources.js';
import { StorySession } from './session.js';
import { words } from '../i18n/index.js';

/** @import { Turn } from '../../api/element.js' */

/**
 * What it needs of the player.
 * @typedef {object} Host
 * @property {HTMLElement} panes
 * @property {import('../ui/notice.js').Notice} notice
 * @property {import('../storage/bookmark.js').Bookmark} bookmark
 * @property {() => boolean} isPage The player is Triptych's own page, which has a shelf.
 * @property {(control: string) => boolean} offers
 * @property {() => number | undefined} seed
 * @property {(files: File[]) => unknown} load
 * @property {(type: keyof import('../../api/element.js').PlayerEventMap, detail: object) => void} tell
 * @property {(error: unknown) => void} fault
 * @property {() => void} inspect
 * @property {() => void} onStep
 */

/**
 * What a story's or an adventure's session needs of it.
 * @typedef {object} SessionHost
 * @property {HTMLElement[]} controls For the two ends of the row at its foot.
 * @property {HTMLElement} welcome
 * @property {boolean} isAlone It is the whole of its page.
 * @property {() => unknown} startAgain
 * @property {(line: string) => boolean} takesCommand The player has carried it out itself.
 * @property {() => void} onMove
 * @property {(wait: import('../../api/index.js').Wait, error?: unknown) => void} onStep
 * @property {string} savesKey
 */

export class Play {
  #host;
  #timeline;
  #aids;
  #illustration;
  /** The moment that the host page was last told of. */
  #told = '';
  #isBusy = true;
  /** Called once, when the game next rests or cannot. @type {((outcome: Turn | Error) => void)[]} */
  #waiting = [];

  /**
   * @param {import('../features/history/opening.js').Opening} opening
   * @param {import('./opener.js').Source} source
   * @param {Host} host
   */
  constructor(opening, source, host) {
    const playthrough = (this.playthrough = opening.playthrough);
    this.source = source;
    this.#host = host;
    const timeline = (this.#timeline = new Timeline(opening, source, {
      ...host,
      session: () => this.session,
    }));
    const aids = (this.#aids = new Aids(playthrough, {
      focus: () => this.session.focus(),
      pause: () => this.session.pause(),
      run: () => this.run(),
    }));
    aids.bar.prepend(iconButton('inspect', words.inspector.open, host.inspect));
    host.panes.append(...aids.elements);
    host.panes.after(...timeline.elements);
    this.#illustration = new Illustration(playthrough, host);
    host.panes.prepend(this.#illustration.element);
    const { illustration } = playthrough.info;
    if (illustration) this.#illustration.open(source.files, illustration);
    this.replayer = new Replayer(playthrough, {
      ...host,
      copy: opening.copy,
      pause: () => this.session.pause(),
      show: (id) => timeline.show(id),
    });
    timeline.greet(opening, ({ turns, seed }) => this.replayer.walk(movesIn(turns), seed));
    if (host.isPage()) timeline.shelve();
    /** @type {StorySession | AdventureSession} */
    this.session = new (playthrough.info.kind === 'story' ? StorySession : AdventureSession)(
      playthrough,
      {
        controls: [timeline.bar, aids.bar],
        welcome: aids.welcome,
        isAlone: host.isPage(),
        savesKey: opening.keeper.savesKey,
        startAgain: () => timeline.startOver(),
        takesCommand: (line) => this.#takeCommand(line),
        onMove: () => {
          this.#isBusy = true;
          host.notice.hide();
          aids.noteMove();
        },
        onStep: (wait, error) => this.#afterStep(wait, error),
      },
    );
  }

  get story() {
    return this.session instanceof StorySession ? this.session : undefined;
  }

  /** @returns {import('../features/inspector/inspector.js').Subject} */
  get subject() {
    const game = this.playthrough;
    return {
      inspect: (around) => game.inspect(around),
      watch: (breakpoints, go) => game.watch(breakpoints, go),
      isHeld: () => game.isHeld(),
      resume: () => this.run(),
    };
  }

  run() {
    if (!this.#timeline.isOpen && !this.replayer.isRunning) this.session.run();
  }

  /** @param {Error} reason For those who are waiting for a turn. */
  close(reason = failure('unexpected-input', 'The game has been closed.')) {
    this.#settle(reason);
    this.#timeline.close();
    this.#aids.close();
    this.replayer.close();
    this.#illustration.close();
    this.session.close();
  }

  /** @param {string} text */
  async send(text) {
    if (this.#isBusy) await this.#after(() => {});
    return this.#after(() => this.session.send(text));
  }

  restart() {
    return this.#after(() => this.#timeline.startOver());
  }

  /**
   * Gives the game a file that it is asking for, a saved position, or a list of commands to play
   * from the beginning. Says whether this was one.
   * @param {import('../storage/database.js').Files} files
   */
  takeFile(files) {
    if (files.length !== 1) return false;
    const bytes = new Uint8Array(files[0].bytes);
    const commands = readCommands(bytes);
    if (this.story?.offerFile(bytes)) this.#host.notice.hide();
    else if (isSavedPosition(files[0])) this.#timeline.restore(bytes);
    else if (commands) this.replayer.offerToWalk(commands, this.#host.seed());
    else return false;
    return true;
  }

  /**
   * Readers type UNDO at stories that were written before it was.
   * @param {string} line
   */
  #takeCommand(line) {
    const game = this.playthrough;
    const isOurs = /^\s*undo\s*$/i.test(line) && this.#host.offers('undo') && !game.knows('undo');
    if (!isOurs || !game.standing()?.canUndo) return false;
    this.#timeline.undo();
    return true;
  }

  /**
   * @param {() => void} act
   * @returns {Promise<Turn>}
   */
  #after(act) {
    return new Promise((resolve, reject) => {
      this.#waiting.push((outcome) =>
        outcome instanceof Error ? reject(outcome) : resolve(outcome),
      );
      act();
    });
  }

  /** @param {Turn | Error} outcome */
  #settle(outcome) {
    for (const settle of this.#waiting.splice(0)) settle(outcome);
  }

  /**
   * @param {import('../../api/index.js').Wait} wait
   * @param {unknown} [error]
   */
  #afterStep({ type }, error) {
    this.#timeline.update();
    this.#aids.update();
    this.#host.onStep();
    this.#isBusy = !['line', 'key', 'choice', 'ended'].includes(type);
    if (error instanceof Error) {
      this.#settle(error);
      return this.#host.fault(error);
    }
    const standing = !this.#isBusy && this.playthrough.standing();
    if (!standing) return;
    this.#illustration.update();
    const { id, label: command, place, moves } = standing.here;
    const turn = { command, reply: standing.reply, place, moves };
    this.#settle(turn);
    if (this.#told === (this.#told = id)) return;
    this.#host.tell('turn', turn);
    if (type === 'ended') this.#host.tell('end', turn);
  }
}

// A story or an adventure in play: its session, with its history and the reader's aids.

import { failure } from '../../../api/errors.js';
import { Aids } from '../features/cards/index.js';
import { HistoryControls } from '../features/history/index.js';
import { words } from '../../i18n/index.js';
import { settings } from '../../store/settings.js';
import { shelve, unshelve } from '../../store/shelf.js';
import { element } from '../../ui/dom.js';
import { followNewLink, greet, offerLateRead, offerWalkthrough } from './greeting.js';
import { Session } from './story-view.js';

export { openPlaythrough } from './opening.js';

/** @import { Turn } from '../../../api/element.js' */

/** Firefox asks the reader before it promises to keep anything, so a game must be under way. */
const MOVES_WORTH_ASKING = 20;

export class Play {
  isClosed = false;
  /** These two are fetched when first needed. @type {import('../features/replay/replayer.js').Replayer | undefined} */
  #replayer;
  /** @type {import('../features/illustration/illustration.js').Illustration | undefined} */
  #illustration;
  #picturePane = element('div', { class: 'illustration' });
  /** Nothing is shown until it is known where the game starts. */
  #isStarting = true;
  #wasPlayed = false;
  /** The moment that the host page was last told of. */
  #told = '';
  /** Called once, when the game is next between turns or cannot be. @type {((outcome: Turn | Error) => void)[]} */
  #waiting = [];

  /**
   * @param {import('./opening.js').Opening} opening
   * @param {import('../current-game.js').CurrentGame} current
   */
  constructor({ game, engine, source, reader, autosave, windows, isImport }, current) {
    this.isImport = isImport;
    this.game = game;
    this.info = game.info;
    this.engine = engine;
    this.autosave = autosave;
    this.source = source;
    this.reader = reader;
    this.current = current;
    this.frame = current.frame;
    /** @type {HistoryControls} */
    this.controls = new HistoryControls(this);
    /** @type {Aids} */
    this.aids = new Aids(this);
    /** @type {Session} */
    this.session = new Session(this, windows);
    autosave.onChange = () => {
      this.controls.warnIfNotKept();
      if (autosave.isWorking && !autosave.entry) this.#shelve();
    };
    autosave.onLateRead = (moment) => offerLateRead(this, moment);
  }

  /**
   * @param {import('./opening.js').Opening} opening
   * @param {import('../../../pkg/triptych.js').NamedBytes[]} positions
   */
  async start(opening, positions) {
    this.#wasPlayed = this.game.isPlayed();
    this.#illustrate();
    const news = await greet(this, opening, positions);
    if (this.isClosed) return;
    this.#isStarting = false;
    this.frame.notice.tell(...news);
    this.#shelve(opening.draft);
    this.run();
  }

  run() {
    const isCovered = this.controls.isOpen || this.#replayer?.isInFront;
    if (!this.#isStarting && !this.isClosed && !isCovered && this.frame.player.isConnected)
      this.session.run();
  }

  /** @param {Error} reason For those who are waiting for a turn. */
  close(reason = failure('unexpected-input', 'The game has been closed.')) {
    this.isClosed = true;
    this.#settle(reason);
    const parts = [this.autosave, this.controls, this.aids, this.#replayer, this.#illustration];
    for (const part of [...parts, this.session]) part?.close();
    this.#picturePane.remove();
    this.game.free();
  }

  /** @returns {import('./opening.js').Handover} */
  handOver() {
    const { game, autosave } = this;
    const current = game.current();
    const route = () => autosave.withBlocks(() => game.route());
    const [{ build, suffix }, isDraft] = [autosave, !this.#wasPlayed && !this.session.hasMoved];
    // Half a replay must not pass for the reader's game. The next opening starts it again.
    if (isDraft && this.#replayer?.isRunning) return { build, suffix, isDraft, unsaved: () => [] };
    return {
      build,
      suffix,
      isDraft,
      moment: current?.moment.id,
      unsaved: () => game.unsavedBlocks(),
      route: game.isPlayed() || current?.canUndo ? route : undefined,
    };
  }

  followLink = () => followNewLink(this);

  async replayer() {
    const { Replayer } = await this.frame.notice.fetchPart(
      () => import('../features/replay/replayer.js'),
    );
    return (this.#replayer ??= new Replayer(this));
  }

  /**
   * Carries on after a replay that the reader asked for, and tells them how it went.
   * @param {(import('../../ui/notice.js').News | undefined)[]} news
   */
  tell(...news) {
    if (this.isClosed) return;
    this.frame.notice.tell(...news);
    this.run();
  }

  /** @param {string} text */
  async send(text) {
    if (!this.session.isBetweenTurns || this.#replayer?.isRunning) await this.#after(() => {});
    return this.#after(() => this.session.send(text));
  }

  async restart() {
    if (this.#isStarting) await this.#after(() => {}).catch(() => {});
    return this.#after(() => this.controls.startOver());
  }

  /**
   * Gives the game a file that it is asking for, a saved position, or a list of commands to play
   * from the beginning. Says whether this was one.
   * @param {import('../../store/shelf.js').Files} files
   */
  takeFile(files) {
    if (files.length !== 1) return false;
    const bytes = new Uint8Array(files[0].bytes);
    if (this.session.offerFile(bytes)) this.frame.notice.hide();
    else if (this.game.isSavedPosition(bytes.subarray(0, 12))) this.controls.loadSave(bytes);
    else return offerWalkthrough(this, bytes);
    return true;
  }

  async #illustrate() {
    const { illustration: pick } = this.info;
    if (!pick) return;
    this.frame.panes.prepend(this.#picturePane);
    const { Illustration } = await this.frame.notice.fetchPart(
      () => import('../features/illustration/illustration.js'),
    );
    if (this.isClosed) return;
    this.#illustration = new Illustration(this, this.#picturePane);
    this.#illustration.open(pick);
  }

  /** @param {string} [draft] */
  async #shelve(draft) {
    const { game, autosave, source } = this;
    if (!this.frame.isPage || this.isClosed) return;
    const resumePoint = async () =>
      (await autosave.withBlocks(() => game.resumePoint())) ?? { place: '', moves: 0, count: 0 };
    try {
      const entry = await shelve(game.key(), this.info, source, await resumePoint());
      // A move may have been made meanwhile.
      const { place, moves, count } = await resumePoint();
      await autosave.keepOnShelf({ ...entry, place, moves, count });
      if (draft) await unshelve(draft, { keepsHistory: true });
    } catch {
      if (!this.isClosed && autosave.isWorking) this.frame.notice.show(words.notShelved);
    }
  }

  /**
   * Readers type UNDO at stories that were written before it was.
   * @param {string} line
   */
  takeCommand(line) {
    const isOurs =
      /^\s*undo\s*$/i.test(line) && this.session.takesTyping && this.frame.offers('undo');
    if (!isOurs || this.game.knows('undo') || !this.game.current()?.canUndo) return false;
    this.controls.undo();
    return true;
  }

  /**
   * @param {() => unknown} act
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

  /** @param {unknown} error */
  fault(error) {
    this.#settle(/** @type {Error} */ (error));
    this.current.fault(error);
  }

  afterSlice() {
    const [{ game, autosave, session }, current] = [this, this.game.current()];
    autosave.save();
    this.controls.update(current);
    this.aids.update();
    this.current.inspector?.update();
    if (!current || !session.isBetweenTurns || session.hasFaulted) return;
    this.#illustration?.update();
    const { id, label: command, place, moves } = current.moment;
    const turn = { command, reply: current.reply, place, moves };
    this.#settle(turn);
    if (this.#told === (this.#told = id)) return;
    this.frame.bookmark.put(game.key(), id);
    if (autosave.entry && moves === MOVES_WORTH_ASKING)
      navigator.storage?.persist().catch(() => {});
    if (settings.readsAloud && (this.frame.isPage || session.hasMoved)) this.aids.readAloud();
    this.frame.tell('turn', turn);
    if (session.hasEnded) this.frame.tell('end', turn);
  }
}

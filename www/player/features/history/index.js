// The buttons for a game's history. Takes the game to other moments, and says if it is not being kept.

import { fill, namesOf, words } from '../../../i18n/index.js';
import { button, element, isTouchScreen, playerHasFocus } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { Notice, offer } from '../../../ui/notice.js';

export class HistoryControls {
  /** Stays up while moves are made, as the player's own notice does not. */
  warning = new Notice(() => this.#play.session.focus());
  #play;
  #buttons;
  /** It is fetched when first opened. @type {import('./panel.js').HistoryPanel | undefined} */
  #panel;
  /** Undo may be pressed again before the last has its blocks. @type {Promise<unknown>} */
  #lastJump = Promise.resolve();

  /** @param {import('../../game/story.js').Play} play */
  constructor(play) {
    const { game, frame } = (this.#play = play);
    this.#buttons = {
      undo: iconButton('undo', words.undo, () => this.undo()),
      redo: iconButton('redo', words.redo, () => this.#step('canRedo', () => game.redo())),
      history: iconButton('history', words.history, () => this.#openPanel()),
      notKept: button(words.notKept, () => this.warnIfNotKept(), 'not-kept'),
    };
    const attributes = { class: 'timeline quiet', role: 'group', 'aria-label': words.history };
    this.bar = element('div', attributes, ...Object.values(this.#buttons));
    frame.panes.after(this.warning.element);
    this.warnIfNotKept();
  }

  get isOpen() {
    return this.#panel?.element.hidden === false;
  }

  close() {
    this.#panel?.element.remove();
    this.warning.element.remove();
  }

  /** @param {import('../../../../pkg/triptych.js').Current | null} current */
  update(current) {
    // Really disabling one would drop the focus.
    this.#buttons.undo.ariaDisabled = current?.canUndo ? null : 'true';
    this.#buttons.redo.ariaDisabled = current?.canRedo ? null : 'true';
  }

  warnIfNotKept() {
    const { isWorking } = this.#play.autosave;
    this.#buttons.notKept.hidden = isWorking;
    if (isWorking) this.warning.hide();
    else this.warning.tell(offer(words.nothingKept, words.download, () => this.export()));
  }

  /** @param {string} id */
  goTo(id) {
    return this.#jump(() => this.#play.game.goTo(id));
  }

  undo() {
    return this.#step('canUndo', () => this.#play.game.undo());
  }

  startOver() {
    const { game } = this.#play;
    const news = game.current()?.canUndo ? words.startedOver : undefined;
    return this.#jump(() => game.startOver(this.#play.frame.seed), { news });
  }

  /**
   * Takes a dropped position, or says why it cannot.
   * @param {Uint8Array} file
   */
  loadSave(file) {
    return this.#jump(() => this.#play.game.loadSave(file), { isMove: true, news: words.restored });
  }

  /**
   * @param {'canUndo' | 'canRedo'} condition
   * @param {() => void} go
   */
  #step(condition, go) {
    const play = this.#play;
    return (this.#lastJump = this.#lastJump.then(async () => {
      if (!play.isClosed && play.game.current()?.[condition]) await this.#jump(go);
    }));
  }

  /**
   * @param {() => void} go
   * @param {{ isMove?: boolean, news?: string }} [how] After a move the screen carries on, and is not drawn afresh.
   */
  async #jump(go, { isMove, news } = {}) {
    const [play, { notice }] = [this.#play, this.#play.frame];
    try {
      // The screen must not take another step in between.
      await play.autosave.withBlocks(() => (go(), play.session.reset(isMove)));
    } catch (error) {
      return play.isClosed || notice.show(error);
    }
    if (news) notice.show(news);
    else notice.hide();
    if (this.isOpen) return this.#closePanel();
    play.run();
    // A phone's keyboard comes up only when the text is tapped. A keyboard's user may press again.
    const isPointed = !this.bar.querySelector(':focus-visible');
    if (isPointed && playerHasFocus(this.bar) && !isTouchScreen()) play.session.focus();
  }

  /** No time passes for the game meanwhile. */
  async #openPanel() {
    const [{ session }, { notice }] = [this.#play, this.#play.frame];
    const { HistoryPanel } = await notice.fetchPart(() => import('./panel.js'));
    if (this.#play.isClosed) return;
    this.#panel ??= new HistoryPanel(this.#play, () => this.#closePanel());
    this.warning.element.before(this.#panel.element);
    notice.hide();
    session.pause();
    this.#panel.open();
  }

  #closePanel() {
    if (this.#panel) this.#panel.element.hidden = true;
    this.#play.run();
    if (isTouchScreen()) this.#buttons.history.focus();
    else this.#play.session.focus();
  }

  /** It is shown if it cannot be copied, since a frame may not be allowed the clipboard. */
  async copyLink() {
    const { notice } = this.#play.frame;
    const { copyLink } = await notice.fetchPart(() => import('./export.js'));
    const { sentence, link, isCopied } = await copyLink(this.#play);
    notice.show(isCopied ? sentence : `${sentence}\n${link}`);
  }

  async export() {
    const { notice } = this.#play.frame;
    const { downloadExport } = await notice.fetchPart(() => import('./export.js'));
    const names = namesOf(this.#play.source.files);
    await downloadExport(this.#play).then(
      (isWhole) =>
        notice.tell(
          { text: fill(words.exported, { names }) },
          !isWhole && { text: words.partExported },
        ),
      (error) => notice.show(error),
    );
  }
}

// The controls of a game's history. Keeps it after each move, and takes the game to other moments.

import { button, download, element, isTouchScreen, playerHasFocus } from '../../ui/dom.js';
import { iconButton } from '../../ui/icons.js';
import { isSavedPosition } from '../../element/sources.js';
import { keptFiles } from '../../storage/database.js';
import { Notice } from '../../ui/notice.js';
import { words } from '../../i18n/index.js';
import { HistoryPanel } from './panel.js';
import { wrap } from './export.js';

/** @import { Files } from '../../storage/database.js' */

/**
 * What it needs of the player.
 * @typedef {object} Host
 * @property {Notice} notice
 * @property {import('../../storage/bookmark.js').Bookmark} bookmark
 * @property {() => { run(): void, pause(): void, focus(): void, reset(keepsScreen?: boolean): void } | undefined} session
 * @property {(files: File[]) => unknown} load
 * @property {() => number | undefined} seed
 */

export class Timeline {
  /** Stays up while moves are made, as the player's own notice does not. */
  #warning = new Notice(() => this.#host.session()?.focus());
  #keeper;
  #host;
  #source;
  #buttons;
  #panel;
  /** The moment that was last kept. */
  #kept = '';
  #isClosed = false;
  /** The game could not be put on the shelf. */
  #awaitsRoom = false;

  /**
   * @param {import('./opening.js').Opening} opening
   * @param {{ files: Files, pick?: string, address?: string }} source
   * @param {Host} host
   */
  constructor({ playthrough, keeper }, source, host) {
    this.playthrough = playthrough;
    this.#keeper = keeper;
    this.#source = source;
    this.#host = host;
    this.#buttons = {
      undo: iconButton('undo', words.undo, () => this.undo()),
      redo: iconButton(
        'redo',
        words.redo,
        () => playthrough.standing()?.canRedo && this.#travel(() => playthrough.redo()),
      ),
      history: iconButton('history', words.history, () => this.#openPanel()),
      startOver: iconButton('startOver', words.startOver, () => this.startOver()),
      notKept: button(words.notKept, () => this.#warn(), 'not-kept'),
    };
    const attributes = { class: 'timeline quiet', role: 'group' };
    this.bar = element('div', attributes, ...Object.values(this.#buttons));
    this.bar.ariaLabel = words.history;
    this.#panel = new HistoryPanel(playthrough, {
      go: (id) => this.#travel(() => playthrough.goTo(id)),
      name: (id, name) => this.#name(id, name),
      close: () => this.#closePanel(),
      export: () => this.#export(),
      import: host.load,
    });
    this.elements = [this.#panel.element, this.#warning.element];
    keeper.onChange = () => {
      this.#warn();
      if (keeper.isWorking && this.#awaitsRoom) this.shelve();
    };
    keeper.onFound = (log) => {
      const action = () => {
        this.#warn();
        this.#travel(() => playthrough.import(log));
      };
      if (!this.#isClosed) this.#warning.show(words.found, [{ label: words.backToOwn, action }]);
    };
    this.#warn();
  }

  get isOpen() {
    return !this.#panel.element.hidden;
  }

  close() {
    this.#isClosed = true;
    for (const part of this.elements) part.remove();
  }

  /**
   * Says how the game came to be where it is.
   * @param {import('./opening.js').Opening} opening
   * @param {(run: import('../../replay/builds.js').Run) => unknown} replay
   */
  greet({ how, carriedOver, otherLink, problem, own, damaged }, replay) {
    const { news, offer } = carriedOver ?? {};
    const moves = this.playthrough.standing()?.here.moves ?? 0;
    const arrival = how === 'resumed' ? !news && words.resumed(moves) : how && words[how];
    const sentences = [
      damaged.length > 0 && words.damaged,
      news,
      problem ?? arrival,
      otherLink?.news,
    ].filter(Boolean);
    const bytes = damaged.map((row) => /** @type {BlobPart} */ (row.bytes));
    const goBack = () => this.#travel(() => this.playthrough.goTo(own ?? ''));
    const save = () => download(`${this.playthrough.info.title} - damaged.bin`, new Blob(bytes));
    if (sentences.length === 0) return this.#offerPositions();
    this.#host.notice.show(sentences.join(' '), [
      ...(offer ? [{ label: words.replayAnyway, action: () => replay(offer) }] : []),
      ...(otherLink?.action ? [otherLink.action] : []),
      ...(own ? [{ label: words.backToOwn, action: goBack }] : []),
      ...(bytes.length > 0 ? [{ label: words.downloadDamaged, action: save }] : []),
    ]);
  }

  /** For those that were dropped with the story. */
  #offerPositions() {
    const actions = this.#source.files.filter(isSavedPosition).map(({ name, bytes }) => ({
      label: name,
      action: () => this.restore(new Uint8Array(bytes)),
    }));
    if (actions.length > 0) this.#host.notice.show(words.restoreOne, actions);
  }

  async shelve() {
    this.#awaitsRoom = false;
    try {
      await this.#keeper.shelve(this.#source.files, this.#source);
      this.#kept = '';
      if (!this.#isClosed) this.update();
    } catch {
      this.#awaitsRoom = true;
      if (!this.#isClosed && this.#keeper.isWorking) this.#host.notice.show(words.notShelved);
    }
  }

  /** To be called after each step. */
  update() {
    const standing = this.playthrough.standing();
    // Really disabling one would drop the focus.
    this.#buttons.undo.ariaDisabled = standing?.canUndo ? null : 'true';
    this.#buttons.redo.ariaDisabled = standing?.canRedo ? null : 'true';
    if (!standing || this.#kept === (this.#kept = standing.here.id)) return;
    this.#keeper.keep(standing.here);
    this.#host.bookmark.put(this.playthrough.key(), standing.here.id);
  }

  /** @param {string} [id] The moment to draw afresh, if not the last. */
  show(id = this.playthrough.standing()?.here.id) {
    this.#travel(() => (id ? this.playthrough.goTo(id) : this.playthrough.startOver()));
  }

  undo() {
    if (this.playthrough.standing()?.canUndo) this.#travel(() => this.playthrough.undo());
  }

  startOver() {
    const news = this.playthrough.standing()?.canUndo ? words.startedOver : undefined;
    this.#travel(() => this.playthrough.startOver(this.#host.seed()), { news });
  }

  /**
   * Takes a dropped position, or says why it cannot.
   * @param {Uint8Array} file
   */
  restore(file) {
    this.#travel(() => this.playthrough.restore(file), { isMove: true, news: words.restored });
  }

  /**
   * @param {() => void} go
   * @param {{ isMove?: boolean, news?: string }} [how] After a move the screen carries on, and is not drawn afresh.
   */
  #travel(go, { isMove, news } = {}) {
    try {
      go();
    } catch (error) {
      return this.#host.notice.show(error);
    }
    if (news) this.#host.notice.show(news);
    else this.#host.notice.hide();
    this.#kept = '';
    const session = this.#host.session();
    session?.reset(isMove);
    if (this.isOpen) return this.#closePanel();
    session?.run();
    // A phone's keyboard comes up only when the text is tapped. A keyboard's user may press again.
    const isPointed = !this.bar.querySelector(':focus-visible');
    if (isPointed && playerHasFocus(this.bar) && !isTouchScreen()) session?.focus();
  }

  /** No time passes for the game meanwhile. */
  #openPanel() {
    this.#host.notice.hide();
    this.#host.session()?.pause();
    this.#panel.open();
  }

  #closePanel() {
    this.#panel.element.hidden = true;
    this.#host.session()?.run();
    if (isTouchScreen()) this.#buttons.history.focus();
    else this.#host.session()?.focus();
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  #name(id, name) {
    this.playthrough.name(id, name);
    this.#kept = '';
    this.update();
  }

  async #export() {
    const [{ title }, log] = [this.playthrough.info, this.playthrough.log()];
    const key = this.playthrough.key();
    const parcel = wrap({
      ...this.#source,
      key,
      log,
      saves: await keptFiles(this.#keeper.savesKey),
    });
    download(`${title}.triptych`, /** @type {BlobPart} */ (parcel));
  }

  #warn() {
    this.#buttons.notKept.hidden = this.#keeper.isWorking;
    const offer = { label: words.download, action: () => this.#export() };
    if (this.#keeper.isWorking) this.#warning.hide();
    else this.#warning.show(words.nothingKept, [offer]);
  }
}

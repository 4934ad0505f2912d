// The inside of a player, around whatever game it holds, and what the player's attributes ask for.

import { messageOf } from '../../api/errors.js';
import { language } from '../i18n/language.js';
import { Bookmark } from '../store/bookmark.js';
import { element } from '../ui/dom.js';
import { guardDoubleTaps } from '../ui/double-taps.js';
import { Notice } from '../ui/notice.js';
import { PictureSettings } from './picture-settings.js';

/** The names for the `controls` attribute, and those that show without it. */
const USUAL = ['undo', 'history', 'restart', 'map', 'settings', 'help', 'shortcuts'];
export const CONTROLS = [...USUAL, 'options', 'editor', 'inspector'];
/** About how many pixels the toolbar and the shortcuts take. */
const CONTROLS_HEIGHT = 90;

export class Frame {
  notice = new Notice(() => this.player.focus());
  /** The element's own children show until there is a game. */
  stage = element('div', { class: 'stage' }, element('slot'));
  panes = element('div', { class: 'panes' }, this.stage);
  element = element('div', { class: 'frame', lang: language }, this.panes, this.notice.element);
  bookmark = new Bookmark();
  /** Our own page may have a use for files besides playing them. @type {import('../library/host.js').Intake | undefined} */
  intake;

  /** @param {import('./element.js').TriptychPlayer} player */
  constructor(player) {
    this.player = player;
    this.pictureSettings = new PictureSettings(player);
    guardDoubleTaps(this.element);
  }

  /** The player is Triptych's own page, which has a shelf. */
  get isPage() {
    return this.player.hasAttribute('triptych-page');
  }

  /** It is the editor's, and each game that it is given is the last one, edited. */
  get isPreview() {
    return this.player.hasAttribute('triptych-preview');
  }

  /** An author's mistakes are shown in it, and not only in the console. */
  get isForAuthors() {
    return this.isPage || this.isPreview || this.offers('editor');
  }

  /** @returns {import('./features/picture/picture.js').Attributes['tools']} */
  get pictureTools() {
    if (this.isPage || this.isPreview) return 'page';
    return /** @type {const} */ (['editor', 'options']).find((it) => this.offers(it));
  }

  /** What is not a whole number is left for `load` to refuse. */
  get seed() {
    const seed = this.player.getAttribute('seed');
    return seed ? Number(seed) : undefined;
  }

  /** Some stories refuse a small screen, or write over their own status line on it. */
  get screenSize() {
    const { clientWidth, clientHeight } = this.player;
    const isNarrow = clientWidth > 0 && clientWidth < 600;
    return { columns: isNarrow ? 64 : 80, rows: Math.max(24, Math.floor(clientHeight / 22)) };
  }

  /**
   * A Glulx story also draws in pixels, so it is told the real size, in the cells of
   * `crates/glk/src/arrangement.rs`.
   * @param {string} [format]
   */
  screenSizeFor(format) {
    const { clientWidth, clientHeight } = this.player;
    if (format !== 'glulx' || clientWidth === 0) return this.screenSize;
    const rows = Math.floor((clientHeight - CONTROLS_HEIGHT) / 20);
    return { columns: Math.floor(clientWidth / 8), rows: Math.max(20, rows) };
  }

  /** @param {string} control */
  offers(control) {
    const names = this.player.getAttribute('controls')?.trim().toLowerCase();
    return (names === undefined ? USUAL : names ? names.split(/[\s,]+/) : CONTROLS).includes(
      control,
    );
  }

  /**
   * A listener may call back into the player, so it waits until this has finished.
   * @param {keyof import('../../api/element.js').PlayerEventMap} type
   * @param {object} detail
   */
  tell(type, detail) {
    queueMicrotask(() => this.player.dispatchEvent(new CustomEvent(type, { detail })));
  }

  /** Says whether there was one that could be. */
  dismissNotice() {
    const cross = [...this.element.querySelectorAll('button.dismiss')].at(-1);
    /** @type {HTMLElement | undefined} */ (cross)?.click();
    return Boolean(cross);
  }

  /** They are for authors, so an embedded player's go to the console. @param {string[]} warnings */
  warn(warnings = []) {
    for (const it of warnings) console.warn(it);
    if (this.isPage && warnings.length > 0) this.notice.add({ text: warnings.join('\n') });
  }

  /** @param {any} error */
  tellError(error) {
    const code = typeof error?.code === 'string' ? error.code : 'unreadable';
    this.tell('error', { code, message: messageOf(error) });
  }
}

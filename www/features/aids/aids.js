// What stands by for the reader of a story or an adventure: the map, the settings and help.

import { button, element, isTouchScreen } from '../../ui/dom.js';
import { iconButton } from '../../ui/icons.js';
import { choose, settings } from '../../storage/settings.js';
import { words } from '../../i18n/index.js';
import { Card } from './card.js';

/** After so many moves, a reader is no longer offered help unasked. */
const NEWCOMERS_MOVES = 3;

export class Aids {
  /** It is fetched when first wanted. @type {import('../map/view.js').MapView | undefined} */
  #map;
  #host;
  #isClosed = false;
  #mapButton = iconButton('map', words.map, () => this.#toggleMap());
  #moves = 0;
  /** The map was open in the last game, and opens in this one if it comes to have any. */
  #awaitsMap = settings.hasMap;

  /**
   * @param {import('../../../pkg/triptych.js').Playthrough} game
   * @param {Record<'focus' | 'pause' | 'run', () => void> & { notice: import('../../ui/notice.js').Notice, readMap: ConstructorParameters<typeof import('../map/view.js').MapView>[0] }} play
   */
  constructor(game, play) {
    const { notice, pause, run } = (this.#host = play);
    const giveBackFocus = (/** @type {HTMLElement} */ opener) => this.#giveBackFocus(opener);
    // No time passes for the game behind a card.
    const onToggle = () => (options.element.hidden && help.element.hidden ? run() : pause());
    const host = { giveBackFocus, onToggle };
    const isStory = game.info.kind === 'story';
    const form = async () => (await import('./settings-form.js')).settingsForm(isStory);
    const advice = async () => (await import('./help.js')).helpFor(game);
    const options = new Card('settings', words.settings, () => notice.fetchPart(form), host);
    const help = new Card('help', words.howToPlay, () => notice.fetchPart(advice), host);
    this.bar = element(
      'div',
      { class: 'aids quiet' },
      this.#mapButton,
      options.button,
      help.button,
    );
    /** @type {HTMLElement[]} */
    this.elements = [options.element, help.element];

    const welcomed = (/** @type {() => void} */ next) => () => {
      this.#welcomed();
      next();
    };
    this.welcome = element(
      'p',
      { class: 'welcome quiet' },
      words.isNew,
      button(
        words.howToPlay,
        welcomed(() => help.open()),
      ),
      iconButton(
        'close',
        words.noThanks,
        welcomed(() => giveBackFocus(help.button)),
      ),
    );
    this.welcome.hidden = !settings.isNewcomer;
    this.#mapButton.ariaExpanded = 'false';
  }

  close() {
    this.#isClosed = true;
    this.#map?.show(false);
    for (const part of this.elements) part.remove();
  }

  /** After each step of the game. */
  async update() {
    if (this.#awaitsMap && (await (await this.#loadMap()).hasRooms()) && this.#awaitsMap)
      this.#showMap(true);
    else this.#map?.update();
  }

  noteMove() {
    if (++this.#moves === NEWCOMERS_MOVES && !this.welcome.hidden) this.#welcomed();
  }

  #welcomed() {
    this.welcome.hidden = true;
    choose({ isNewcomer: false });
  }

  async #loadMap() {
    const { MapView } = await this.#host.notice.fetchPart(() => import('../map/view.js'));
    if (this.#map) return this.#map;
    const map = (this.#map = new MapView(this.#host.readMap, () => this.#toggleMap()));
    map.show(false);
    if (!this.#isClosed) this.elements[0].before(map.element);
    this.elements.push(map.element);
    return map;
  }

  async #toggleMap() {
    const isByKeyboard = this.#mapButton.matches(':focus-visible');
    const map = await this.#loadMap();
    const hasMap = Boolean(map.element.hidden);
    this.#showMap(hasMap);
    if (hasMap) map.makeRoom();
    // One that hides the story should not be there when the next is opened.
    choose({ hasMap: hasMap && !map.isEnlarged });
    if (hasMap && (isByKeyboard || map.isEnlarged)) map.focus();
    else this.#giveBackFocus(this.#mapButton);
  }

  /** @param {boolean} isShown */
  #showMap(isShown) {
    this.#awaitsMap &&= !isShown;
    this.#map?.show(isShown && !this.#isClosed);
    this.#mapButton.ariaExpanded = String(isShown);
  }

  /**
   * Giving it to the game would bring a phone's keyboard up.
   * @param {HTMLElement} opener
   */
  #giveBackFocus(opener) {
    if (isTouchScreen()) opener.focus({ preventScroll: true });
    else this.#host.focus();
  }
}

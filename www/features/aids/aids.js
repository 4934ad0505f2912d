// What stands by for the reader of a story or an adventure: the map, the settings and help.

import { button, element, isTouchScreen } from '../../ui/dom.js';
import { iconButton } from '../../ui/icons.js';
import { MapView } from '../map/view.js';
import { choose, settings } from '../../storage/settings.js';
import { words } from '../../i18n/index.js';
import { Card } from './card.js';
import { helpFor } from './help.js';
import { optionsForm } from './settings-form.js';

/** After so many moves, a reader is no longer offered help unasked. */
const NEWCOMERS_MOVES = 3;

export class Aids {
  #map;
  #mapButton = iconButton('map', words.map, () => this.#toggleMap());
  #focusGame;
  #moves = 0;
  /** The map was open in the last game, and opens in this one if it comes to have any. */
  #awaitsMap = settings.hasMap;

  /**
   * @param {import('../../../pkg/triptych.js').Playthrough} game
   * @param {{ focus(): void, pause(): void, run(): void }} play
   */
  constructor(game, { focus, pause, run }) {
    this.#focusGame = focus;
    const giveBackFocus = (/** @type {HTMLElement} */ opener) => this.#giveBackFocus(opener);
    // No time passes for the game behind a card.
    const onToggle = () => (options.element.hidden && help.element.hidden ? run() : pause());
    const host = { giveBackFocus, onToggle };
    const isStory = game.info.kind === 'story';
    const options = new Card('settings', words.settings, () => optionsForm(isStory), host);
    const help = new Card('help', words.howToPlay, () => helpFor(game), host);
    this.#map = new MapView(game, () => this.#toggleMap());
    this.bar = element(
      'div',
      { class: 'aids quiet' },
      this.#mapButton,
      options.button,
      help.button,
    );
    this.elements = [this.#map.element, options.element, help.element];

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
    this.#showMap(false);
  }

  close() {
    this.#map.show(false);
    for (const part of this.elements) part.remove();
  }

  /** After each step of the game. */
  update() {
    if (this.#awaitsMap && this.#map.hasRooms) this.#showMap(true);
    else this.#map.update();
  }

  noteMove() {
    if (++this.#moves === NEWCOMERS_MOVES && !this.welcome.hidden) this.#welcomed();
  }

  #welcomed() {
    this.welcome.hidden = true;
    choose({ isNewcomer: false });
  }

  #toggleMap() {
    const isByKeyboard = this.#mapButton.matches(':focus-visible');
    const hasMap = Boolean(this.#map.element.hidden);
    this.#showMap(hasMap);
    if (hasMap) this.#map.makeRoom();
    // One that hides the story should not be there when the next is opened.
    choose({ hasMap: hasMap && !this.#map.isEnlarged });
    if (hasMap && (isByKeyboard || this.#map.isEnlarged)) this.#map.focus();
    else this.#giveBackFocus(this.#mapButton);
  }

  /** @param {boolean} isShown */
  #showMap(isShown) {
    this.#awaitsMap &&= !isShown;
    this.#map.show(isShown);
    this.#mapButton.ariaExpanded = String(isShown);
  }

  /**
   * Giving it to the game would bring a phone's keyboard up.
   * @param {HTMLElement} opener
   */
  #giveBackFocus(opener) {
    if (isTouchScreen()) opener.focus({ preventScroll: true });
    else this.#focusGame();
  }
}

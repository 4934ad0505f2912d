// What stands by for the reader of a story or an adventure: the map, the settings, help and the menu.

import { button, element, isTouchScreen } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { choose, settings } from '../../../store/settings.js';
import { words } from '../../../i18n/index.js';
import { Card } from './card.js';

/** After so many moves, a reader is no longer offered help unasked. */
const NEWCOMERS_MOVES = 3;

export class Aids {
  /** It is fetched when first wanted. @type {import('../map/view.js').MapView | undefined} */
  #map;
  /** Likewise. @type {import('../papers/pane.js').PaperPane | undefined} */
  #papers;
  #play;
  #mapButton = iconButton('map', words.map, () => this.#toggleMap());
  #moves = 0;
  /** It is fetched when first wanted. @type {typeof import('../speech/speak.js') | undefined} */
  #speech;
  /** The map was open in the last game, and opens in this one if it comes to have any. */
  #awaitsMap = settings.hasMap;

  /** @param {import('../../game/story.js').Play} play */
  constructor(play) {
    const { game, info, frame } = (this.#play = play);
    const giveBackFocus = (/** @type {HTMLElement} */ opener) => this.#giveBackFocus(opener);
    // No time passes for the game behind a card.
    const onToggle = () =>
      [options, help, menu].every((it) => it.element.hidden) ? play.run() : play.session.pause();
    const host = { giveBackFocus, onToggle };
    const isStory = info.kind === 'story';
    const form = async () =>
      (await import('./settings-form.js')).settingsForm(isStory, (isOn) =>
        this.#switchSpeech(isOn),
      );
    const advice = async () => (await import('./help.js')).helpFor(game, isStory);
    const options = new Card('settings', words.settings, () => frame.notice.fetchPart(form), host);
    const help = new Card('help', words.howToPlay, () => frame.notice.fetchPart(advice), host);
    const items = async (/** @type {() => void} */ close) =>
      (await frame.notice.fetchPart(() => import('./menu.js'))).menuFor(play, close);
    const menu = new Card('menu', words.menu, items, host);
    this.bar = element(
      'div',
      { class: 'aids quiet' },
      this.#mapButton,
      options.button,
      help.button,
      menu.button,
    );
    /** @type {HTMLElement[]} */
    this.elements = [options.element, help.element, menu.element];
    frame.panes.append(...this.elements);

    const accept = button(words.howToPlay, () => (this.#welcomed(), help.open()));
    const decline = iconButton(
      'close',
      words.noThanks,
      () => (this.#welcomed(), giveBackFocus(help.button)),
    );
    this.welcome = element('p', { class: 'welcome quiet' }, words.isNew, accept, decline);
    this.welcome.hidden = !settings.isNewcomer;
    this.#mapButton.ariaExpanded = 'false';
  }

  close() {
    this.#speech?.hush();
    this.#map?.show(false);
    this.#papers?.close();
    for (const part of this.elements) part.remove();
  }

  /** After each step of the game. */
  async update() {
    if (this.#awaitsMap && (await (await this.#loadMap()).hasRooms()) && this.#awaitsMap)
      this.#showMap(true);
    else this.#map?.update();
  }

  /** @param {string} [text] By default, the last reply. */
  async readAloud(text = this.#play.game.current()?.reply ?? '') {
    const { frame, session } = this.#play;
    this.#speech = await frame.notice.fetchPart(() => import('../speech/speak.js'));
    if (this.#play.isClosed || (await this.#speech.speak(text, session.language || 'en'))) return;
    choose({ readsAloud: false });
    frame.notice.show(words.noVoice);
  }

  /** @param {boolean} isOn */
  #switchSpeech(isOn) {
    if (isOn) this.readAloud();
    else this.#speech?.hush();
  }

  noteMove() {
    this.#speech?.hush();
    if (++this.#moves === NEWCOMERS_MOVES && !this.welcome.hidden) this.#welcomed();
  }

  /** It takes the map's place. @param {import('../papers/pane.js').Paper} paper */
  async showPaper(paper) {
    const { PaperPane } = await this.#play.frame.notice.fetchPart(
      () => import('../papers/pane.js'),
    );
    if (this.#play.isClosed) return;
    this.#showMap(false);
    this.#papers ??= new PaperPane(this.#play, () =>
      this.#giveBackFocus(/** @type {HTMLElement} */ (this.bar.lastChild)),
    );
    this.#play.frame.stage.after(this.#papers.element);
    await this.#papers.show(paper);
  }

  #welcomed() {
    this.welcome.hidden = true;
    choose({ isNewcomer: false });
  }

  async #loadMap() {
    const { MapView } = await this.#play.frame.notice.fetchPart(() => import('../map/view.js'));
    if (this.#map) return this.#map;
    const map = (this.#map = new MapView(this.#play, () => this.#toggleMap()));
    map.show(false);
    if (!this.#play.isClosed) this.elements[0].before(map.element);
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
    if (isShown) this.#papers?.close();
    this.#map?.show(isShown && !this.#play.isClosed);
    this.#mapButton.ariaExpanded = String(isShown);
  }

  /**
   * Giving it to the game would bring a phone's keyboard up.
   * @param {HTMLElement} opener
   */
  #giveBackFocus(opener) {
    if (isTouchScreen()) opener.focus({ preventScroll: true });
    else this.#play.session.focus();
  }
}

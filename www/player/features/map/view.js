// The map's pane: the drawing or the list, and their controls. No work is done while it is closed.

import { element, onKey, scrollable } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { onAbort } from '../../../lifetime.js';
import { settings } from '../../../store/settings.js';
import { fill, words } from '../../../i18n/index.js';
import { CELL, centreOf, drawMap } from './drawing.js';
import { nameOf } from './labels.js';
import { listRooms } from './list.js';
import { Viewport, ZOOM_STEP } from './viewport.js';
import { Walker } from './walker.js';

/** How many moves of a long history are looked through before the page gets a turn. */
const MOMENTS_AT_ONCE = 250;
/** In pixels, for its status line, some text and its buttons. */
const LEAST_STORY = 330;

export class MapView {
  #viewport = new Viewport();
  #list = scrollable('rooms', words.list);
  #message = element('p', { role: 'status' });
  #enlarge = this.#toggle('enlarge');
  #close;
  #readMap;
  #walker;
  /** @type {import('../../../../pkg/triptych.js').RoomMap} */
  #map = { rooms: [], here: undefined, passages: [] };
  /** The map, and its rooms, as they were last drawn. */
  #drawn = '';
  #rooms = '';
  /** @type {ReturnType<typeof drawMap>} */
  #parts = [];
  #timer = 0;

  /**
   * @param {ConstructorParameters<typeof Walker>[0] & Pick<import('../context.js').Context, 'autosave'>} context
   * @param {() => void} close
   */
  constructor(context, close) {
    const { aids, autosave, signal } = context;
    this.#readMap = () => autosave.withBlocks(() => aids.map(MOMENTS_AT_ONCE)).catch(() => null);
    this.#walker = new Walker(context, this.#readMap);
    onAbort(signal, () => this.show(false));
    const viewport = this.#viewport;
    const zooms = element(
      'div',
      { class: 'zooms quiet' },
      iconButton('zoomOut', words.zoomOut, () => viewport.zoom(1 / ZOOM_STEP)),
      iconButton('zoomIn', words.zoomIn, () => viewport.zoom(ZOOM_STEP)),
      iconButton('showAll', words.showAll, () => viewport.showAll()),
    );
    this.#close = iconButton('close', words.closeMap, close);
    const buttons = [zooms, this.#toggle('list'), this.#enlarge, this.#close];
    const controls = element('div', { class: 'heading quiet' }, ...buttons);
    const attributes = { part: 'map', 'aria-label': words.map, onkeydown: onKey('Escape', close) };
    this.element = element('section', { class: 'map', hidden: '', ...attributes });
    this.element.append(controls, this.#message, viewport.element, this.#list);
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.element.hidden = !isShown;
    this.#drawn = '';
    this.#viewport.isFitted = true;
    this.update();
  }

  /** Lets the map cover the story, if it stands above one that it leaves too little room. */
  makeRoom() {
    const story = this.element.previousElementSibling;
    const isAbove = story?.clientWidth === this.element.clientWidth;
    const isCramped = isAbove && story.clientHeight < (LEAST_STORY * (100 + settings.size)) / 200;
    if (isCramped && !this.isEnlarged) this.#enlarge.click();
  }

  /** A long history that is still being looked through is taken to have one. */
  async hasRooms() {
    return (await this.#readMap())?.rooms.length !== 0;
  }

  get isEnlarged() {
    return this.element.classList.contains('enlarge');
  }

  async focus() {
    await this.#refresh();
    const target = this.element.classList.contains('list') ? this.#list : this.#viewport.element;
    (this.#map.rooms.length > 0 ? target : this.#close)?.focus();
  }

  /** The story's reply comes first. */
  update() {
    clearTimeout(this.#timer);
    if (!this.element.hidden) this.#timer = window.setTimeout(() => this.#refresh());
  }

  /** @param {'list' | 'enlarge'} name The toggle's name, and the pane's class while it is on. */
  #toggle(name) {
    const made = iconButton(name, words[name], () => {
      made.ariaPressed = String(this.element.classList.toggle(name));
      this.#draw();
    });
    made.ariaPressed = 'false';
    return made;
  }

  async #refresh() {
    const map = await this.#readMap();
    if (!map) {
      this.#say(words.surveying);
      return this.update();
    }
    const isLost = typeof map.here !== 'number';
    this.#say(map.rooms.length === 0 ? words.noMap : isLost ? words.lost : '');
    if (this.#drawn === (this.#drawn = JSON.stringify(map))) return;
    this.#map = map;
    this.#draw();
  }

  /** @param {number} room */
  #walkTo(room) {
    // What happens on the way must be seen.
    if (this.isEnlarged && room !== this.#map.here) this.#close.click();
    this.#walker.walk(room);
  }

  /** @param {string} message */
  #say(message) {
    if (this.#message.textContent !== message) this.#message.textContent = message;
  }

  #draw() {
    const { rooms, here } = this.#map;
    this.element.classList.toggle('empty', rooms.length === 0);
    if (this.element.classList.contains('list')) {
      // The button that has the focus is about to go.
      if (this.#list.matches(':focus-within')) this.#list.focus();
      return this.#list.replaceChildren(listRooms(this.#map, (room) => this.#walkTo(room)));
    }
    const viewport = this.#viewport;
    if (this.#rooms !== (this.#rooms = JSON.stringify(rooms))) {
      this.#parts = drawMap(this.#map);
      for (const { part, rooms: own } of this.#parts.filter((it) => it.rooms.length === 1))
        part.addEventListener('click', (event) => (event.stopPropagation(), this.#walkTo(own[0])));
      viewport.drawing.replaceChildren(...this.#parts.map(({ part }) => part));
    }
    for (const it of this.#parts) it.part.classList.toggle('here', it.rooms.includes(here ?? -1));
    const isHere = typeof here === 'number';
    const place = isHere && { label: words.youAreHere, text: nameOf(rooms[here]) };
    const where = place ? `${fill(words.labelled, place)}.` : words.lost;
    viewport.element.ariaLabel = `${where} ${words.mapKeys}`;
    if (isHere) viewport.reveal(centreOf(rooms[here]), CELL);
  }
}

// Pans and zooms a drawing: by dragging, pinching, the wheel, keys, or a click to centre.

import { pointer, select } from 'd3-selection';
import { zoom, zoomTransform } from 'd3-zoom';
import { svg } from '../../../ui/dom.js';

/** @import { Point } from './drawing.js' */

export const ZOOM_STEP = 1.4;
const KEY_STEP = 60;
/** Any smaller, and a room's name cannot be read. */
const LEGIBLE = 0.85;
const MARGIN = 24;
/** The pane's buttons lie over so much of its top. */
const BUTTONS = 36;

export class Viewport {
  drawing = svg('g');
  /** The origin is in the middle of the pane. */
  element = svg('svg', { role: 'img', tabindex: 0, viewBox: '-1 -1 2 2' }, this.drawing);
  #pane = select(/** @type {Element} */ (this.element));
  #zoom = zoom().scaleExtent([0.05, 2.5]).clickDistance(6);
  /** All of it was asked for, and it has not been moved since. */
  #isWhole = false;
  /** The pane shows as many rooms as fit, until the reader moves it. */
  isFitted = true;
  /** @type {Point | undefined} */
  #here;

  constructor() {
    this.#zoom.on('zoom', ({ transform }) => {
      this.#isWhole = this.isFitted = false;
      this.drawing.setAttribute('transform', transform);
    });
    this.#pane
      .call(this.#zoom)
      .on('dblclick.zoom', null)
      .on('click', (event) => this.#zoom.translateTo(this.#pane, ...pointer(event, this.drawing)))
      .on('keydown', (event) => this.#press(event));
    new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      this.element.setAttribute('viewBox', `${-width / 2} ${-height / 2} ${width} ${height}`);
      if (this.isFitted) this.#fit();
      else if (this.#isWhole) this.showAll();
    }).observe(this.element);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#zoom.scaleBy(this.#pane, factor);
  }

  /**
   * Centres on a point, unless that is already in sight with this much around it.
   * @param {Point} point
   * @param {Point} margin
   */
  reveal({ x, y }, margin) {
    this.#here = { x, y };
    if (this.isFitted) return this.#fit();
    const [{ clientWidth, clientHeight }, view] = [this.element, zoomTransform(this.element)];
    const [across, down] = view.apply([x, y]).map(Math.abs);
    if (across + margin.x * view.k > clientWidth / 2 || down + margin.y * view.k > clientHeight / 2)
      this.#zoom.translateTo(this.#pane, x, y);
  }

  showAll() {
    this.#showFrom(0);
    this.#isWhole = true;
  }

  #fit() {
    this.#showFrom(LEGIBLE);
    this.isFitted = true;
  }

  /** If it does not all fit at that scale, the part around the player. @param {number} leastScale */
  #showFrom(leastScale) {
    const { x, y, width, height } = this.drawing.getBBox();
    const [across, down] = [
      this.element.clientWidth - MARGIN,
      this.element.clientHeight - MARGIN - BUTTONS,
    ];
    if (across <= 0 || !width) return;
    const scale = Math.max(leastScale, Math.min(1, across / width, down / height));
    /** @type {(start: number, length: number, room: number, wanted?: number) => number} */
    const middle = (start, length, room, wanted = start) =>
      length <= room
        ? start + length / 2
        : Math.min(Math.max(wanted, start + room / 2), start + length - room / 2);
    this.#zoom.scaleTo(this.#pane, scale);
    this.#zoom.translateTo(
      this.#pane,
      middle(x, width, across / scale, this.#here?.x),
      middle(y, height, down / scale, this.#here?.y) - BUTTONS / 2 / scale,
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    /** @type {(less: string, more: string) => number} */
    const along = (less, more) => Number(key === more) - Number(key === less);
    const [x, y] = [along('ArrowLeft', 'ArrowRight'), along('ArrowUp', 'ArrowDown')];
    const closer = along('-', '+') || Number(key === '=');
    if (!(x || y || closer) || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    const step = -KEY_STEP / zoomTransform(this.element).k;
    this.#zoom.translateBy(this.#pane, x * step, y * step);
    this.zoom(ZOOM_STEP ** closer);
  }
}

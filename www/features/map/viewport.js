// Pans and zooms a drawing: by dragging, pinching, the wheel, keys, or a click to centre.

import { isTouchScreen, svg } from '../../ui/dom.js';

/** @import { Point } from './drawing.js' */

const [LEAST_SCALE, MAX_SCALE] = [0.05, 2.5];
export const ZOOM_STEP = 1.4;
const KEY_STEP = 60;

export class Viewport {
  drawing = svg('g');
  element = svg('svg', { role: 'img', tabindex: 0 }, this.drawing);
  /** The point of the drawing that is in the middle. */
  #centre = { x: 0, y: 0 };
  #scale = isTouchScreen() ? 0.8 : 1;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #travelled = 0;
  /** All of it was asked for, and it has not been moved since. */
  #isWhole = false;

  constructor() {
    const { element } = this;
    new ResizeObserver(() => (this.#isWhole ? this.showAll() : this.#place())).observe(element);
    element.addEventListener('pointerdown', (event) => {
      element.setPointerCapture(event.pointerId);
      if (this.#pointers.set(event.pointerId, this.#offsetOf(event)).size === 1)
        this.#travelled = 0;
    });
    element.addEventListener('pointermove', (event) => this.#drag(event));
    element.addEventListener('lostpointercapture', (event) =>
      this.#pointers.delete(event.pointerId),
    );
    element.addEventListener('click', (event) => {
      const { x, y } = this.#offsetOf(event);
      if (this.#travelled < 6) this.#pan(x, y);
    });
    element.addEventListener(
      'wheel',
      (event) => {
        event.preventDefault();
        this.zoom(2 ** (-event.deltaY / (event.ctrlKey ? 100 : 400)), this.#offsetOf(event));
      },
      { passive: false },
    );
    element.addEventListener('keydown', (event) => this.#press(event));
  }

  /**
   * @param {number} factor
   * @param {Point} still The place, from the middle, that stays where it is.
   */
  zoom(factor, still = { x: 0, y: 0 }) {
    this.#pan(still.x, still.y);
    this.#scale = Math.max(LEAST_SCALE, Math.min(MAX_SCALE, this.#scale * factor));
    this.#pan(-still.x, -still.y);
  }

  /**
   * Centres on a point, unless that is already in sight with this much around it.
   * @param {Point} point
   * @param {Point} margin
   */
  reveal(point, margin) {
    const { clientWidth, clientHeight } = this.element;
    /** @type {(axis: 'x' | 'y', size: number) => boolean} */
    const fits = (axis, size) =>
      (Math.abs(point[axis] - this.#centre[axis]) + margin[axis]) * this.#scale <= size / 2;
    if (!fits('x', clientWidth) || !fits('y', clientHeight)) this.#centre = point;
    this.#place();
  }

  showAll() {
    const { x, y, width, height } = this.drawing.getBBox();
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !width) return;
    this.#centre = { x: x + width / 2, y: y + height / 2 };
    this.zoom(Math.min(1, (clientWidth - 24) / width, (clientHeight - 24) / height) / this.#scale);
    this.#isWhole = true;
  }

  /** @param {MouseEvent} event */
  #offsetOf({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = this.#offsetOf(event);
    const other = [...this.#pointers.values()].find((it) => it !== before);
    this.#pointers.set(event.pointerId, now);
    this.#travelled += distance(before, now);
    if (other) this.zoom(distance(now, other) / (distance(before, other) || 1), other);
    else this.#pan(before.x - now.x, before.y - now.y);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    /** @type {(less: string, more: string) => number} */
    const along = (less, more) => Number(key === more) - Number(key === less);
    const [x, y] = [along('ArrowLeft', 'ArrowRight'), along('ArrowUp', 'ArrowDown')];
    const zoom = along('-', '+') || Number(key === '=');
    if (!(x || y || zoom) || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    this.#pan(x * KEY_STEP, y * KEY_STEP);
    this.zoom(ZOOM_STEP ** zoom);
  }

  /**
   * In pixels.
   * @param {number} x
   * @param {number} y
   */
  #pan(x, y) {
    this.#isWhole = false;
    this.#centre = { x: this.#centre.x + x / this.#scale, y: this.#centre.y + y / this.#scale };
    this.#place();
  }

  #place() {
    const [{ clientWidth, clientHeight }, { x, y }] = [this.element, this.#centre];
    const transform = `translate(${clientWidth / 2} ${clientHeight / 2})scale(${this.#scale})translate(${-x} ${-y})`;
    this.drawing.setAttribute('transform', transform);
  }
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

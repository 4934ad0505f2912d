// A graphics window that shows a finished image: one canvas pixel for each of its pixels.

import { element } from '../../../ui/dom.js';

export class ImageView {
  #canvas = element('canvas', { role: 'img', part: 'picture', width: '0', height: '0' });
  element = element('div', { class: 'easel' }, this.#canvas);
  /** Beside the controls it fills its space. Embedded, it is sized as an image would be. */
  #fills = false;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  get isBlank() {
    return this.#canvas.width === 0;
  }

  /**
   * The machine calls this.
   * @param {Uint8ClampedArray<ArrayBuffer>} pixels
   * @param {number} width
   * @param {number} height
   * @param {import('../../../../api/index.js').Area} changed
   */
  paint(pixels, width, height, changed) {
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#fit();
    }
    canvas
      .getContext('2d')
      ?.putImageData(
        new ImageData(pixels, width, height),
        0,
        0,
        changed.x,
        changed.y,
        changed.width,
        changed.height,
      );
  }

  /** @param {string} text Empty for a picture that is only decoration. */
  describe(text) {
    this.#canvas.ariaLabel = text;
    this.#canvas.ariaHidden = text ? null : 'true';
  }

  /** @param {boolean} fills */
  fill(fills) {
    if (fills === this.#fills) return;
    this.#fills = fills;
    this.#fit();
  }

  /** @type {(type?: string, quality?: number) => Promise<Blob | null>} */
  toBlob = (type, quality) => new Promise((resolve) => this.#canvas.toBlob(resolve, type, quality));

  /** An enlarged pixel covers a whole number of the screen's, and keeps its edges. */
  #fit() {
    const { width, height, style } = this.#canvas;
    const { clientWidth, clientHeight } = this.element;
    const room = Math.min(clientWidth / width, clientHeight / height, this.#fills ? Infinity : 1);
    const most = room * devicePixelRatio;
    const scale = this.#fills && most > 1 ? Math.floor(most) : most;
    style.width = this.#fills && width ? `${(width * scale) / devicePixelRatio}px` : '';
    style.imageRendering = scale >= 2 || Number.isInteger(scale) ? 'pixelated' : '';
  }
}

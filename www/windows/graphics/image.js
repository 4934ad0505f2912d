// A graphics window that shows a finished image: one canvas pixel for each of its pixels.

import { download, element } from '../../ui/dom.js';

export class ImageView {
  #canvas = element('canvas', { role: 'img', part: 'picture', width: '0', height: '0' });
  element = element('div', { class: 'easel' }, this.#canvas);
  /** Beside the controls it fills its space. Embedded, it is sized as an image would be. */
  #fills = false;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** @param {{ width: number, height: number, pixels: Uint8Array<ArrayBuffer> }} image */
  show({ width, height, pixels }) {
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#fit();
    }
    const data = new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
    canvas.getContext('2d')?.putImageData(data, 0, 0);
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

  /** @param {string} name */
  download(name) {
    this.#canvas.toBlob((png) => png && download(name, png));
  }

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

// A graphics window that is painted from marks, scaled to fit.

import { element } from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';
import { Enlarger } from './enlarger.js';
import { groundOf, heightOfArtwork, paintMarks } from './marks.js';

/** @import { Update } from '../../../../api/index.js' */

/** How many decoded pictures are kept besides those on the screen. */
const SPARE_PICTURES = 100;
/** A window that is so narrow, or so long for its width, is a border. It is stretched to its place. */
const THIN = { pixels: 40, ratio: 8 };
/** A window is worth enlarging if it has so many pixels each way, and is shown below this scale. */
const ENLARGED = { least: 80, scale: 0.9 };

export class CanvasView {
  #canvas = element('canvas', { 'aria-hidden': 'true' });
  #caret = element('div', { class: 'caret', 'aria-hidden': 'true' });
  #glass = element('div', { class: 'glass' }, this.#canvas, this.#caret);
  #captions = element('div', { class: 'unseen', role: 'group', 'aria-label': words.onScreen });
  #enlarger = new Enlarger(this.#glass);
  element = element('div', { class: 'canvas', hidden: '' }, this.#glass, this.#captions);
  /** How many of the story's pixels are shown, from the top. */
  #height = 0;
  /** @type {Extract<Update, { type: 'canvas' }> | undefined} */
  #screen;
  /** Oldest first. One that cannot be decoded has no bitmap. @type {Map<string, ImageBitmap | undefined>} */
  #pictures = new Map();
  #isPainting = false;
  #omitsText = false;
  #host;

  /** @param {import('../screen.js').ViewHost} host */
  constructor(host) {
    this.#host = host;
    this.element.append(this.#enlarger.button);
    this.#canvas.onclick = (event) => {
      const { button, isOpen } = this.#enlarger;
      if (button.hidden || isOpen || this.element.matches('.takes-clicks')) return;
      // A tap on the story would bring up a keyboard.
      event.stopPropagation();
      this.#enlarger.open();
    };
    new ResizeObserver(() => {
      this.#repaint();
      host.screen.layOut();
    }).observe(this.#glass);
  }

  /** The windows are being arranged, and a dialog that is moved stops being modal. */
  become() {
    this.#enlarger.close();
  }

  /** Each update replaces all of it. */
  reset() {}

  /** @param {import('../../../../pkg/triptych.js').Request[]} own */
  request(own) {
    this.element.classList.toggle(
      'takes-clicks',
      own.some(({ type }) => type === 'click'),
    );
  }

  /** @param {Update} screen */
  show(screen) {
    if (screen.type !== 'canvas') return;
    const { width, height, caret, captions } = screen;
    if (`${captions}` !== `${this.#screen?.captions}`) {
      this.#captions.replaceChildren(...captions.map((line) => element('p', {}, line)));
    }
    this.#screen = screen;
    this.element.hidden = width === 0 || height === 0;
    this.element.style.setProperty('--ground', groundOf(screen));
    this.element.style.setProperty('--across', String(width));
    const [short, long] = [Math.min(width, height), Math.max(width, height)];
    this.element.classList.toggle('thin', short <= THIN.pixels || long >= THIN.ratio * short);
    this.#crop();
    for (const [name, value] of Object.entries(caret.area)) {
      this.#caret.style.setProperty(`--${name}`, String(value));
    }
    this.#caret.style.color = caret.color;
    this.#caret.classList.toggle('wanted', !caret.hidden);
    this.#repaint();
  }

  /** @param {boolean} isOmitted */
  omitText(isOmitted) {
    if (this.#omitsText === (this.#omitsText = isOmitted)) return;
    this.#crop();
    this.#repaint();
  }

  /** Without its running text, the part that held only that would be an empty box. */
  #crop() {
    if (!this.#screen) return;
    this.#height = this.#omitsText ? heightOfArtwork(this.#screen) : this.#screen.height;
    this.element.style.setProperty('--down', String(this.#height));
  }

  close() {
    this.#screen = undefined;
    for (const picture of this.#pictures.values()) picture?.close();
  }

  /** What is written on it besides running text. */
  get lines() {
    return this.#screen?.captions ?? [];
  }

  /** The rest of the cursor's line, for typing there. */
  locate() {
    return this.#screen && { row: this.#caret, column: 0 };
  }

  /**
   * The story's pixel under the mouse, if that is on the canvas.
   * @param {MouseEvent} event
   */
  pointAt({ target, clientX, clientY }) {
    if (!this.#screen || target !== this.#canvas) return undefined;
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - left) / width) * this.#screen.width),
      y: Math.floor(((clientY - top) / height) * this.#height),
    };
  }

  /** Waits for a frame and for its pictures, so that no half-made screen is seen. */
  async #repaint() {
    if (this.#isPainting) return;
    this.#isPainting = true;
    this.element.ariaBusy = 'true';
    await new Promise(requestAnimationFrame);
    for (let name; (name = this.#pictureNames().find((it) => !this.#pictures.has(it)));) {
      this.#pictures.set(name, await this.#decode(name));
    }
    this.#paint();
    this.#isPainting = false;
    this.element.ariaBusy = 'false';
    const shown = new Set(this.#pictureNames());
    for (const name of [...this.#pictures.keys()]
      .filter((it) => !shown.has(it))
      .slice(0, -SPARE_PICTURES)) {
      this.#pictures.get(name)?.close();
      this.#pictures.delete(name);
    }
  }

  #pictureNames() {
    return (this.#screen?.marks ?? []).flatMap(({ paint }) =>
      'picture' in paint ? paint.picture : [],
    );
  }

  /** @param {string} name */
  async #decode(name) {
    try {
      // A story matches its text's colours to a picture's as the file has them.
      return await createImageBitmap(this.#host.game.resource(name) ?? new Blob(), {
        colorSpaceConversion: 'none',
      });
    } catch {
      this.#host.report(words.badPictures);
    }
  }

  #paint() {
    const context = this.#canvas.getContext('2d', { alpha: false });
    if (!this.#screen || !context || this.element.hidden) return;
    const [{ width, marks }, height] = [this.#screen, this.#height];
    const shown = this.#glass.getBoundingClientRect().width;
    const scale = Math.round(shown * devicePixelRatio) / width;
    // A version 6 story has its text repeated instead. A lone mark is only the ground.
    const isPicture = this.element.dataset.size !== 'content' && marks.length > 1;
    const isReduced = Math.min(width, height) >= ENLARGED.least && shown < width * ENLARGED.scale;
    if (!this.#enlarger.isOpen) this.#enlarger.button.hidden = !(isPicture && isReduced);
    Object.assign(this.#canvas, {
      width: Math.round(width * scale),
      height: Math.round(height * scale),
    });
    const family = getComputedStyle(this.#caret).fontFamily;
    const wanted = this.#omitsText ? marks.filter((it) => !it.running) : marks;
    paintMarks(context, wanted, { scale, family, pictures: this.#pictures });
  }
}

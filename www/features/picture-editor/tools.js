// What stands beside a picture for its author: the switches, the downloads and the script.

import { words } from '../../i18n/index.js';
import { button, download, element } from '../../ui/dom.js';
import { Controls } from './controls.js';
import { Editor } from './editor.js';

/** @import { Info, Input } from '../../../api/index.js' */

export class Tools {
  /**
   * @param {Info} info
   * @param {{ image: { download(name: string): void }, send(input: Input): void, inspect?(): void }} picture
   */
  constructor({ title, script = '' }, { image, send, inspect }) {
    this.controls = new Controls(send);
    this.editor = new Editor(script, (text) => send({ type: 'script', text }));
    const name = title || 'picture';
    const downloads = element(
      'div',
      { class: 'controls' },
      button(words.downloadPng, () => image.download(`${name}.png`), 'primary'),
      button(words.downloadScript, () => download(`${name}.bvm`, this.editor.text)),
      button(words.inspector.open, () => inspect?.(), 'inspect'),
    );
    this.element = element(
      'div',
      { class: 'tools' },
      this.controls.element,
      downloads,
      this.editor.element,
    );
  }
}

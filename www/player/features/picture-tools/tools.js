// What stands with a picture: its controls, and for an author its problems, downloads and script.

import { words } from '../../../i18n/index.js';
import { button, download, element } from '../../../ui/dom.js';
import { Controls } from './controls.js';
import { Script } from './script.js';

/** @import { Attributes, Owner, Picture } from '../picture/picture.js' */

export class Tools {
  /** @type {Script | undefined} */
  #script;
  #alert = element('p', { class: 'alert', role: 'alert' });
  #save;
  #picture;

  /**
   * @param {Attributes['tools']} kind
   * @param {Picture} picture
   * @param {Owner} owner
   */
  constructor(kind, picture, owner) {
    const { title, script = '' } = picture.info;
    const name = title || 'picture';
    this.#picture = picture;
    this.controls = new Controls(kind === 'editor' || /COLORIZE_BITMAP/i.test(script), (it) =>
      owner.choose?.(it),
    );
    this.#save = button(
      words.downloadPng,
      () => picture.canvas.toBlob().then((it) => it && download(`${name}.png`, it)),
      'primary',
    );
    this.element = element('div', { class: 'tools' }, this.controls.element);
    if (kind === 'options') return;

    const buttons = element('div', { class: 'controls' }, this.#save);
    this.element.append(buttons, this.#alert);
    if (kind === 'editor') {
      const field = (this.#script = new Script(script, (text) =>
        picture.send({ type: 'script', text }),
      ));
      // Under any other name, its descriptor would not find it.
      const file = picture.source.files.find(
        ({ bytes }) =>
          bytes.byteLength < 4 * script.length + 4 && new TextDecoder().decode(bytes) === script,
      );
      buttons.append(
        button(words.downloadScript, () =>
          download(file?.name.replace(/.*[/\\]/, '') || `${name}.bvm`, field.text),
        ),
      );
      this.element.append(field.element);
    }
    buttons.append(button(words.inspector.open, () => owner.inspect?.(), 'inspect'));
  }

  /**
   * @param {import('./script.js').Problem[]} problems
   * @param {boolean} isStale
   */
  show(problems, isStale) {
    const { canvas } = this.#picture;
    const isOld = isStale && !canvas.isBlank;
    this.#script?.showProblems(problems);
    this.#save.disabled = isStale;
    canvas.element.classList.toggle('stale', isOld && this.#alert.isConnected);
    const sentences = [
      ...(this.#script ? [] : problems.slice(0, 3).map((it) => it.message)),
      ...(isOld ? [words.stalePicture] : []),
    ].join(' ');
    if (this.#alert.textContent !== sentences) this.#alert.textContent = sentences;
  }
}

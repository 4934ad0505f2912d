// One picture on show: alone, or with its switches and its script.

import { messageOf } from '../../../api/errors.js';
import { button, download, element } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { CanvasView } from '../../windows/graphics/image.js';
import { Controls } from '../picture-editor/controls.js';
import { Editor } from '../picture-editor/editor.js';
import { Runner } from './runner.js';

/** @import { Status, TriptychError, Update } from '../../../api/index.js' */
/** @import { Game } from '../../../pkg/triptych.js' */
/** @import { Problem } from '../picture-editor/editor.js' */

/**
 * What the element's attributes ask for.
 * @typedef {{ statuses: Record<string, boolean>, color: string | null, alt: string | null, hasControls: boolean }} Wishes
 */

export class PictureSession {
  #canvas = new CanvasView();
  /** Says what is wrong when there is no editor to. */
  #alert = element('p', { class: 'alert', role: 'alert' });
  element = element('section', { class: 'picture' }, this.#canvas.element, this.#alert);
  #info;
  #host;
  #runner;
  /** @type {{ controls: Controls, editor: Editor, element: HTMLElement } | undefined} */
  #tools;
  /** @type {Wishes} */
  #wishes = { statuses: {}, color: null, alt: null, hasControls: false };
  /** As the descriptor has them, for when a wish is withdrawn. */
  #defaults;
  #settings;
  /** Those of the last run. @type {Problem[]} */
  #problems = [];
  /** Why the last script and the last colour were refused. @type {Map<string, Problem>} */
  #refusals = new Map();
  /** The statuses that are on in the picture that shows. @type {string[]} */
  #shown = [];

  /**
   * @param {Game} game
   * @param {{ fault(error: unknown): void, warn?: (message: string) => void, onStep?: () => void, inspect?: () => void }} host
   */
  constructor(game, host) {
    this.#host = host;
    this.#info = game.info;
    this.#runner = new Runner(game, {
      update: (update) => this.#show(update),
      applied: ({ type }, error) => {
        if (error) this.#refusals.set(type, asProblem(error));
        else this.#refusals.delete(type);
        if (error) this.#refresh();
      },
      rest: () => host.onStep?.(),
      fault: (error) => {
        host.fault(error);
        this.#problems = [asProblem(error), ...this.#problems.filter(({ isError }) => !isError)];
        this.#refresh();
      },
    });
    // The smallest step is enough to learn the settings, and no picture can come of it.
    const { updates } = game.step(1);
    const none = { statuses: /** @type {Status[]} */ ([]), color: undefined };
    this.#settings = this.#defaults = updates.find((update) => update.type === 'settings') ?? none;
    // Any input starts the run afresh.
    this.#runner.send({ type: 'color', color: this.#defaults.color });
  }

  /** @param {Wishes} wishes */
  configure(wishes) {
    const before = this.#wishes;
    this.#wishes = wishes;
    if (wishes.statuses !== before.statuses) {
      const defaults = new Map(this.#defaults.statuses.map(({ id, on }) => [id, on]));
      for (const id of Object.keys({ ...before.statuses, ...wishes.statuses })) {
        const on = Object.hasOwn(wishes.statuses, id) ? wishes.statuses[id] : defaults.get(id);
        this.#runner.send({ type: 'status', id, on: Boolean(on) });
      }
    }
    if (wishes.color !== before.color) {
      this.#runner.send({ type: 'color', color: wishes.color || this.#defaults.color });
    }
    if (wishes.hasControls !== before.hasControls) {
      const tools = (this.#tools ??= this.#makeTools());
      if (wishes.hasControls) this.element.append(tools.element);
      else tools.element.remove();
      this.element.classList.toggle('with-tools', wishes.hasControls);
      this.#canvas.fill(wishes.hasControls);
    }
    this.#refresh();
  }

  /** Those that the script reads. */
  get statusIds() {
    return this.#defaults.statuses.map(({ id }) => id);
  }

  /** The script before and after, if it has been edited. */
  get edit() {
    const [before, after] = [this.#info.script ?? '', this.#tools?.editor.text];
    // A text field's lines all end alike.
    return after === undefined || after === before.replace(/\r\n?/g, '\n')
      ? undefined
      : { before, after };
  }

  get subject() {
    return this.#runner.subject(() =>
      this.#runner.send({ type: 'color', color: this.#settings.color }),
    );
  }

  close() {
    this.#runner.close();
  }

  #makeTools() {
    const { title, script = '' } = this.#info;
    const controls = new Controls((input) => this.#runner.send(input));
    const editor = new Editor(script, (text) => this.#runner.send({ type: 'script', text }));
    const name = title || 'picture';
    const downloads = element(
      'div',
      { class: 'controls' },
      button(words.downloadPng, () => this.#canvas.download(`${name}.png`), 'primary'),
      button(words.downloadScript, () => download(`${name}.bvm`, editor.text)),
      button(words.inspector.open, () => this.#host.inspect?.(), 'inspect'),
    );
    return {
      controls,
      editor,
      element: element('div', { class: 'tools' }, controls.element, downloads, editor.element),
    };
  }

  /** @param {Update} update */
  #show(update) {
    if (update.type === 'settings') {
      this.#settings = update;
      this.#problems = [];
    } else if (update.type === 'warning') {
      this.#problems.push(update);
      if (!this.#wishes.hasControls) (this.#host.warn ?? console.warn)(update.message);
    } else if (update.type === 'image') {
      this.#canvas.show(update);
      this.#shown = this.#settings.statuses.filter(({ on }) => on).map(({ id }) => id);
      this.#refresh();
    }
  }

  #refresh() {
    const { alt, hasControls } = this.#wishes;
    const title = this.#info.title || words.picture;
    this.#canvas.describe(
      alt ?? (this.#shown.length ? `${title}: ${this.#shown.join(', ')}` : title),
    );
    // The last run's line numbers are of an older script than the one refused.
    const problems = [
      ...this.#refusals.values(),
      ...(this.#refusals.has('script') ? [] : this.#problems),
    ];
    this.#alert.textContent = hasControls
      ? ''
      : (problems.find(({ isError }) => isError)?.message ?? '');
    this.#tools?.controls.show(this.#settings);
    this.#tools?.editor.showProblems(problems);
  }
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
function asProblem(error) {
  const { line, column } = /** @type {TriptychError} */ (error);
  return { message: messageOf(error), line, column, isError: true };
}

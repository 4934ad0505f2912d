// One picture on show: alone, or with its switches and its script.

import { messageOf } from '../../../api/errors.js';
import { Runner, requestsOf } from '../../runner.js';
import { words } from '../../i18n/index.js';
import { element } from '../../ui/dom.js';
import { ImageView } from '../../windows/graphics/image.js';
import { decode } from './decode.js';

/** @import { Input, Status, TriptychError, Update } from '../../../api/index.js' */
/** @import { Game } from '../../../pkg/triptych.js' */
/** @import { Problem } from '../picture-editor/editor.js' */

/**
 * What the element's attributes ask for.
 * @typedef {{ statuses: Record<string, boolean>, color: string | null, alt: string | null, hasControls: boolean }} Attributes
 */

export class Picture {
  #canvas = new ImageView();
  /** Says what is wrong when there is no editor to. */
  #alert = element('p', { class: 'alert', role: 'alert' });
  element = element('section', { class: 'picture' }, this.#canvas.element, this.#alert);
  #info;
  #host;
  #runner;
  /** The newest input of each kind that has yet to be given. @type {Map<string, Input>} */
  #pending = new Map();
  #isFinished = true;
  #isClosed = false;
  /** @type {import('../picture-editor/tools.js').Tools | undefined} */
  #tools;
  /** @type {Attributes} */
  #attributes = { statuses: {}, color: null, alt: null, hasControls: false };
  /** As the descriptor has them, for when an attribute is removed. */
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
   * @param {{ notice: import('../../ui/notice.js').Notice, fault(error: unknown): void, warn?: (message: string) => void, onStep?: () => void, inspect?: () => void }} host
   */
  constructor(game, host) {
    this.#host = host;
    this.game = game;
    this.#info = game.info;
    this.#runner = new Runner(game, {
      show: ({ updates }) => updates.forEach(({ update }) => this.#show(update)),
      onSlice: () => this.#afterSlice(),
      fault: (error) => {
        host.fault(error);
        this.#problems = [asProblem(error), ...this.#problems.filter(({ isError }) => !isError)];
        this.#refresh();
      },
    });
    // The smallest step is enough to learn the settings, and no picture can come of it.
    const updates = game.step(1).updates.map(({ update }) => update);
    const none = { statuses: /** @type {Status[]} */ ([]), color: undefined };
    this.#settings = this.#defaults = updates.find((update) => update.type === 'settings') ?? none;
    // Any input starts the run afresh.
    this.#send({ type: 'color', color: this.#defaults.color });
  }

  /** @param {Attributes} attributes */
  configure(attributes) {
    const before = this.#attributes;
    this.#attributes = attributes;
    if (attributes.statuses !== before.statuses) {
      const defaults = new Map(this.#defaults.statuses.map(({ id, on }) => [id, on]));
      for (const id of Object.keys({ ...before.statuses, ...attributes.statuses })) {
        const on = Object.hasOwn(attributes.statuses, id)
          ? attributes.statuses[id]
          : defaults.get(id);
        this.#send({ type: 'status', id, on: Boolean(on) });
      }
    }
    if (attributes.color !== before.color) {
      this.#send({ type: 'color', color: attributes.color || this.#defaults.color });
    }
    if (attributes.hasControls !== before.hasControls) {
      if (attributes.hasControls) this.#showTools();
      else this.#tools?.element.remove();
      this.element.classList.toggle('with-tools', attributes.hasControls);
      this.#canvas.fill(attributes.hasControls);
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

  /** For the inspector. A finished script starts again. */
  run() {
    if (this.#isFinished) this.#send({ type: 'color', color: this.#settings.color });
    else if (this.#runner.state.type === 'busy') this.#runner.run();
  }

  close() {
    this.#isClosed = true;
    this.#runner.pause();
    this.game.free();
  }

  /**
   * Inputs wait for the run in progress, because starting again for each would show nothing while a
   * slow picture's colour is being dragged.
   * @param {Input} input
   */
  #send(input) {
    this.#pending.set(input.type === 'status' ? `status ${input.id}` : input.type, input);
    // Lets all that is set in one go take effect together.
    queueMicrotask(() => this.#flush());
  }

  #flush() {
    if (!this.#isFinished || this.#isClosed || this.#pending.size === 0) return;
    for (const input of this.#pending.values()) {
      try {
        this.game.input(input);
        this.#refusals.delete(input.type);
      } catch (error) {
        this.#refusals.set(input.type, asProblem(error));
        this.#refresh();
      }
    }
    this.#pending.clear();
    this.#isFinished = false;
    this.#runner.reset();
    this.#runner.run();
  }

  #afterSlice() {
    const { state } = this.#runner;
    const [request] = requestsOf(state);
    if (request?.type === 'decode')
      decode(request.bytes).then((image) => this.#isClosed || this.#runner.input(image));
    this.#isFinished = state.type !== 'busy' && !request;
    this.#host.onStep?.();
    queueMicrotask(() => this.#flush());
  }

  async #showTools() {
    const { Tools } = await this.#host.notice.fetchPart(() => import('../picture-editor/tools.js'));
    const { inspect } = this.#host;
    this.#tools ??= new Tools(this.#info, {
      image: this.#canvas,
      send: (it) => this.#send(it),
      inspect,
    });
    if (this.#attributes.hasControls) this.element.append(this.#tools.element);
    this.#refresh();
  }

  /** @param {Update} update */
  #show(update) {
    if (update.type === 'settings') {
      this.#settings = update;
      this.#problems = [];
    } else if (update.type === 'warning') {
      this.#problems.push(update);
      if (!this.#attributes.hasControls) (this.#host.warn ?? console.warn)(update.message);
    } else if (update.type === 'image') {
      this.#canvas.show(update);
      this.#shown = this.#settings.statuses.filter(({ on }) => on).map(({ id }) => id);
      this.#refresh();
    }
  }

  #refresh() {
    const { alt, hasControls } = this.#attributes;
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

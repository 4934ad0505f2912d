// One picture on show: alone, or with its controls.

import { messageOf } from '../../../../api/errors.js';
import { Runner, requestsOf } from '../../game/loop.js';
import { words } from '../../../i18n/index.js';
import { element } from '../../../ui/dom.js';
import { ImageView } from '../../windows/graphics/image.js';
import { resolveColor } from './colors.js';
import { decode } from './decode.js';
import { Fetcher } from './fetcher.js';

/** @import { Input, TriptychError, Update } from '../../../../api/index.js' */
/** @import { Problem } from '../picture-tools/script.js' */
/** @typedef {Omit<Extract<Update, { type: 'settings' }>, 'type'>} Settings */

/**
 * What the element asks for. `tools` are a visitor's, those of our own pages, or an embedded editor's.
 * @typedef {object} Attributes
 * @property {Record<string, boolean>} statuses
 * @property {string | null} [color]
 * @property {Record<string, string>} [colors]
 * @property {string | null} [alt]
 * @property {'options' | 'page' | 'editor'} [tools]
 */

/** @typedef {Pick<import('../../current-game.js').CurrentGame, 'fault'> & Partial<import('../../current-game.js').CurrentGame> & { warn?: (message: string) => void }} Host */

export class Picture {
  canvas = new ImageView();
  element = element('section', { class: 'picture' }, this.canvas.element);
  #notice;
  #host;
  #runner;
  #fetcher;
  /** The newest input for each setting that has yet to be given. @type {Map<string, Input>} */
  #pending = new Map();
  #isFinished = true;
  #isClosed = false;
  /** What shows is not what the settings give, or nothing shows. */
  #isStale = true;
  /** Called once there is nothing left to draw. @type {((value?: unknown) => void)[]} */
  #waiting = [];
  /** @type {import('../picture-tools/tools.js').Tools | undefined} */
  #tools;
  /** @type {Attributes} */
  #attributes = { statuses: {} };
  /** @type {Settings} */
  #settings;
  /** Controls would jump back if they were shown those. */
  #areSettingsOld = true;
  /** Those of the last run. @type {Problem[]} */
  #problems = [];
  /** Why the last input of each type was refused. @type {Map<string, Problem>} */
  #refusals = new Map();
  /** The settings of the picture that shows, in words. @type {string[]} */
  #shown = [];

  /**
   * @param {import('../../../../pkg/triptych.js').Game} game
   * @param {Pick<import('../../game/launcher.js').Source, 'files' | 'address'>} source
   * @param {import('../../../ui/notice.js').Notice} notice
   * @param {Host} host
   */
  constructor(game, source, notice, host) {
    this.#notice = notice;
    this.#host = host;
    this.game = game;
    this.info = game.info;
    this.source = source;
    this.#fetcher = new Fetcher(source.address ?? '', this.info.unfetched ?? []);
    this.#runner = new Runner(game, {
      show: ({ updates }) => updates.forEach(({ update }) => this.#show(update)),
      onSlice: () => this.#afterSlice(),
      fault: (error) => {
        host.fault(error);
        this.#isStale = true;
        this.#problems = [
          this.#note(asProblem(error)),
          ...this.#problems.filter(({ isError }) => !isError),
        ];
        this.#refresh();
      },
    });
    // The smallest step is enough to learn the settings, and no picture can come of it.
    const updates = game.step(1).updates.map(({ update }) => update);
    /** As the descriptor has them. @type {Settings} */
    this.defaults = this.#settings = updates.find((update) => update.type === 'settings') ?? {
      statuses: [],
    };
    game.paintWith(this.canvas);
    // Any input starts the run afresh.
    this.send({ type: 'color', color: this.defaults.color });
  }

  /** @param {Attributes} attributes */
  configure(attributes) {
    const [before, { statuses, color, colors, tools }] = [this.#attributes, attributes];
    this.#attributes = attributes;
    if (statuses !== before.statuses) {
      const defaults = new Map(this.defaults.statuses.map(({ id, on }) => [id, on]));
      for (const id of Object.keys({ ...before.statuses, ...statuses }))
        this.send({
          type: 'status',
          id,
          on: Boolean(Object.hasOwn(statuses, id) ? statuses[id] : defaults.get(id)),
        });
    }
    if (color !== before.color || colors !== before.colors) {
      const gone =
        this.defaults.colors?.filter(({ id }) => before.colors?.[id] && !colors?.[id]) ?? [];
      for (const { id } of gone) this.send({ type: 'color', id });
      // It also stands for the first named one, which its own name then overrides.
      this.send({ type: 'color', color: color || this.defaults.color });
      for (const [id, it] of Object.entries(colors ?? {}))
        this.send({ type: 'color', id, color: it });
    }
    if (tools !== before.tools) this.#showTools();
    this.#refresh();
  }

  /** Those of a script that was refused hide the last run's, whose line numbers are older. */
  get problems() {
    return [...this.#refusals.values(), ...(this.#refusals.has('script') ? [] : this.#problems)];
  }

  /** For the inspector. A finished script starts again. */
  run() {
    if (this.#isFinished)
      this.configure({ ...this.#attributes, colors: { ...this.#attributes.colors } });
    else if (this.#runner.state.type === 'busy') this.#runner.run();
  }

  /**
   * Waits for what has been set to be drawn. Gives nothing if it cannot be.
   * @param {string} [type]
   * @param {number} [quality]
   */
  async toBlob(type, quality) {
    if (!this.#isFinished || this.#pending.size > 0)
      await new Promise((it) => this.#waiting.push(it));
    return this.#isStale || this.#isClosed ? undefined : this.canvas.toBlob(type, quality);
  }

  /** Its text has changed, and gives no picture. */
  markStale() {
    this.#isStale = true;
    this.#refresh();
  }

  close() {
    this.#isClosed = true;
    this.#runner.pause();
    this.game.free();
    for (const it of this.#waiting.splice(0)) it();
  }

  /**
   * Inputs wait for the run in progress, because starting again for each would show nothing while a
   * slow picture's colour is being dragged.
   * @param {Input} input
   */
  send(input) {
    const key = `${input.type} ${'id' in input ? input.id : ''}`;
    // It goes last, since the order matters.
    this.#pending.delete(key);
    this.#pending.set(key, input);
    this.#areSettingsOld = true;
    // Lets all that is set in one go take effect together.
    queueMicrotask(() => this.#flush());
  }

  #flush() {
    if (!this.#isFinished || this.#isClosed) return;
    if (this.#pending.size === 0) return this.#waiting.splice(0).forEach((it) => it());
    const [inputs, told] = [[...this.#pending.values()], new Map(this.#refusals)];
    this.#pending.clear();
    for (const { type } of inputs) this.#refusals.delete(type);
    for (const input of inputs) {
      try {
        this.game.input(
          input.type === 'color'
            ? { ...input, color: resolveColor(input.color, this.canvas.element) }
            : input,
        );
      } catch (error) {
        const problem = asProblem(error);
        this.#refusals.set(input.type, problem);
        if (input.type === 'script' || problem.message === told.get(input.type)?.message) continue;
        this.#note(problem);
        this.#host.refuse?.(error);
      }
    }
    this.#refresh();
    this.#isFinished = false;
    this.#runner.reset();
    this.#runner.run();
  }

  #afterSlice() {
    const { state } = this.#runner;
    const answers = requestsOf(state).map((it) =>
      it.type === 'decode'
        ? decode(it.bytes)
        : this.#fetcher.get(/** @type {{ name: string }} */ (it).name),
    );
    answers[0]?.then((input) => this.#isClosed || this.#runner.input(input));
    this.#isFinished = state.type !== 'busy' && answers.length === 0;
    this.#host.inspector?.update();
    queueMicrotask(() => this.#flush());
  }

  async #showTools() {
    const kind = this.#attributes.tools;
    this.#tools?.element.remove();
    this.#tools = undefined;
    this.element.classList.toggle('with-tools', kind === 'page' || kind === 'editor');
    this.canvas.fill(kind === 'page' || kind === 'editor');
    if (!kind) return;
    const { Tools } = await this.#notice.fetchPart(() => import('../picture-tools/tools.js'));
    if (kind !== this.#attributes.tools || this.#tools) return;
    this.#tools = new Tools(kind, this, this.#host);
    this.element.append(this.#tools.element);
    this.#refresh();
  }

  /** @param {Update} update */
  #show(update) {
    if (update.type === 'settings') {
      this.#settings = update;
      this.#problems = [];
      this.#areSettingsOld = this.#pending.size > 0;
    } else if (update.type === 'warning') {
      this.#problems.push(this.#note(update));
    } else if (update.type === 'image') {
      const { statuses, choices = [] } = this.#settings;
      this.#shown = [
        ...choices.map(({ label, value, values }) => `${label} ${new Map(values).get(value)}`),
        ...statuses.filter(({ on }) => on).map(({ id, label }) => label ?? id),
      ];
      this.#isStale = false;
      this.#refresh();
      this.#host.drawn?.();
      this.#fetcher.fetchRest(() => !this.#isClosed);
    }
  }

  /** Where no author is looking, it goes to the console. @param {Problem} problem */
  #note(problem) {
    const isShown = this.element.classList.contains('with-tools');
    if (!isShown)
      (this.#host.warn ?? (problem.isError ? console.error : console.warn))(problem.message);
    return problem;
  }

  #refresh() {
    const title = this.info.title || words.picture;
    this.canvas.describe(
      this.#attributes.alt ?? (this.#shown.length ? `${title}: ${this.#shown.join(', ')}` : title),
    );
    if (!this.#areSettingsOld) this.#tools?.controls.show(this.#settings);
    this.#tools?.show(this.problems, this.#isStale || this.#refusals.has('script'));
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

// One picture on show: alone, or with its controls.

import { codeOf, messageOf } from '../../../../api/errors.js';
import { unlessAborted } from '../../../lifetime.js';
import { GameLoop } from '../../game/loop.js';
import { requestsOf } from '../../requests.js';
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

/** @typedef {(change: (settings: import('../../picture-settings.js').PictureSettings) => void) => void} Choose */

/**
 * What a picture needs of the player or the story that shows it.
 * @typedef {object} Owner
 * @property {AbortSignal} signal
 * @property {import('../context.js').BasicContext['fetchPart']} fetchPart
 * @property {(error: unknown) => void} fault
 * @property {(message: string) => void} [warn] By default, a warning goes to the console.
 * @property {(error: unknown) => void} [refused] The machine has refused a setting.
 * @property {() => void} [drawn]
 * @property {import('../../game/loop.js').Listener['rest']} [rest]
 * @property {Choose} [choose] A visitor has used a control.
 * @property {() => void} [wentBack] A choice has been taken back, since its image did not come.
 * @property {() => void} [inspect]
 */

/** Whether a run is over. @param {import('../../../../pkg/triptych.js').State} state */
const isFinished = (state) => state.type !== 'busy' && requestsOf(state).length === 0;

export class Picture {
  canvas = new ImageView();
  element = element('section', { class: 'picture' }, this.canvas.element);
  #owner;
  #loop;
  #fetcher;
  /** The newest input for each setting that has yet to be given. @type {Map<string, Input>} */
  #pending = new Map();
  /** What shows is not what the settings give, or nothing shows. */
  #isStale = true;
  /** @type {import('../picture-tools/tools.js').Tools | undefined} */
  #tools;
  /** @type {Attributes} */
  #attributes = { statuses: {} };
  /** @type {Settings} */
  #settings;
  /** Newer settings are on their way, and the controls would jump back if they were shown these. */
  #areSettingsOld = true;
  /** The problems of the last run. @type {Problem[]} */
  #problems = [];
  /** Why the last input of each type was refused. @type {Map<string, Problem>} */
  #refusals = new Map();
  /** The settings of the picture that shows, in words. @type {string[]} */
  #shown = [];
  /** The statuses that gave the last picture. @type {Attributes['statuses'] | undefined} */
  #drawnWith;

  /**
   * @param {import('../../../../pkg/triptych.js').Game} game
   * @param {Pick<import('../context.js').Source, 'files' | 'address'>} source
   * @param {Owner} owner
   */
  constructor(game, source, owner) {
    this.#owner = owner;
    this.game = game;
    this.info = game.info;
    this.source = source;
    this.#fetcher = new Fetcher(source.address ?? '', this.info.unfetched ?? []);
    /** The settings as the descriptor has them. @type {Settings} */
    this.defaults = this.#settings = defaultsOf(game);
    game.paintWith(this.canvas);
    this.#loop = new GameLoop(game, owner.signal, {
      draw: (output) => this.#draw(output),
      rest: (rest) => owner.rest?.(rest),
      fault: (error) => {
        owner.fault(error);
        this.#isStale = true;
        const warnings = this.#problems.filter(({ isError }) => !isError);
        this.#problems = [this.#note(asProblem(error)), ...warnings];
        this.#refresh();
        if (codeOf(error) === 'missing-files') this.#goBack();
      },
    });
    // Any input starts the run afresh, with all that the owner is about to set.
    this.#loop.add({ run: () => this.#giveInputs() });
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
      // The unnamed colour also stands for the first named one, which its own name then overrides.
      this.send({ type: 'color', color: color || this.defaults.color });
      for (const [id, it] of Object.entries(colors ?? {}))
        this.send({ type: 'color', id, color: it });
    }
    if (tools !== before.tools) this.#showTools();
    this.#refresh();
  }

  /** The problems of a script that was refused hide the last run's, whose line numbers are older. */
  get problems() {
    return [...this.#refusals.values(), ...(this.#refusals.has('script') ? [] : this.#problems)];
  }

  /**
   * Runs on for the inspector. A finished script starts again, unless the inspector is being
   * closed.
   * @param {boolean} isStepping
   */
  proceed(isStepping, isLeaving = false) {
    if (!isLeaving && isFinished(this.game.state()))
      this.configure({ ...this.#attributes, colors: { ...this.#attributes.colors } });
    this.#loop.add({ run: () => this.game.unpause(isStepping) });
  }

  /**
   * Waits for what has been set to be drawn. Gives nothing if it cannot be.
   * @param {string} [type]
   * @param {number} [quality]
   */
  async toBlob(type, quality) {
    const drawn = this.#loop.add({
      when: (state) => (isFinished(state) && this.#pending.size === 0 ? 'now' : 'later'),
      run: () => !this.#isStale,
    });
    const isFresh = await unlessAborted(this.#owner.signal, drawn).catch(() => false);
    return isFresh ? this.canvas.toBlob(type, quality) : undefined;
  }

  /** The picture's text has changed, and gives no picture. */
  markStale() {
    this.#isStale = true;
    this.#refresh();
  }

  /**
   * Inputs wait for the run in progress, because starting again for each would show nothing while a
   * slow picture's colour is being dragged.
   * @param {Input} input
   */
  send(input) {
    const key = `${input.type} ${'id' in input ? input.id : ''}`;
    if (this.#pending.size === 0)
      this.#loop.add({
        when: (state) => (this.#pending.size === 0 ? 'never' : isFinished(state) ? 'now' : 'later'),
        run: () => this.#giveInputs(),
      });
    // The newest input goes last, since the order matters.
    this.#pending.delete(key);
    this.#pending.set(key, input);
    this.#areSettingsOld = true;
  }

  /** The controls, and a form around them, must not have a choice that the picture does not show. */
  #goBack() {
    const statuses = this.#drawnWith;
    if (!statuses || statuses === this.#attributes.statuses || this.#pending.size > 0) return;
    this.#owner.choose?.((it) => (it.statuses = statuses));
    this.#owner.wentBack?.();
  }

  /** All that has been set since the last run takes effect together. */
  #giveInputs() {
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
        // What is refused leaves the default, which is also what the element reads back.
        if (input.type === 'color' && this.defaults.colors?.some(({ id }) => id === input.id))
          this.game.input({ type: 'color', id: input.id });
        if (input.type === 'script' || problem.message === told.get(input.type)?.message) continue;
        this.#note(problem);
        this.#owner.refused?.(error);
      }
    }
    this.#refresh();
  }

  /** @param {import('../../../../pkg/triptych.js').Output} output */
  async #draw({ updates, state }) {
    for (const { update } of updates) this.#show(update);
    const wanted = requestsOf(state).map((it) =>
      it.type === 'decode'
        ? decode(it.bytes)
        : it.type === 'restore' && this.#fetcher.get(it.name ?? ''),
    );
    // The machine takes one file at a time, and the others are fetched meanwhile.
    const input = await wanted[0];
    if (input) this.#loop.add({ run: () => this.game.input(input) });
  }

  async #showTools() {
    const kind = this.#attributes.tools;
    this.#tools?.element.remove();
    this.#tools = undefined;
    this.element.classList.toggle('with-tools', kind === 'page' || kind === 'editor');
    this.canvas.fill(kind === 'page' || kind === 'editor');
    if (!kind) return;
    const { Tools } = await this.#owner.fetchPart(() => import('../picture-tools/tools.js'));
    if (kind !== this.#attributes.tools || this.#tools) return;
    this.#tools = new Tools(kind, this, this.#owner);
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
      if (this.#pending.size === 0) this.#drawnWith = this.#attributes.statuses;
      this.#refresh();
      this.#owner.drawn?.();
      this.#fetcher.fetchRest(this.#owner.signal);
    }
  }

  /** Where no author is looking, a problem goes to the console. @param {Problem} problem */
  #note(problem) {
    const isShown = this.element.classList.contains('with-tools');
    if (!isShown)
      (this.#owner.warn ?? (problem.isError ? console.error : console.warn))(problem.message);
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
 * The smallest step is enough to learn the settings, and no picture can come of it.
 * @param {import('../../../../pkg/triptych.js').Game} game Before its loop has started.
 * @returns {Settings}
 */
function defaultsOf(game) {
  const updates = game.step(1).updates.map(({ update }) => update);
  return updates.find((update) => update.type === 'settings') ?? { statuses: [] };
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
function asProblem(error) {
  const { line, column } = /** @type {TriptychError} */ (error);
  return { message: messageOf(error), line, column, isError: true };
}

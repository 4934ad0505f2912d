// What the editor does for a picture.

import { engine } from '../../api/engine.js';
import { messageOf } from '../../api/errors.js';
import { words } from '../i18n/editor.js';
import { element, scrollable } from '../ui/dom.js';
import { publish } from '../publish.js';
import { showDialog } from '../ui/dialog.js';
import { cribSheet } from './crib.js';
import { plainName } from './draft.js';
import { starter } from './starters.js';

/** @import { TriptychError } from '../../api/index.js' */
/** @import { Problem } from './text.js' */

/** The end of a descriptor whose last key is its layers. */
const AFTER_LAYERS = /(?<="layers"[^]*\})(?=\s*\]\s*\}\s*$)/;

export class Picture {
  controls = 'options inspector';
  #editor;
  #script = element('pre');
  /** The problems that were found without running it. @type {Problem[]} */
  #problems = [];
  /** @type {string[]} */
  #missing = [];

  /** @param {import('./editor.js').Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const listing = scrollable('crib', words.picture.script);
    listing.append(element('p', {}, words.picture.runs), this.#script);
    /** @type {import('./editor.js').Subject['panes']} */
    this.panes = [
      [words.picture.script, listing],
      [words.help, cribSheet('picture')],
    ];
    for (const type of ['draw', 'error'])
      editor.player.addEventListener(type, () => this.#afterRun());
  }

  async check() {
    const { draft, launcher } = this.#editor;
    const { load } = await launcher.frame.notice.fetchPart(() => engine('picture'));
    this.#missing = [];
    try {
      const game = load(draft.allFiles(), {}, 'picture');
      const { title, script = '', warnings = [] } = game.info;
      game.free();
      this.#script.textContent = script;
      return {
        title,
        problems: (this.#problems = warnings.map((message) => this.#placed({ message }))),
      };
    } catch (error) {
      const { line, column, missing = [] } = /** @type {TriptychError} */ (error);
      this.#missing = missing;
      launcher.picture?.markStale();
      return {
        problems: (this.#problems = [
          this.#placed({ message: messageOf(error), line, column, isError: true }),
        ]),
      };
    }
  }

  /**
   * A descriptor's mistake has no line, but quotes or names what is at fault.
   * @param {Problem} problem
   */
  #placed(problem) {
    const { name, text } = this.#editor.draft;
    const [about, ...quoted] = problem.message.match(/(?<=“)[^”]+/g) ?? [];
    if (problem.line) return about === name ? problem : { ...problem, line: undefined };
    const lines = text.split('\n');
    const word =
      [...quoted, about ?? '', ...this.#missing].find(
        (it) => it && it !== name && text.includes(it),
      ) ?? '\n';
    const at = lines.findIndex((it) => it.includes(word));
    return at < 0
      ? problem
      : { ...problem, line: at + 1, column: lines[at].indexOf(word) + 1, length: word.length };
  }

  #afterRun() {
    const { draft, launcher } = this.#editor;
    if (!launcher.picture || this.#problems.some((it) => it.isError)) return;
    const isInSight = draft.text === launcher.picture.info.script?.replace(/\r\n?/g, '\n');
    const problems = launcher.picture.problems.map((it) =>
      isInSight ? it : { ...it, line: undefined },
    );
    this.#editor.report([...this.#problems, ...problems]);
  }

  /**
   * Layers that are dropped on the sample are the author's own picture, unless the text asks for them.
   * @param {import('../sources.js').Files} images
   */
  isAnotherWork(images) {
    const { draft, module } = this.#editor;
    const [, ...sample] = module.forEditing(starter('picture')).files;
    const isStillThere = (/** @type {typeof sample[0]} */ { name, bytes }) =>
      draft.files.some((it) => it.name === name && it.bytes.byteLength === bytes.length);
    const missing = this.#missing.map(plainName);
    return sample.every(isStillThere) && !images.some((it) => missing.includes(plainName(it.name)));
  }

  /**
   * An image that nothing names yet becomes the top layer.
   * @param {import('../sources.js').Files[0]} image
   */
  async addImage({ name: path, bytes }) {
    const { draft, text } = this.#editor;
    const namesake = draft.files.find((it) => plainName(it.name) === plainName(path));
    const name = path.replace(/.*\//, '');
    draft.addFile({ name: namesake?.name ?? draft.name.replace(/[^/]*$/, '') + name, bytes });
    if (
      namesake ||
      this.#missing.some((it) => plainName(it) === plainName(path)) ||
      !AFTER_LAYERS.test(text.value)
    )
      return;
    text.replace(
      text.value.replace(AFTER_LAYERS, () => `,\n    { "image": ${JSON.stringify(name)} }`),
    );
  }

  async share() {
    if (!(await this.#editor.refresh()))
      return void showDialog(words.picture.share, words.close, element('p', {}, words.hasMistakes));
    this.#editor.tabs.show(1);
    await publish(this.#editor.launcher);
  }
}

// What the editor does for an adventure.

import { words } from '../i18n/editor.js';
import { fill } from '../i18n/index.js';
import { resultsView } from '../player/features/classroom/results.js';
import { classOf } from '../store/readings.js';
import { element } from '../ui/dom.js';
import { cribSheet } from './crib.js';
import { Findings } from './findings.js';
import { keywordIn, translate } from './mistakes.js';
import { preparePhoto } from './photos.js';
import { showSharing } from './share.js';

/** @import { Mistake } from './mistakes.js' */

/**
 * A review of a source, as `crates/rooms/src/author/` makes it.
 * @typedef {object} Review
 * @property {string} [title]
 * @property {Mistake[]} mistakes
 * @property {Mistake[]} warnings
 * @property {string[]} pictures
 * @property {string[]} descriptions
 * @property {[name: string, title: string][]} rooms
 * @property {boolean} classroom
 */

/** A picture is recognised by its first bytes. */
const START = 64;
const PLACE = /^\s*(room|screen|lieu|pi[eè]ce|salle|[eé]cran)\s/i;
const TITLE = /^\s*(adventure|aventure)\s*:/i;
/** A line that shows a picture. The group is its file's name. */
const PICTURE = /^[^>#]*\b(?:picture|image)\b[^:>]*:\s*(?:[^"“”«»]*\/)?([^"“”«»]*)/i;

export class Adventure {
  controls = 'undo restart settings';
  /** What the last check found. @type {Review | undefined} */
  review;
  #editor;
  #findings;
  #results = element('div', { class: 'class' });
  #whileResultsShow = new AbortController();

  /** @param {import('./editor.js').Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.checker = new editor.module.Checker();
    this.#findings = new Findings(this.checker, (line) => editor.showLine({ line }));
    /** @type {import('./editor.js').Subject['panes']} */
    this.panes = [
      [words.check, this.#findings.element, () => this.#findings.update()],
      [words.results, this.#results, () => this.#showResults()],
      [words.help, cribSheet('adventure')],
    ];
  }

  get identity() {
    const { module, draft } = this.#editor;
    return module.identityIn(draft.source.normalize()) ?? undefined;
  }

  async check() {
    const [source, ...others] = this.#editor.draft.allFiles();
    /** @type {Review} */
    const { title, mistakes, warnings, pictures } = (this.review = this.checker.check([
      source,
      ...others.map(({ name, bytes }) => ({ name, bytes: bytes.slice(0, START) })),
    ]));
    this.#findings.update(mistakes.length > 0);
    const problems = [
      ...mistakes.map((it) => this.#problem(it, true)),
      ...warnings.map((it) => this.#problem(it, false)),
    ];
    return mistakes.length > 0 ? { problems } : { title: title ?? '', problems, used: pictures };
  }

  #showResults() {
    this.#whileResultsShow.abort();
    const { signal } = (this.#whileResultsShow = new AbortController());
    const own = classOf({ title: this.#editor.draft.title, identity: this.identity });
    this.#results.replaceChildren(resultsView(own, signal));
  }

  /**
   * @param {Mistake} mistake
   * @param {boolean} isError
   */
  #problem({ place, length, sentence, fix }, isError) {
    const { text } = this.#editor;
    const checked = text.value;
    const message = `${translate(sentence, checked).replace(/^\p{Ll}/u, (it) => it.toUpperCase())}.`;
    const problem = { ...place, length, message, isError };
    /** @type {(label: string, mend: () => void) => import('./text.js').Problem} */
    const withFix = (label, mend) => {
      // After more typing the place is another.
      const apply = () => (text.value === checked && mend(), void this.#editor.refresh());
      return { ...problem, fix: { label, apply } };
    };
    const { replace, declare, makeText } = fix ?? {};
    if (replace)
      return withFix(fill(words.replaceBy, { text: replace }), () =>
        text.replace(replace, problem),
      );
    if (makeText) return withFix(words.makeText, () => text.insertAt('> ', makeText));
    if (!declare) return problem;
    const line = `${keywordIn(checked, declare[0])}${/^:/.test(declare[1]) ? '' : ' '}${declare[1]}`;
    const after = checked.split('\n').findIndex((it) => TITLE.test(it)) + 1;
    return withFix(fill(words.addLine, { text: line }), () => text.addLine(line, after));
  }

  /**
   * Unless the text names it already, it goes into the room that the cursor is in.
   * @param {import('../sources.js').Files[0]} image
   */
  async addImage(image) {
    const { draft, text } = this.#editor;
    const folder = draft.name.replace(/[^/]*$/, '');
    const given = image.name.replace(/.*\//, '');
    const isTaken = (/** @type {string} */ name) =>
      draft.files.some((it) => it.name.toLowerCase() === `${folder}${name}`.toLowerCase());
    const { bytes, extension } = await preparePhoto(image);
    const lines = text.value.split('\n');
    const named = lines.map((it) => it.match(PICTURE)?.[1].trim().normalize().toLowerCase());
    if (given && !isTaken(given) && named.includes(given.toLowerCase()))
      return draft.addFile({ name: folder + given, bytes });
    const stem =
      given
        .replace(/\.\w+$/, '')
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('-') ?? 'photo';
    let name = `${stem}.${extension}`;
    for (let number = 2; isTaken(name); number++) name = `${stem}-${number}.${extension}`;
    draft.addFile({ name: folder + name, bytes });

    let after =
      lines.slice(0, text.line).findLastIndex((it) => PLACE.test(it)) + 1 ||
      lines.findIndex((it) => PLACE.test(it)) + 1 ||
      lines.length;
    // The line follows the pictures that the room opens with, and any `else` of theirs.
    while (named[after] || /^\s*(else|sinon)\b/i.test(lines[after] ?? '')) after++;
    const start = `  ${keywordIn(text.value, 'picture')}: ${name} "`;
    text.addLine(`${start}${words.describe}"`, after);
    this.#editor.showLine({
      line: after + 1,
      column: [...start].length + 1,
      length: words.describe.length,
    });
  }

  share() {
    showSharing(this.#editor, this);
  }
}

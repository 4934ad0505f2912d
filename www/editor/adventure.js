// What the editor does for an adventure.

import { words } from '../i18n/editor.js';
import { fill } from '../i18n/index.js';
import { cribSheet } from './crib.js';
import { Findings } from './findings.js';
import { keywordIn, translate } from './mistakes.js';
import { preparePhoto } from './photos.js';
import { showSharing } from './share.js';

/** @import { Mistake } from './mistakes.js' */

/** A picture is recognised by its first bytes. */
const START = 64;
const PLACE = /^\s*(room|screen|lieu|pi[eè]ce|salle|[eé]cran)\s/i;
const TITLE = /^\s*(adventure|aventure)\s*:/i;

export class Adventure {
  controls = 'undo restart settings';
  #editor;
  #checker;
  #findings;

  /** @param {import('./editor.js').Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#checker = new editor.module.Checker();
    this.#findings = new Findings(this.#checker, (line) => editor.showLine({ line }));
    /** @type {import('./editor.js').Subject['panes']} */
    this.panes = [
      [words.check, this.#findings.element, () => this.#findings.update()],
      [words.help, cribSheet('adventure')],
    ];
  }

  async check() {
    const [source, ...others] = this.#editor.draft.allFiles();
    /** @type {{ title?: string, mistakes: Mistake[], warnings: Mistake[], pictures: string[] }} */
    const { title, mistakes, warnings, pictures } = this.#checker.check([
      source,
      ...others.map(({ name, bytes }) => ({ name, bytes: bytes.slice(0, START) })),
    ]);
    this.#findings.update(mistakes.length > 0);
    const problems = [
      ...mistakes.map((it) => this.#problem(it, true)),
      ...warnings.map((it) => this.#problem(it, false)),
    ];
    return mistakes.length > 0 ? { problems } : { title: title ?? '', problems, used: pictures };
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
    if (!fix) return problem;
    const insert =
      fix.replace ??
      `${keywordIn(checked, fix.declare[0])}${/^:/.test(fix.declare[1]) ? '' : ' '}${fix.declare[1]}`;
    const apply = () => {
      // After more typing the place is another.
      if (text.value === checked && fix.replace) text.replace(insert, problem);
      else if (text.value === checked)
        text.addLine(insert, checked.split('\n').findIndex((it) => TITLE.test(it)) + 1);
      this.#editor.refresh();
    };
    return {
      ...problem,
      fix: { label: fill(fix.replace ? words.replaceBy : words.addLine, { text: insert }), apply },
    };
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
    if (given && !isTaken(given) && text.value.toLowerCase().includes(given.toLowerCase()))
      return draft.addFile({ name: folder + given, bytes });
    const stem =
      given
        .normalize()
        .replace(/\.\w+$/, '')
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('-') ?? 'photo';
    let name = `${stem}.${extension}`;
    for (let number = 2; isTaken(name); number++) name = `${stem}-${number}.${extension}`;
    draft.addFile({ name: folder + name, bytes });

    const lines = text.value.split('\n');
    const after =
      lines.slice(0, text.line).findLastIndex((it) => PLACE.test(it)) + 1 ||
      lines.findIndex((it) => PLACE.test(it)) + 1 ||
      lines.length;
    const start = `  ${keywordIn(text.value, 'picture')}: ${name} "`;
    text.addLine(`${start}${words.describe}"`, after);
    this.#editor.showLine({
      line: after + 1,
      column: [...start].length + 1,
      length: words.describe.length,
    });
  }

  share() {
    showSharing(this.#editor);
  }
}

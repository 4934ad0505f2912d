// The text field, which is CodeMirror.

import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  undo,
} from '@codemirror/commands';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import {
  EditorView,
  drawSelection,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { words } from '../i18n/editor.js';
import { element } from '../ui/dom.js';
import { highlighting } from './highlighting.js';
import styles from './text.css';

/**
 * Lines and columns count from 1, in characters. With no length it runs to the end of its line.
 * @typedef {{ line?: number, column?: number, length?: number }} Place
 * @typedef {Place & { message: string, isError?: boolean, fix?: { label: string, apply(): void } }} Problem
 */

export class Text {
  element = element('div', { class: 'text' });
  #view;
  #extensions;

  /**
   * @param {string} doc
   * @param {import('../store/drafts.js').DraftKind} kind
   * @param {(text: string) => void} onEdit
   */
  constructor(doc, kind, onEdit) {
    // In a shadow root CodeMirror's styles need no `<style>`, which a content security policy may forbid.
    const root = this.element.attachShadow({ mode: 'open' });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    this.#extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      drawSelection(),
      highlightSpecialChars(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      highlighting(kind),
      EditorView.lineWrapping,
      EditorView.editorAttributes.of({ class: kind }),
      EditorView.contentAttributes.of({
        'aria-label': words.text,
        tabindex: '0',
        spellcheck: String(kind === 'adventure'),
      }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(this.value)),
    ];
    this.#view = new EditorView({ doc, extensions: this.#extensions, parent: root, root });
  }

  get value() {
    return this.#view.state.doc.toString();
  }

  /** The number of the cursor's line. */
  get line() {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head).number;
  }

  undo = () => undo(this.#view);
  redo = () => redo(this.#view);

  /** Starts afresh with another file's text. @param {string} doc */
  reset(doc) {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  /**
   * The change can be undone.
   * @param {string} insert
   * @param {Place} [place] By default, all.
   */
  replace(insert, place) {
    const range = place ? this.#rangeOf(place) : { from: 0, to: this.#view.state.doc.length };
    this.#view.dispatch({ changes: { ...range, insert }, annotations: isolateHistory.of('full') });
  }

  /**
   * Inserts text as one change, which can be undone.
   * @param {string} insert
   * @param {Place[]} places
   */
  insertAt(insert, places) {
    const changes = places.map((it) => ({ from: this.#rangeOf(it).from, insert }));
    this.#view.dispatch({ changes, annotations: isolateHistory.of('full') });
  }

  /**
   * @param {string} text
   * @param {number} after A line's number, or 0.
   */
  addLine(text, after) {
    const changes = after
      ? { from: this.#view.state.doc.line(after).to, insert: `\n${text}` }
      : { from: 0, insert: `${text}\n` };
    this.#view.dispatch({ changes, annotations: isolateHistory.of('full') });
  }

  /** @param {Place} place */
  select(place) {
    const { from: anchor, to: head } = this.#rangeOf(place);
    this.#view.dispatch({
      selection: { anchor, head },
      effects: EditorView.scrollIntoView(anchor, { y: 'center' }),
    });
    this.#view.focus();
  }

  /** @param {Problem[]} problems */
  mark(problems) {
    const marks = problems
      .filter(({ line }) => line)
      .map((it) => ({
        ...this.#rangeOf(it),
        message: it.message,
        severity: /** @type {'error' | 'warning'} */ (it.isError ? 'error' : 'warning'),
      }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  /** @param {Place} place */
  #rangeOf({ line = 1, column = 1, length = 0 }) {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const offset = (/** @type {number} */ count) =>
      from + [...text].slice(0, count).join('').length;
    return { from: offset(column - 1), to: offset(length ? column - 1 + length : Infinity) };
  }
}

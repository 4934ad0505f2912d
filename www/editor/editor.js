// The editor's page: a draft's text beside what it makes. A `Subject` has what is particular to
// adventures or to pictures.

import { messageOf } from '../../api/errors.js';
import { words } from '../i18n/editor.js';
import { fill } from '../i18n/index.js';
import { readOrigin } from '../sources.js';
import { handOver } from '../store/drafts.js';
import { button, element, filePicker } from '../ui/dom.js';
import { Adventure } from './adventure.js';
import { downloadDraft } from './draft.js';
import { FileStrip } from './file-strip.js';
import { Picture } from './picture.js';
import { Problems } from './problems.js';
import { Tabs } from './tabs.js';
import { Text } from './text.js';

/** @import { Files } from '../sources.js' */
/** @import { Problem } from './text.js' */

/**
 * @typedef {object} Subject
 * @property {string} controls The player's attribute.
 * @property {[name: string, pane: HTMLElement, onShow?: () => void][]} panes The panes after the text and the player.
 * @property {() => Promise<{ title?: string, problems: Problem[], used?: string[] }>} check
 * @property {(image: Files[0]) => Promise<void>} addImage
 * @property {() => void} share
 */

/** Typing has paused after so long. */
const PAUSE_MS = 300;
const SUBJECTS = { adventure: Adventure, picture: Picture };

export class Editor {
  #heading = element('h1');
  #state = element('span', { class: 'state' });
  #alert = element('p', { class: 'warning', role: 'alert' });
  #timer = 0;
  /** The files that the text names, if that is known. @type {string[] | undefined} */
  used;

  /**
   * @param {import('./draft.js').Draft} draft
   * @param {import('./module.js').Module} module
   * @param {import('../player/element.js').TriptychPlayer} player
   * @param {import('../player/game/launcher.js').Launcher} launcher
   */
  constructor(draft, module, player, launcher) {
    this.draft = draft;
    this.module = module;
    this.player = player;
    this.launcher = launcher;
    this.text = new Text(draft.text, draft.kind, (text) => this.#edit(text));
    this.problems = new Problems((it) => this.showLine(it));
    this.strip = new FileStrip(draft, () => this.refresh());
    /** @type {Subject} */
    this.subject = new SUBJECTS[draft.kind](this);
    const own = words[draft.kind];
    player.setAttribute('controls', this.subject.controls);
    const picker = filePicker((files) => this.#take(files));
    Object.assign(picker, { multiple: true, accept: 'image/jpeg,image/png,image/webp' });
    const tools = element(
      'div',
      { class: 'tools' },
      button(own.addImage, () => picker.click()),
      picker,
      this.strip.element,
    );
    const sheet = element('div', {}, this.text.element, this.problems.element, tools);
    this.tabs = new Tabs([
      [words.text, sheet],
      [own.result, element('div', {}, player)],
      ...this.subject.panes,
    ]);
    const save = () => downloadDraft(draft, this.used);
    const bar = element(
      'header',
      { id: 'bar' },
      element('a', { href: 'index.html' }, '← Triptych'),
      this.#heading,
      this.#state,
      button(words.download, save),
      button(own.share, () => this.subject.share(), 'primary'),
    );
    document.body.replaceChildren(bar, element('main', {}, this.#alert, this.tabs.element));
    draft.onState = (state) => {
      this.#state.textContent = words.states[state];
      if (state !== 'saved') this.say(words.warnings[state]);
      else if (this.#alert.textContent === words.warnings.unsaved) this.say('');
    };
    this.#listen();
  }

  #listen() {
    addEventListener(
      'dragover',
      (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
    );
    // Before CodeMirror, which would put a file's bytes in the text.
    const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
      // A word processor also copies its text as a picture.
      if (!data?.files.length || (event.type === 'paste' && data.types.includes('text/rtf')))
        return;
      event.preventDefault();
      event.stopPropagation();
      this.#take(data);
    };
    addEventListener('drop', (event) => take(event, event.dataTransfer), true);
    addEventListener('paste', (event) => take(event, event.clipboardData), true);
    addEventListener('beforeunload', (event) => this.draft.isSaved || event.preventDefault());
    addEventListener('hashchange', () => location.reload());
  }

  /** @param {string} message */
  say(message) {
    this.#alert.textContent = message;
  }

  /** @param {{ line?: number, column?: number, length?: number }} place */
  showLine(place) {
    this.tabs.show(0);
    this.text.select(place);
  }

  /** @param {string} text */
  #edit(text) {
    this.draft.change({ text });
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.refresh(), PAUSE_MS);
  }

  /** Checks the draft and plays it. Says whether it could be played. */
  async refresh() {
    clearTimeout(this.#timer);
    const { draft, player, launcher } = this;
    if (this.text.value !== draft.text) this.text.reset(draft.text);
    const { title, problems, used } = await this.subject.check();
    if (title !== undefined) draft.retitle(title);
    this.used = used;
    this.#heading.textContent = draft.title || words.untitled;
    document.title = `${this.#heading.textContent} – Triptych`;
    this.strip.draw();
    this.report(problems);
    if (problems.some((it) => it.isError)) {
      launcher.frame.notice.insist(words.hasMistakes, [
        { label: words.showMistake, action: () => this.showLine(problems[0]) },
      ]);
      return false;
    }
    const files = draft
      .allFiles(used)
      .map(({ name, bytes }) => new File([/** @type {BlobPart} */ (bytes)], name));
    return player.load(files);
  }

  /** @param {Problem[]} problems */
  report(problems) {
    this.text.mark(problems);
    this.problems.show(problems);
  }

  /**
   * Images join the draft. A text replaces its namesake, and anything else becomes another draft.
   * @param {DataTransfer | File[]} origin
   */
  async #take(origin) {
    this.say('');
    try {
      const files = await readOrigin(origin);
      const isImage = (/** @type {Files[0]} */ it) =>
        this.module.isImage(new Uint8Array(it.bytes.slice(0, 16)));
      if (files.every(isImage)) for (const image of files) await this.subject.addImage(image);
      else if (files.length === 1 && /\.(heic|heif|gif|bmp|tiff?|avif|svg)$/i.test(files[0].name))
        this.say(fill(words.notAnImage, files[0]));
      else await this.#open(files);
    } catch (error) {
      this.say(messageOf(error));
    }
    this.refresh();
  }

  /** @param {Files} dropped */
  async #open(dropped) {
    const {
      kind,
      files: [main, ...others],
    } = this.module.forEditing(dropped);
    if (
      kind === this.draft.kind &&
      dropped.length === 1 &&
      others.length === 0 &&
      main.name === this.draft.name
    )
      return this.text.replace(new TextDecoder().decode(main.bytes));
    await handOver([main, ...others]);
    if (location.hash === '#open') location.reload();
    else location.hash = 'open';
  }
}

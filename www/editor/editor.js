// The editor's page: a draft's text beside what it makes. A `Subject` has what is particular to
// adventures or to pictures.

import { words } from '../i18n/editor.js';
import { button, element, filePicker, keepFocus } from '../ui/dom.js';
import { iconButton } from '../ui/icons.js';
import { Adventure } from './adventure.js';
import { downloadDraft, textOf } from './draft.js';
import { FileStrip } from './file-strip.js';
import { listenForFiles, takeFiles } from './intake.js';
import { Picture } from './picture.js';
import { Problems } from './problems.js';
import { Tabs } from './tabs.js';
import { Text } from './text.js';
import { showVersions } from './versions.js';

/** @import { Files } from '../sources.js' */
/** @import { Problem } from './text.js' */

/**
 * @typedef {object} Subject
 * @property {string} controls The player's attribute.
 * @property {[name: string, pane: HTMLElement, onShow?: () => void][]} panes The panes after the text and the player.
 * @property {() => Promise<{ title?: string, problems: Problem[], used?: string[] }>} check
 * @property {(image: Files[0]) => Promise<void>} addImage
 * @property {(images: Files) => boolean} [isAnotherWork] Dropped images are to be a draft of their own.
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
    const picker = filePicker((files) => takeFiles(this, files));
    Object.assign(picker, { multiple: true, accept: 'image/jpeg,image/png,image/webp' });
    const steps = /** @type {const} */ (['undo', 'redo']).map((it) =>
      Object.assign(iconButton(it, words[it], this.text[it]), { onmousedown: keepFocus }),
    );
    const tools = element(
      'div',
      { class: 'tools' },
      ...steps,
      button(own.addImage, () => picker.click()),
      button(words.versions, () => this.#showVersions()),
      picker,
      this.strip.element,
    );
    const sheet = element('div', {}, this.text.element, this.problems.element, tools);
    this.tabs = new Tabs([
      [words.text, sheet],
      [own.result, element('div', {}, player)],
      ...this.subject.panes,
    ]);
    const save = () => downloadDraft(draft, module, this.used);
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
    listenForFiles(this);
    addEventListener('beforeunload', (event) => this.draft.isSaved || event.preventDefault());
    addEventListener('hashchange', () => location.reload());
    if (draft.origin !== 'dropped' && draft.origin !== 'copy') return;
    this.say(words.anotherDraft);
    draft.keep();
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

  async #showVersions() {
    const { draft, module, text } = this;
    const seen = (/** @type {Files[0]} */ file) => module.splitIdentity(textOf(file), '', false)[0];
    const restore = (/** @type {Files} */ files) => {
      draft.keepVersion();
      for (const it of files) it.name === draft.name ? text.replace(seen(it)) : draft.addFile(it);
      this.refresh();
    };
    await showVersions(draft.versions, seen, restore).catch(() => this.say(words.versionsUnread));
  }
}

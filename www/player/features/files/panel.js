// Answers a story's SAVE and RESTORE, from this browser's storage or with a file.

import { messageOf } from '../../../../api/errors.js';
import {
  button,
  download,
  element,
  filePicker,
  onKey,
  playerHasFocus,
  timeElement,
} from '../../../ui/dom.js';
import { fileRequestIn } from '../../game/loop.js';
import { readOrigin } from '../../../sources.js';
import { deleteFile, fileNameOf, storeFile, storedFiles } from '../../../store/saves.js';
import { fill, words } from '../../../i18n/index.js';

/** @import { Input, Request } from '../../../../pkg/triptych.js' */

export class FilePanel {
  element = element('div', { class: 'panel', role: 'group', 'aria-labelledby': 'panel-title' });
  #problem = element('p', { class: 'problem', role: 'alert' });
  #play;
  #answer;
  #giveBackFocus;
  /** Storage answers later, and by then the game may have been rewound. @type {Request | undefined} */
  #request;

  /**
   * @param {import('../../game/story.js').Play} play
   * @param {(input: Input) => void} answer
   * @param {() => void} giveBackFocus
   */
  constructor(play, answer, giveBackFocus) {
    this.#play = play;
    this.#answer = answer;
    this.#giveBackFocus = giveBackFocus;
    this.element.hidden = true;
    this.element.onkeydown = onKey('Escape', () => answer({ type: 'cancel' }));
  }

  /** @param {Request[]} requests */
  request(requests) {
    if (this.element.matches(':focus-within')) this.#giveBackFocus();
    const request = (this.#request = fileRequestIn(requests));
    this.element.hidden = true;
    this.#problem.textContent = '';
    if (request?.type === 'save')
      this.#save(request, this.#play.game.current()?.moment.place ?? '');
    if (request?.type === 'restore') this.#restore(request);
  }

  /** Says whether the panel is open to take it. */
  focus() {
    const first = this.element.querySelector('input[type=text], button:enabled');
    if (this.element.hidden || !(first instanceof HTMLElement)) return false;
    first.focus({ preventScroll: true });
    if (first instanceof HTMLInputElement) first.select();
    return true;
  }

  /**
   * A file that the story refuses leaves the panel open, for another try.
   * @param {Uint8Array} bytes
   */
  send(bytes) {
    try {
      this.#answer({ type: 'file', bytes });
    } catch (error) {
      this.#problem.textContent = messageOf(error);
    }
  }

  /**
   * @param {Extract<Request, { type: 'save' }>} request
   * @param {string} place
   */
  async #save(request, place) {
    const [{ kind, name, suggestion: own, bytes }, story] = [request, this.#play.autosave.savesKey];
    const saved = () => request === this.#request && this.#answer({ type: 'saved' });
    if (name) {
      const file = { story, kind, name, bytes };
      return (request.deletes ? deleteFile(file) : storeFile(file)).then(
        saved,
        () => request === this.#request && this.#answer({ type: 'cancel' }),
      );
    }

    const taken = (await storedFiles(story, kind)).map((file) => file.name);
    if (request !== this.#request) return;
    const suggestion = own ?? unusedName(place || words.savedGame, taken);
    const field = element('input', { type: 'text', value: suggestion, 'aria-label': words.name });
    const chosen = () => field.value.trim() || suggestion;
    const keep = button(
      words.save,
      async () => {
        if (keep.ariaDisabled) return;
        if (taken.includes(chosen()) && keep.textContent === words.save) {
          this.#problem.textContent = fill(words.confirmReplace, { name: chosen() });
          return keep.replaceChildren(words.replace);
        }
        // Really disabling it would drop the focus out of the player.
        keep.ariaDisabled = 'true';
        await storeFile({ story, kind, name: chosen(), place, bytes }).then(saved, () => {
          this.#problem.textContent = words.wouldNotKeep;
        });
      },
      'primary',
    );
    field.onkeydown = onKey('Enter', () => keep.click());
    field.oninput = () => ([keep.textContent, this.#problem.textContent] = [words.save, '']);
    const asFile = button(words.downloadFile, () => {
      download(own ? chosen() : fileNameOf({ kind, name: chosen() }, this.#play.info), bytes);
      // A sandboxed frame may drop a download, and nothing tells us so.
      if (window === top) return saved();
      const confirm = button(words.haveFile, saved);
      this.#open(
        words.saving[kind],
        [element('p', { role: 'status' }, words.checkDownload)],
        [field, keep, confirm],
      );
    });
    this.#open(words.saving[kind], [], [field, keep, asFile]);
  }

  /** @param {Extract<Request, { type: 'restore' }>} request */
  async #restore(request) {
    const { kind, name, suggestion } = request;
    const files = await storedFiles(this.#play.autosave.savesKey, kind);
    if (request !== this.#request) return;
    if (name) {
      const bytes = files.find((file) => file.name.toUpperCase() === name.toUpperCase())?.bytes;
      return this.#answer(bytes ? { type: 'file', bytes } : { type: 'cancel' });
    }

    files.sort((a, b) => Number(b.name === suggestion) - Number(a.name === suggestion));
    const slots = files.map((file) => {
      const slot = button(element('span', {}, file.name), () => this.send(file.bytes));
      const when = timeElement(file.savedAt);
      if (file.place && !file.name.includes(file.place)) when.prepend(`${file.place} · `);
      slot.append(' ', when);
      // One from an earlier build stays in the list, so that it does not seem to have been lost.
      const problem = kind === 'position' && this.#play.game.problemWithSave(file.bytes);
      slot.disabled = Boolean(problem);
      return element('li', {}, slot, problem ? element('small', { lang: 'en' }, problem) : '');
    });
    const picker = filePicker(async (picked) => {
      try {
        const [{ bytes }] = await readOrigin(picked);
        this.send(new Uint8Array(bytes));
      } catch (error) {
        this.#problem.textContent = messageOf(error);
      }
    });
    const list = slots.length ? element('ul', {}, ...slots) : element('p', {}, words.noSaves);
    this.#open(words.restoring[kind], kind === 'commands' ? [] : [list], [
      picker,
      button(words.chooseFile, () => picker.click()),
    ]);
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} body
   * @param {HTMLElement[]} controls
   */
  #open(title, body, controls) {
    const cancel = button(words.cancel, () => this.#answer({ type: 'cancel' }));
    this.element.replaceChildren(
      element('h2', { id: 'panel-title' }, title),
      ...body,
      element('div', { class: 'controls' }, ...controls, cancel),
      this.#problem,
    );
    this.element.hidden = false;
    if (playerHasFocus(this.element)) this.focus();
  }
}

/**
 * @param {string} wanted
 * @param {string[]} taken
 */
function unusedName(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  return name;
}

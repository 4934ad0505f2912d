// Answers a story's SAVE and RESTORE, from this browser's storage or with a file.

import { messageOf } from '../../../api/errors.js';
import {
  button,
  download,
  element,
  filePicker,
  playerHasFocus,
  timeElement,
} from '../../ui/dom.js';
import { fileRequestIn } from '../../runner.js';
import { readOrigin } from '../../sources.js';
import { storeFile, storedFiles } from '../../storage/saves.js';
import { words } from '../../i18n/index.js';

/** @import { Input, Playthrough, Request } from '../../../pkg/triptych.js' */

const EXTENSIONS = { position: '.qzl', data: '.aux', commands: '.txt' };

export class FilePanel {
  element = element('div', {
    class: 'panel',
    role: 'group',
    hidden: '',
    'aria-labelledby': 'panel-title',
  });
  #problem = element('p', { class: 'problem', role: 'alert' });
  #game;
  #story;
  #answer;
  #giveBackFocus;
  /** Storage answers later, and by then the game may have been rewound. @type {Request | undefined} */
  #request;

  /**
   * @param {Playthrough} game
   * @param {string} story What its files are kept under.
   * @param {{ answer(input: Input): void, giveBackFocus(): void }} host
   */
  constructor(game, story, { answer, giveBackFocus }) {
    this.#game = game;
    this.#story = story;
    this.#answer = answer;
    this.#giveBackFocus = giveBackFocus;
    this.element.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') answer({ type: 'cancel' });
    });
  }

  /** @param {Request[]} requests */
  request(requests) {
    if (this.element.matches(':focus-within')) this.#giveBackFocus();
    const request = (this.#request = fileRequestIn(requests));
    this.element.hidden = true;
    this.#problem.textContent = '';
    if (request?.type === 'save') this.#save(request, this.#game.current()?.moment.place ?? '');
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
    const [{ kind, name, bytes }, story] = [request, this.#story];
    const saved = () => request === this.#request && this.#answer({ type: 'saved' });
    if (name) {
      return storeFile({ story, kind, name, bytes }).then(
        saved,
        () => request === this.#request && this.#answer({ type: 'cancel' }),
      );
    }

    const taken = (await storedFiles(story, kind)).map((file) => file.name);
    if (request !== this.#request) return;
    const suggestion = unusedName(place || words.savedGame, taken);
    const field = element('input', { type: 'text', value: suggestion, 'aria-label': words.name });
    const chosen = () => field.value.trim() || suggestion;
    const keep = button(
      words.save,
      async () => {
        if (keep.ariaDisabled) return;
        // Really disabling it would drop the focus out of the player.
        keep.ariaDisabled = 'true';
        await storeFile({ story, kind, name: chosen(), place, bytes }).then(saved, () => {
          this.#problem.textContent = words.wouldNotKeep;
        });
      },
      'primary',
    );
    field.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      keep.click();
    });
    const asFile = button(words.downloadFile, () => {
      download(`${this.#game.info.title} - ${chosen()}${EXTENSIONS[kind]}`, bytes);
      saved();
    });
    this.#open(words.saving[kind], [], [field, keep, asFile]);
  }

  /** @param {Extract<Request, { type: 'restore' }>} request */
  async #restore(request) {
    const { kind, name } = request;
    const files = await storedFiles(this.#story, kind);
    if (request !== this.#request) return;
    if (name) {
      const bytes = files.find((file) => file.name === name)?.bytes;
      return this.#answer(bytes ? { type: 'file', bytes } : { type: 'cancel' });
    }

    const slots = files.map((file) => {
      const slot = button(element('span', {}, file.name), () => this.send(file.bytes));
      const when = timeElement(file.savedAt);
      if (file.place && !file.name.includes(file.place)) when.prepend(`${file.place} · `);
      slot.append(' ', when);
      // One from an earlier build stays in the list, so that it does not seem to have been lost.
      const problem = kind === 'position' && this.#game.problemWithSave(file.bytes);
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

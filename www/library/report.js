// Shows how long work on the library is going, and then how it went.

import { words } from '../i18n/collection.js';
import { fill } from '../i18n/language.js';
import { holdDrawing } from '../store/changes.js';
import { showDialog } from '../ui/dialog.js';
import { button, element, scrollable } from '../ui/dom.js';

const MAX_LISTED = 500;

export class Report {
  #stopper = new AbortController();
  /** Aborts when the reader stops the work, which should then call `finish`. */
  signal = this.#stopper.signal;
  /** Listing the library again after each game would take most of the time. */
  #release = holdDrawing();
  #bar;
  #step = element('p', { class: 'step' });
  #detail = element('bdi');
  #status = element('p', { role: 'status' });
  #button = button(words.stop, () => (this.#isOver ? this.#dialog?.close() : this.#stop()));
  #running;
  #body;
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #isOver = false;
  #timer = 0;
  #title;
  #onClose;
  #onShow;

  /**
   * @param {string} title
   * @param {() => void} [onClose] Called when the reader has seen the report.
   * @param {{ delay?: number, onShow?: () => void }} [options] The dialog opens after `delay` ms.
   */
  constructor(title, onClose, { delay, onShow } = {}) {
    this.#title = title;
    this.#onClose = onClose;
    this.#onShow = onShow;
    this.#bar = element('progress', { 'aria-label': title });
    const detail = element('p', { class: 'detail' }, this.#detail);
    this.#running = element('div', {}, this.#step, this.#bar, detail);
    this.#body = [this.#running, this.#status, this.#button];
    if (delay) this.#timer = window.setTimeout(() => this.#show(), delay);
    else this.#show();
  }

  /** @param {string} step What is being done now. */
  announce(step) {
    if (!this.signal.aborted) this.#step.textContent = step;
  }

  /**
   * @param {number} part From 0 to 1.
   * @param {string} detail
   */
  progress(part, detail) {
    [this.#bar.value, this.#detail.textContent] = [part, detail];
  }

  /**
   * @param {string} summary
   * @param {string[]} passed A sentence for each file that was passed over.
   * @param {string[]} unplayed A sentence for each entry that we do not play.
   */
  finish(summary, passed = [], unplayed = []) {
    this.#isOver = true;
    this.#release();
    this.#show();
    this.#running.remove();
    this.#status.textContent = summary;
    this.#button.before(...section(words.unplayed, unplayed), ...section(words.passedOver, passed));
    Object.assign(this.#button, { textContent: words.done, className: 'primary' }).focus();
  }

  /** Adds to a finished report what can be done next. @param {import('../ui/notice.js').Action[]} actions */
  offer(actions) {
    const buttons = actions.map(({ label, action }) => button(label, action));
    this.#dialog?.append(element('div', { class: 'row' }, ...buttons, this.#button));
    [buttons[0].className, this.#button.className] = ['primary', ''];
    buttons[0].focus();
  }

  /** Takes the dialog away with no report. */
  dismiss() {
    [this.#isOver, this.#onClose] = [true, undefined];
    this.#release();
    clearTimeout(this.#timer);
    this.#dialog?.close();
  }

  #stop() {
    this.announce(words.stopping);
    this.#stopper.abort();
  }

  #show() {
    clearTimeout(this.#timer);
    if (this.#dialog?.open) return;
    const dialog = (this.#dialog = showDialog(this.#title, words.close, ...this.#body));
    dialog.classList.add('report');
    dialog.addEventListener('close', () => {
      if (dialog !== this.#dialog) return;
      if (this.#isOver) return this.#onClose?.();
      // Chromium lets no page refuse Escape before it has been clicked, so the dialog opens anew.
      this.#stop();
      this.#show();
    });
    this.#button.focus();
    this.#onShow?.();
  }
}

/**
 * @param {string} heading
 * @param {string[]} lines
 */
function section(heading, lines) {
  if (lines.length === 0) return [];
  const title = fill(heading, { count: lines.length });
  const listed = lines.slice(0, MAX_LISTED);
  if (lines.length > MAX_LISTED)
    listed.push(fill(words.more, { count: lines.length - MAX_LISTED }));
  const list = scrollable('passed', title);
  list.append(element('ul', {}, ...listed.map((it) => element('li', {}, it))));
  return [element('h3', {}, title), list];
}

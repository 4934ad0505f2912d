// What the tests have found, in place of the game: changes, testers' remarks, and their files.

import { isClutter } from '../../../../api/clutter.js';
import { messageOf } from '../../../../api/errors.js';
import { fill, words } from '../../../i18n/index.js';
import { words as testing } from '../../../i18n/testing.js';
import { onAbort, within } from '../../../lifetime.js';
import { readOrigin } from '../../../sources.js';
import { button, element, filePicker, onKey, scrollable } from '../../../ui/dom.js';
import { offer } from '../../../ui/notice.js';
import { ownRemarks } from '../history/remarks.js';
import { changeItem, fileItem, remarkItems } from './lists.js';
import { runTests } from './run.js';

/** @import { Files } from '../../../sources.js' */
/** @typedef {'changes' | 'remarks' | 'files'} Tab */

export class TestsPane {
  #listing = scrollable('listing', words.tests);
  #message = element('p', { class: 'message', role: 'status' });
  #accept = button(testing.accept, () => this.#change(() => this.#results?.accept()));
  /** @type {Tab} */
  #tab = 'changes';
  /** @type {import('./run.js').Results | undefined} */
  #results;
  /** The author's own remarks, as items. @type {HTMLElement[]} */
  #own = [];
  /** @type {import('../../../store/builds.js').EarlierBuild | undefined} */
  #earlier;
  /** The run under way. A newer one ends it. @type {AbortController | undefined} */
  #running;
  /** Ends when the pane closes. @type {AbortController | undefined} */
  #opened;
  #context;
  #tabs;

  /** @param {import('../context.js').Context} context */
  constructor(context) {
    this.#context = context;
    const tabFor = (/** @type {Tab} */ tab) => button('', () => this.#show(tab));
    this.#tabs = { changes: tabFor('changes'), remarks: tabFor('remarks'), files: tabFor('files') };
    const close = () => (this.#opened?.abort(), context.giveBackFocus());
    const picker = filePicker((files) =>
      this.#change(async () => this.#keep(await readOrigin(files))),
    );
    picker.multiple = true;
    const add = button(testing.addFiles, () => picker.click());
    this.element = element(
      'section',
      { class: 'history changes', hidden: '', 'aria-label': words.tests },
      element('header', {}, ...Object.values(this.#tabs), button(words.close, close, 'close')),
      this.#listing,
      this.#message,
      element('footer', { class: 'quiet' }, add, this.#accept, picker),
    );
    this.element.addEventListener('keydown', onKey('Escape', close));
    context.on('jump', () => this.#opened && !this.#opened.signal.aborted && close());
    context.on('cover', (other) => other === this.element || this.#opened?.abort());
    context.place('instead', this.element);
  }

  /** The cases are run again, since another tab may have changed them. @param {Tab} [tab] */
  async open(tab = this.#tab) {
    this.#reveal(tab);
    await this.#run();
  }

  /** Keeps testers' files with the work, and shows what they say. @param {Files} files */
  async add(files) {
    this.#reveal('files');
    await this.#change(() => this.#keep(files));
    const { cases = [], remarks = [], changed } = this.#results?.report ?? {};
    if (this.element.hidden || this.#tab !== 'files' || cases.some((it) => it.error)) return;
    if (remarks.length > 0 || changed) this.#reveal(remarks.length > 0 ? 'remarks' : 'changes');
  }

  /**
   * Tells how many replies a new build has changed. An author who has dropped it, and has pressed
   * nothing since, is shown them at once.
   * @param {import('../../../store/builds.js').EarlierBuild} [earlier]
   */
  async compare(earlier) {
    const { game, notice, on } = this.#context;
    let isWaiting = Boolean(earlier?.wasInPlay);
    for (const type of /** @type {const} */ (['press', 'move', 'cover', 'fault']))
      on(type, () => void (isWaiting = false));
    this.#earlier = earlier;
    const problem = await this.#run();
    if (problem) return notice.add({ text: problem });
    if (!this.#results || !this.element.hidden) return;
    notice.add(this.#news());
    if (isWaiting && this.#results.report.changed > 0 && game.state().type !== 'ended') {
      const told = notice.told;
      this.#reveal('changes');
      this.#message.replaceChildren(told.map((it) => it.text).join(' '));
      onAbort(/** @type {AbortController} */ (this.#opened).signal, () => {
        this.#message.replaceChildren(this.#news().text ?? '');
        notice.tell(...told);
      });
    }
  }

  #news() {
    const changed = this.#results?.report.changed;
    const text = fill(testing.changed, { changed });
    return changed ? offer(text, words.changes, () => this.#reveal('changes')) : { text };
  }

  /** No time passes for the game meanwhile. @param {Tab} tab */
  #reveal(tab) {
    const { signal, notice, pause, emit } = this.#context;
    this.#opened?.abort();
    const opened = (this.#opened = within(signal));
    const release = pause();
    onAbort(opened.signal, () => ((this.element.hidden = true), release()));
    emit('cover', this.element);
    this.element.hidden = false;
    notice.hide();
    this.#show(tab);
    this.#tabs[tab].focus({ preventScroll: true });
  }

  /** @param {Files} files */
  #keep(files) {
    const named = files.map(({ name, bytes }) => ({ name: name.replace(/.*\//, ''), bytes }));
    const shown = named.filter(({ name }) => !isClutter(name) && !/\.blessed$/i.test(name));
    return this.#context.autosave.work.add(
      shown.map((it) => ({ kind: 'case', name: it.name, files: [it] })),
    );
  }

  /** Makes a change to what is stored, and runs the cases again. @param {() => unknown} write */
  async #change(write) {
    try {
      await write();
    } catch (error) {
      return this.#message.replaceChildren(messageOf(error));
    }
    await this.#run();
  }

  /** Gives a sentence if the cases could not be run. */
  async #run() {
    this.#running?.abort();
    const { signal } = (this.#running = within(this.#context.signal));
    this.#message.replaceChildren(testing.running);
    this.element.ariaBusy = 'true';
    let problem = '';
    try {
      const runs = /** @type {const} */ ([
        runTests(this.#context, signal, this.#earlier),
        ownRemarks(this.#context),
      ]);
      const [results, own] = await Promise.all(runs);
      if (!signal.aborted) [this.#results, this.#own] = [results, own];
    } catch (error) {
      problem = fill(testing.notRun, { cause: messageOf(error) });
    }
    if (signal.aborted) return '';
    this.element.ariaBusy = 'false';
    this.#message.replaceChildren(problem || (this.#news().text ?? ''));
    this.#show(this.#tab);
    return problem;
  }

  /** @param {Tab} chosen */
  #show(chosen) {
    const { report, files = [] } = this.#results ?? {};
    const remarks = (report?.remarks.length ?? 0) + this.#own.length;
    const counts = { changes: report?.changed, remarks, files: files.length };
    this.#tab = chosen;
    for (const tab of /** @type {const} */ (['changes', 'remarks', 'files'])) {
      const name = tab === 'changes' ? words.changes : testing[tab];
      this.#tabs[tab].textContent = counts[tab] ? `${name} (${counts[tab]})` : name;
      this.#tabs[tab].ariaPressed = String(tab === chosen);
    }
    const isOpen = (/** @type {import('../../../../pkg/tester-exports.js').CaseReport} */ it) =>
      it.changed > it.lasting || (it.moves > 0 && it.compared === 0);
    const hadFocus = this.#listing.matches(':focus-within') || this.#accept.matches(':focus');
    this.#accept.hidden = chosen !== 'changes' || !report?.cases.some(isOpen);
    this.#listing.replaceChildren(...(this.#results ? this.#contents(this.#results) : []));
    if (hadFocus) this.#listing.focus();
  }

  /** @param {import('./run.js').Results} results */
  #contents({ report, files, remove }) {
    const context = this.#context;
    /** @type {(items: HTMLElement[], otherwise: string) => HTMLElement} */
    const list = (items, otherwise) =>
      items.length > 0 ? element('ol', {}, ...items) : element('p', {}, otherwise);
    if (this.#tab === 'remarks')
      return [list([...remarkItems(context, report), ...this.#own], testing.noRemarks)];
    if (this.#tab === 'files') {
      const items = files.map((record, at) => {
        const { name, bytes } = record.versions[0].files[0];
        const open = () => context.open([new File([bytes], name)]);
        return fileItem(
          report.cases[at],
          /\.triptych$/i.test(name) && button(testing.open, open),
          button(testing.remove, () => this.#change(() => remove(at))),
        );
      });
      return [list(items, testing.noFiles)];
    }
    const go = (/** @type {Uint8Array} */ route) => context.follow(() => route, this.#news());
    const [changes, chance] = [report.changes, report.chance].map((all) =>
      all.map((it) => changeItem(report, it, go)),
    );
    const summary = element('summary', {}, fill(testing.byChance, { count: chance.length }));
    const hasCases = report.cases.some((it) => it.moves > 0);
    return [
      list(changes, hasCases ? testing.noChanges : testing.noFiles),
      report.changed > changes.length &&
        element('p', {}, fill(testing.unlisted, { count: report.changed - changes.length })),
      chance.length > 0 && element('details', { class: 'chance' }, summary, list(chance, '')),
    ].filter((it) => it !== false);
  }
}

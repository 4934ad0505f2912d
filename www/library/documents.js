// What a game came with, beside the story.

import { words as playerWords } from '../i18n/index.js';
import { fill } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { numbered } from '../lists.js';
import { showPaper } from '../player/features/papers/pane.js';
import { readOrigin } from '../sources.js';
import { watch } from '../store/changes.js';
import { button, download, element, filePicker, scrollable, signButton } from '../ui/dom.js';
import { imageOf } from '../player/windows/text/pictures.js';
import { attach } from './adding.js';

/** @import { Context } from '../player/features/context.js' */
/** `type` is a media type. @typedef {{ name: string, type: string, isWalkthrough: boolean, file: Blob, record: import('../store/records.js').StoredRecord }} StoredDocument */

/** A page may fetch nothing. Its sandbox also gives it no script, and an origin of its own. */
const POLICY = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">`;
/** More of a text would freeze the page. The download has it all. */
const LONGEST_TEXT = 1 << 20;

/** @param {Context} context */
export const showDocuments = (context) =>
  showPaper(context, playerWords.documents, (signal) => documentsFor(context, signal));

/**
 * @param {Pick<Context, 'autosave' | 'source' | 'notice'>} context
 * @param {AbortSignal} signal Ends when the pane closes.
 */
async function documentsFor({ autosave: { work }, source, notice }, signal) {
  const pane = element('div', { tabindex: -1 });
  const tell = (/** @type {unknown} */ error) =>
    notice.show(error instanceof DOMException ? playerWords.filesUnread : error);
  const picker = filePicker(async (files) => {
    await readOrigin(files)
      .then((it) => attach(work, it, source.files, notice.fetchPart))
      .then(({ found }) => found || notice.show(words.noDocument), tell);
  });
  picker.multiple = true;

  /** @param {HTMLElement[]} parts */
  const show = (...parts) => {
    if (pane.matches(':focus-within')) pane.focus();
    pane.replaceChildren(...parts);
  };
  /** @param {StoredDocument} it */
  const open = async (it) => {
    const [view, ...tools] = await viewOf(it, signal);
    const save = button(words.download, () => download(it.name, it.file));
    show(
      element(
        'div',
        { class: 'controls' },
        signButton('←', words.back, list, 'back'),
        element('b', {}, it.name),
        ...tools,
        save,
      ),
      view,
    );
  };
  /** @param {StoredDocument} it */
  const item = (it) => {
    const remove = () =>
      confirm(fill(words.confirmDocument, { name: it.name })) &&
      work.commit(it.record.removal()).catch(tell);
    return element(
      'li',
      {},
      element(
        'div',
        { class: 'controls' },
        button(it.name, () => open(it).catch(tell), 'name'),
        signButton('×', fill(words.remove, { title: it.name }), remove, 'remove'),
      ),
    );
  };
  /** @returns {Promise<void>} */
  const list = async () => {
    const all = await documentsOf(work).catch(() => undefined);
    if (!all)
      return show(
        element('p', { role: 'alert' }, playerWords.filesUnread),
        button(playerWords.tryAgain, list),
      );
    const [others, spoilers] = [false, true].map((wanted) =>
      all.filter((it) => it.isWalkthrough === wanted),
    );
    const items = element('ul', {}, ...others.map(item));
    const reveal = button(fill(words.showWalkthroughs, { count: spoilers.length }), () => {
      items.append(...spoilers.map(item));
      items.children[others.length].querySelector('button')?.focus();
      reveal.remove();
    });
    show(
      items,
      ...(spoilers.length > 0 ? [reveal] : []),
      element('p', {}, words.howToAdd),
      button(words.addDocuments, () => picker.click()),
      picker,
    );
  };
  // A document that is being read stays open.
  await watch(['document'], signal, async () => pane.querySelector('.back') || list());
  return pane;
}

/** A work's documents. The later of two namesakes gets a number. @param {import('../store/work.js').Work} work */
async function documentsOf(work) {
  /** @type {StoredDocument[]} */
  const all = [];
  for (const record of (await work.read('document')).flatMap((it) => it.rivals.reverse())) {
    const [{ name, facts, files }] = record.versions;
    const taken = all.map((it) => it.name);
    all.push({ ...facts, name: numbered(name, taken), file: new Blob([files[0].bytes]), record });
  }
  return all;
}

/**
 * The view, and then any controls of its own.
 * @param {StoredDocument} document
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement[]>}
 */
async function viewOf({ name, type, file }, signal) {
  if (type === 'application/pdf') {
    // With this type, the browser takes it for nothing else. Its viewer works in no sandbox.
    const src = URL.createObjectURL(new Blob([file], { type }));
    signal.addEventListener('abort', () => URL.revokeObjectURL(src));
    const view = navigator.pdfViewerEnabled
      ? element('iframe', { class: 'document', title: name, src })
      : element('p', {}, words.noViewer);
    return [view, element('a', { href: src, target: '_blank' }, words.newTab)];
  }
  const text = await file.slice(0, LONGEST_TEXT).text();
  if (type === 'text/html')
    return [
      element('iframe', { class: 'document', title: name, sandbox: '', srcdoc: POLICY + text }),
    ];
  const view = scrollable('document', name);
  if (!type.startsWith('image/')) {
    view.append(element('pre', {}, text.replace(/\r\n?/g, '\n')));
    return [view];
  }
  view.append(imageOf(() => file, name));
  const zoom = button(
    words.actualSize,
    () => (zoom.ariaPressed = String(view.classList.toggle('actual-size'))),
  );
  zoom.ariaPressed = 'false';
  return [view, zoom];
}

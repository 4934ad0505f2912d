// A pane beside the story, for its notes, its saves, or what it came with.

import { words } from '../../../i18n/index.js';
import { during, onAbort, within } from '../../../lifetime.js';
import { element, onKey } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { notesFor } from './notes.js';
import { savesOf } from './saves.js';

export const PAPERS = { notes: notesFor, saves: savesOf };

/**
 * The pane stays until it is closed, or another takes its place.
 * @param {Pick<import('../context.js').Context, 'signal' | 'on' | 'emit' | 'place' | 'toolbar' | 'giveBackFocus'>} context
 * @param {string} title
 * @param {(signal: AbortSignal) => Promise<HTMLElement>} draw Gives its contents.
 */
export async function showPaper(context, title, draw) {
  const { on, emit, place, toolbar, giveBackFocus } = context;
  const lifetime = within(context.signal);
  const close = () => {
    lifetime.abort();
    giveBackFocus(/** @type {HTMLElement} */ (toolbar.end.lastChild));
  };
  const heading = element('h2', { tabindex: -1 }, title);
  const body = element('div', { class: 'paper' });
  const pane = element(
    'section',
    { class: 'papers', 'aria-label': title, onkeydown: onKey('Escape', close) },
    element('div', { class: 'heading quiet' }, heading, iconButton('close', words.close, close)),
    body,
  );
  emit('pane', pane);
  on('pane', () => lifetime.abort());
  onAbort(lifetime.signal, () => pane.remove());
  place('beside', pane);
  body.append(await during(lifetime.signal, draw(lifetime.signal)));
  (body.querySelector('textarea') ?? heading).focus({ preventScroll: true });
}

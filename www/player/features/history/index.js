// The buttons for a game's history, and the warning that it is not being kept.

import { words } from '../../../i18n/index.js';
import { button, element, playerHasFocus } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { Notice, offer } from '../../../ui/notice.js';

/** @type {import('../context.js').Feature} */
export function addHistory(context) {
  const { game, autosave, toolbar, menu, notice, on, fetchPart, place, giveBackFocus } = context;
  const exports = () => fetchPart(() => import('./export.js'));
  const download = async () => (await exports()).downloadExport(context);
  const copyLink = async () => {
    const { sentence, link, isCopied } = await (await exports()).copyLink(context);
    // A frame may not be allowed the clipboard.
    notice.show(isCopied ? sentence : `${sentence}\n${link}`);
  };
  menu.push(
    { group: 'sharing', label: words.link, control: 'history', action: copyLink },
    { group: 'sharing', label: words.export, control: 'history', action: download },
    { group: 'game', label: words.startOver, control: 'restart', action: context.startOver },
  );

  // This notice stays up while moves are made, as the player's own does not.
  const warning = new Notice(context.focus);
  const warn = () => {
    notKept.hidden = autosave.isWorking;
    if (autosave.isWorking) warning.hide();
    else warning.tell(offer(reason(), words.download, download));
  };
  const reason = () => (autosave.isRemoved ? words.removed : words.nothingKept);
  const notKept = button(words.notKept, warn, 'not-kept');
  place('instead', warning.element);
  // A warning that has been dismissed stays so.
  autosave.addEventListener('change', () => notKept.hidden !== autosave.isWorking && warn());
  warn();

  /** @type {import('./panel.js').HistoryPanel | undefined} */
  let panel;
  const opener = iconButton('history', words.history, async () => {
    const { HistoryPanel } = await fetchPart(() => import('./panel.js'));
    panel ??= new HistoryPanel(context, () => giveBackFocus(opener));
    notice.hide();
    panel.open();
  });
  const undo = iconButton('undo', words.undo, context.undo);
  const redo = iconButton('redo', words.redo, context.redo);
  const attributes = { class: 'timeline quiet', role: 'group', 'aria-label': words.history };
  const bar = element('div', attributes, undo, redo, opener, notKept);
  toolbar.element.prepend(bar);

  on('rest', () => {
    const current = game.current();
    // Really disabling a button would drop the focus.
    undo.ariaDisabled = current?.canUndo ? null : 'true';
    redo.ariaDisabled = current?.canRedo ? null : 'true';
  });
  on('jump', () => {
    // Someone who has pressed Undo from a keyboard may press it again.
    if (playerHasFocus(bar) && !bar.querySelector(':focus-visible')) giveBackFocus();
  });
}

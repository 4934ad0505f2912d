// A modal dialog on our own pages.

import { element, signButton } from './dom.js';

/**
 * The dialog is removed when it closes.
 * @param {string} title
 * @param {string} closeLabel
 * @param {HTMLElement[]} parts
 */
export function showDialog(title, closeLabel, ...parts) {
  const close = signButton('×', closeLabel, () => dialog.close(), 'close');
  const heading = element('div', { class: 'heading' }, element('h2', {}, title), close);
  const dialog = element('dialog', { 'aria-label': title }, heading, ...parts);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

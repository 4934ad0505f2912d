// The page around the player: the ways to give it a story.

import { isTyping } from '../dom.js';
import car from 'zip:samples/car';
import english from '../../samples/lighthouse/en.adv';
import french from '../../samples/lighthouse/fr.adv';
import sample from '../../samples/third-panel.z5';

/** @import { TriptychPlayer } from '../player.js' */

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const player = /** @type {TriptychPlayer} */ (find('triptych-player'));

player.addEventListener('ready', (event) => {
  const title = /** @type {CustomEvent} */ (event).detail.title || 'Untitled story';
  document.title = `${title} – Triptych`;
  find('#title').textContent = title;
  find('#bar').hidden = false;
  // On a phone, the focus would bring up the keyboard over the story's opening.
  if (matchMedia('(pointer: coarse)').matches === false) player.focus();
});

const SAMPLES = {
  sample: new File([sample], 'The Third Panel.z5'),
  lighthouse: new File([english], 'en.adv'),
  phare: new File([french], 'fr.adv'),
  car: new File([car], 'car.zip'),
};
for (const [id, file] of Object.entries(SAMPLES))
  find(`#${id}`).addEventListener('click', () => player.load([file]));

for (const opener of document.querySelectorAll('button')) {
  if (opener.dataset.opens)
    opener.addEventListener('click', () => find(`#${opener.dataset.opens}`).click());
}
for (const picker of document.querySelectorAll('input')) {
  picker.addEventListener('change', () => {
    if (picker.files?.length) player.load([...picker.files]);
    // Or picking the same file again would be no change.
    picker.value = '';
  });
}

/** @param {DragEvent} event */
function isFileDrag(event) {
  const hasFiles = event.dataTransfer?.types.includes('Files');
  if (hasFiles) event.preventDefault();
  return hasFiles;
}

const veil = find('#drop');
for (const type of /** @type {const} */ (['dragenter', 'dragover'])) {
  addEventListener(type, (event) => (veil.hidden = !isFileDrag(event)));
}
// Moving between elements is a leave too, but one with somewhere to go.
addEventListener('dragleave', (event) => (veil.hidden ||= !event.relatedTarget));
addEventListener('drop', (event) => {
  veil.hidden = true;
  if (isFileDrag(event) && event.dataTransfer) player.load(event.dataTransfer);
});

addEventListener('keydown', (event) => {
  if (isTyping(event) && event.target !== player) player.focus();
});

const address = new URLSearchParams(location.search).get('story');
if (address) player.load(address);

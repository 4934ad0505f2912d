// Parchment's front page, which asks for an address or a file. It comes back if a story fails to open.

import { element, filePicker } from '../ui/dom.js';

const IDS = 'about file-upload custom-file-upload play-url play-url-input play-url-button';

/**
 * Gives the function that shows it in the player's place, if this is such a page.
 * @param {import('../player/game/launcher.js').Launcher} launcher
 * @param {() => void} showPlayer
 */
export function findFrontPage(launcher, showPlayer) {
  const [about, picker, label, form, field, go] = IDS.split(' ').map((id) =>
    document.getElementById(id),
  );
  if (!about || !(picker instanceof HTMLInputElement)) return undefined;
  const { player, notice } = launcher.frame;
  const problem = about.appendChild(element('p', { role: 'alert' }));
  const show = (message = '') => {
    [player.hidden, about.style.display, problem.textContent] = [true, '', message];
    for (const it of [label, form]) it?.style.setProperty('display', 'block');
  };
  player.addEventListener('error', (/** @type {any} */ { detail }) => {
    if (launcher.source) return;
    notice.hide();
    show(detail.message);
  });
  filePicker((files) => (showPlayer(), launcher.open(files)), picker);
  label?.addEventListener('keydown', ({ key }) => [' ', 'Enter'].includes(key) && picker.click());
  const follow = () => {
    if (field instanceof HTMLInputElement && field.value && field.reportValidity())
      location.search = `${new URLSearchParams({ story: field.value })}`;
  };
  go?.addEventListener('click', follow);
  field?.addEventListener('keydown', ({ key }) => key === 'Enter' && follow());
  return show;
}

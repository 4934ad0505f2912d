// Reads each reply aloud, if the reader has asked for that.

import { words } from '../../../i18n/index.js';
import { onAbort } from '../../../lifetime.js';
import { changes, choose, settings } from '../../../store/settings.js';

/** @type {import('../context.js').Feature} */
export function addSpeech({ game, screen, notice, signal, on, fetchPart, hasAttention }) {
  /** @type {typeof import('./speak.js') | undefined} */
  let speech;
  const hush = () => speech?.hush();
  const speak = async (/** @type {string} */ text) => {
    speech = await fetchPart(() => import('./speak.js'));
    if (await speech.speak(text, screen.element.lang || 'en')) return;
    choose({ readsAloud: false });
    notice.show(words.noVoice);
  };
  let wasOn = settings.readsAloud;
  const follow = () => {
    if (wasOn === settings.readsAloud) return;
    wasOn = settings.readsAloud;
    // The setting is shared with other players and other tabs, which should stay quiet.
    if (wasOn && hasAttention() && document.hasFocus()) speak(game.current()?.reply ?? '');
    else hush();
  };
  changes.addEventListener('change', follow, { signal });
  on('turn', ({ reply }) => settings.readsAloud && hasAttention() && speak(reply));
  on('speak', speak);
  on('move', hush);
  onAbort(signal, hush);
}

// Plays a story's sounds, from the first that it makes.

import { isPartError } from '../../../../api/parts.js';
import { words } from '../../../i18n/index.js';
import { onAbort } from '../../../lifetime.js';
import { changes, choose, settings } from '../../../store/settings.js';
import { redrawIcon } from '../../../ui/icons.js';

const SOUNDS = new Set(['sound', 'bleep', 'sound-channel']);

/** @type {import('../context.js').Feature} */
export function addSound({ game, toolbar, signal, on, fetchPart, interrupt, report }) {
  /** @type {import('./speaker.js').Speaker | undefined} */
  let speaker;
  const addSpeaker = async () => {
    const { Speaker } = await fetchPart(() => import('./speaker.js'));
    speaker = new Speaker(game, {
      onEnd: (id) => interrupt({ type: 'sound-ended', id }),
      onFailure: (error) => report(isPartError(error) ? words.partFailed : words.badSounds),
    });
    const button = toolbar.offerSwitch(words.mute, (isMuted) => choose({ isMuted }), 'mute');
    const follow = () => {
      speaker?.mute(settings.isMuted);
      button.ariaPressed = String(settings.isMuted);
      redrawIcon(button, settings.isMuted ? 'mute' : 'speak');
    };
    changes.addEventListener('change', follow, { signal });
    follow();
  };
  on('output', ({ updates }) => {
    return !speaker && updates.some(({ update }) => SOUNDS.has(update.type)) && addSpeaker();
  });
  on('update', (update) => speaker?.perform(update));
  on('press', () => speaker?.wake());
  let wasPaused = false;
  on('rest', ({ isPaused }) => {
    if (isPaused) speaker?.sleep();
    else if (wasPaused) speaker?.wake();
    wasPaused = isPaused;
  });
  on('jump', (isMove) => isMove || speaker?.reset());
  onAbort(signal, () => speaker?.close());
}

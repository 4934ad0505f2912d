// Plays a story's sounds, from the first that it makes.

import { words } from '../../../i18n/index.js';
import { onAbort } from '../../../lifetime.js';

const SOUNDS = new Set(['sound', 'bleep', 'sound-channel']);

/** @type {import('../context.js').Feature} */
export function addSound({ game, toolbar, signal, on, fetchPart, interrupt, report }) {
  /** @type {import('./speaker.js').Speaker | undefined} */
  let speaker;
  const addSpeaker = async () => {
    const { Speaker } = await fetchPart(() => import('./speaker.js'));
    speaker = new Speaker(game, {
      onEnd: (id) => interrupt({ type: 'sound-ended', id }),
      onFailure: () => report(words.badSounds),
    });
    toolbar.offerSwitch(words.mute, (isOn) => speaker?.mute(isOn), 'mute');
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

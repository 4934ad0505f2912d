// The way out of a story that runs without end.

import { words } from '../../../i18n/index.js';

/** How long a game may run without waiting before the reader is offered a way out. */
const PATIENCE_MS = 2000;

/** @type {import('../context.js').Feature} */
export function addStop({ game, storyNotice, on, emit, pause, startOver }) {
  let isOffered = false;
  let release = () => {};
  const stop = () => {
    isOffered = false;
    release = pause();
    emit('stop');
    storyNotice.insist(words.stopped, [
      { label: words.carryOn, action: () => (storyNotice.hide(), release()) },
      { label: words.startAgain, action: startOver },
    ]);
  };
  const withdraw = () => {
    if (isOffered) storyNotice.hide();
    isOffered = false;
  };
  on('rest', ({ busyFor }) => {
    if (isOffered || busyFor < PATIENCE_MS) return;
    isOffered = true;
    storyNotice.insist(words.slow, [{ label: words.stop, action: stop }]);
  });
  on('request', () => game.isBusy() || withdraw());
  on('jump', () => (withdraw(), release()));
}

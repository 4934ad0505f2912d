// Runs a picture as a player's game: with its events, its settings and its inspector.

import { addInspector } from '../features/inspector/index.js';
import { Picture } from '../features/picture/picture.js';

/**
 * @param {import('../../../pkg/triptych.js').Game} game
 * @param {import('../features/context.js').Source} source
 * @param {object} player
 * @param {import('../frame.js').Frame} player.frame
 * @param {AbortSignal} player.signal
 * @param {import('../picture-settings.js').PictureSettings} player.settings
 * @param {() => void} player.refresh Gives the picture those settings.
 */
export function runPicture(game, source, { frame, signal, settings, refresh }) {
  const context = frame.contextFor(signal);
  const inspect = addInspector({ ...context, game, proceed: (...how) => picture.proceed(...how) });
  /** @type {Picture} */
  const picture = new Picture(game, source, {
    ...context,
    inspect,
    rest: () => context.emit('rest', { busyFor: 0, isPaused: false }),
    drawn: () => frame.tell('draw', {}),
    refused: frame.reportError,
    fault(error) {
      frame.reportError(error);
      context.emit('fault', error);
    },
    choose(change) {
      change(settings);
      refresh();
      frame.tell('change', { options: settings.options, colors: settings.allColors });
    },
  });
  frame.stage.replaceChildren(picture.element);
  return picture;
}

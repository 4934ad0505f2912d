// Runs a picture as a player's game: with its events, its settings and its inspector.

import { words } from '../../i18n/index.js';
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
 * @param {boolean} player.isEdit The picture is the last one, edited.
 * @param {import('../../store/bookmark.js').Bookmark} player.bookmark
 */
export function runPicture(game, source, { frame, signal, settings, refresh, isEdit, bookmark }) {
  const { id } = game.info;
  /** A reload brings back what a visitor has chosen, as it does in a form's own fields. */
  const remember = () => {
    const { statuses, colors, color, isVisitors } = settings;
    if (isVisitors) bookmark.put(id, JSON.stringify({ statuses, colors, color }));
  };
  /** @type {import('../features/picture/picture.js').Choose} */
  const choose = (change) => {
    change(settings);
    settings.isVisitors = true;
    remember();
    refresh();
    frame.tell('change', settings.chosen);
  };
  const context = frame.contextFor(signal);
  const inspect = addInspector({ ...context, game, proceed: (...how) => picture.proceed(...how) });
  /** @type {Picture} */
  const picture = new Picture(game, source, {
    ...context,
    inspect,
    rest: (rest) => context.emit('rest', { ...rest, isPaused: false }),
    drawn: () => frame.tell('draw', {}),
    refused: frame.reportError,
    fault(error) {
      frame.reportError(error);
      context.emit('fault', error);
    },
    choose: (change) => (context.notice.hide(), choose(change)),
    wentBack: () => context.notice.show(words.imageFailed),
  });
  settings.follow(picture.defaults, isEdit);
  const remembered = bookmark.take(id);
  if (remembered) choose((it) => Object.assign(it, JSON.parse(remembered)));
  remember();
  frame.stage.replaceChildren(picture.element);
  return picture;
}

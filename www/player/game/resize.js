// Tells a story when its screen changes size.

import { isKeyboardUp } from '../keyboard.js';
import { screenSize } from '../screen-size.js';

/**
 * @param {import('../frame.js').Frame} frame
 * @param {import('../../../pkg/triptych.js').Info} info
 * @param {ReturnType<typeof import('./inputs.js').inputsOf>['interrupt']} interrupt
 * @param {Pick<import('../features/context.js').BasicContext, 'on'>} context
 */
export function followSize(frame, { cell }, interrupt, { on }) {
  let told = { columns: 0, rows: 0 };
  // The size is read when its turn comes, so a drag while the game is paused makes one input.
  const resize = () => {
    const size = screenSize(frame, cell);
    // An on-screen keyboard changes only the height, and should not upset the story.
    const isSame = size.columns === told.columns && (size.rows === told.rows || isKeyboardUp());
    if (isSame || frame.player.clientWidth === 0) return undefined;
    told = size;
    return /** @type {const} */ ({ type: 'resize', ...size });
  };
  on('layout', () => interrupt(resize));
}

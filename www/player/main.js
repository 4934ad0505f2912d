// The entry of the player's code. The element is defined by then, and is given what runs inside it.

import { onAbort } from '../lifetime.js';
import { changes } from '../store/settings.js';
import './compile.js';
import { Frame } from './frame.js';
import { Launcher } from './game/launcher.js';
import { avoidKeyboard, routeKeys } from './keyboard.js';
import { SUPPLY, TAG } from './names.js';

/**
 * @typedef {object} Inside
 * @property {Launcher} launcher
 * @property {(signal: AbortSignal) => void} followPage Follows the page while the player is on it.
 */

/** @type {WeakMap<HTMLElement, Launcher>} */
const launchers = new WeakMap();

/**
 * @param {import('./box.js').Box} box
 * @param {import('./picture-settings.js').PictureSettings} settings
 * @returns {Inside}
 */
function makeInside(box, settings) {
  const frame = new Frame(box);
  const launcher = new Launcher(frame, settings);
  launchers.set(box.player, launcher);
  routeKeys(frame, () => Boolean(launcher.story?.takesTyping()));
  return { launcher, followPage: (signal) => followPage(launcher, signal) };
}

/** @type {(launcher: Launcher, signal: AbortSignal) => void} */
function followPage(launcher, signal) {
  const { frame } = launcher;
  const resizes = new ResizeObserver(() => {
    frame.fit();
    launcher.story?.refresh();
  });
  for (const it of [frame.player, frame.stage]) resizes.observe(it);
  onAbort(signal, () => resizes.disconnect());
  avoidKeyboard(frame, signal);
  changes.addEventListener('change', () => launcher.refresh(), { signal });
  launcher.refresh();
}

/**
 * Gives a player to one of Triptych's own pages, and that page the player's launcher.
 * @param {HTMLElement} player
 * @param {(launcher: Launcher) => import('./host.js').Host} makeHost
 */
export function hostedBy(player, makeHost) {
  const launcher = /** @type {Launcher} */ (launchers.get(player));
  launcher.frame.host = makeHost(launcher);
  launcher.refresh();
  return launcher;
}

/** @typedef {typeof makeInside} MakeInside */
Reflect.get(Object(customElements.get(TAG)), SUPPLY)?.(makeInside);

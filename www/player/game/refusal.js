// What a reader is told and offered when files do not open, or a game crashes.

import { codeOf, messageOf } from '../../../api/errors.js';
import { guessModule, moduleNamedIn } from '../../../api/guess.js';
import { words } from '../../i18n/index.js';

/** @import { Launcher } from './launcher.js' */
/** @typedef {Parameters<Launcher['reopen']>[0]} Attempt */

/**
 * @param {unknown} error
 * @param {Attempt} attempt
 * @param {Pick<Launcher, 'frame' | 'story' | 'reopen'>} launcher
 */
export async function explainRefusal(error, attempt, launcher) {
  const { files, isFetched, address = '' } = attempt;
  const { host, notice, reportError, showsMistakes } = launcher.frame;
  if (!isFetched && (await host.takeRefused?.(files, error))) return;
  const code = codeOf(error);
  const { games } = /** @type {import('../../../api/index.js').TriptychError} */ (error);
  if (games) {
    const names = games.toSorted(new Intl.Collator([], { numeric: true }).compare);
    const choose = (/** @type {string} */ pick) => () => launcher.reopen({ ...attempt, pick });
    const choices = names.map((label) => ({ label, action: choose(label) }));
    return notice.show(words.whichOne, choices);
  }
  if (code === 'internal' && !launcher.story) return offerRecovery(error, attempt, launcher);
  const isPicture = [guessModule(files), moduleNamedIn(address)].includes('picture');
  if (isPicture && code !== 'internal' && !showsMistakes()) {
    console.error(messageOf(error));
    notice.hide();
  } else {
    // A source or a script with a mistake in it must be told so, and not be typed in.
    if (code !== 'syntax' && !isFetched && launcher.story?.takeFile(files)) return;
    notice.show(error);
  }
  reportError(error);
}

/**
 * The cause of a crash may lie in the moment that was kept, so there is also a way around that.
 * @param {unknown} error
 * @param {Attempt} attempt
 * @param {Pick<Launcher, 'frame' | 'reopen'>} launcher
 */
export function offerRecovery(error, attempt, launcher) {
  launcher.frame.notice.insist(words.crashed, [
    { label: words.carryOn, action: () => launcher.reopen({ ...attempt, startsOver: false }) },
    { label: words.startOver, action: () => launcher.reopen({ ...attempt, startsOver: true }) },
  ]);
  launcher.frame.reportError(error);
}

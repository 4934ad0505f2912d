// What a teacher should know before an adventure goes to her class.

import { placeholders, words } from '../i18n/editor.js';
import { fill, namesOf } from '../i18n/index.js';
import { inSlices } from '../lifetime.js';
import { inMemory } from '../store/files.js';

/** @import { Adventure, Review } from './adventure.js' */
/** @import { Editor } from './editor.js' */

/**
 * The sentences that need no search.
 * @param {Editor} editor
 * @param {Review} review
 * @param {import('../store/records.js').Version} [shared] The version that was last shared.
 */
export async function cautionsAbout({ module }, { rooms, descriptions }, shared) {
  const checker = new module.Checker();
  /** @type {Review['rooms']} */
  const before = shared ? checker.check(await inMemory(shared.files)).rooms : [];
  checker.free();
  // A room that has only been renamed is found by its title.
  const gone = before.filter(
    ([name, title]) =>
      !rooms.some(([it]) => it === name) && rooms.filter(([, it]) => it === title).length !== 1,
  );
  const count = descriptions.filter((it) => placeholders.some((one) => it.includes(one))).length;
  return [
    gone.length > 0 &&
      fill(words.roomsGone, { names: namesOf(gone.map(([, name]) => ({ name }))) }),
    count > 0 && fill(words.undescribed, { count, text: words.describe }),
  ].flatMap((it) => it || []);
}

/**
 * The sentence that says so, if no way to win is found.
 * @param {Adventure} adventure
 * @param {AbortSignal} signal
 */
export async function cautionAboutWinning({ checker }, signal) {
  /** @type {import('./findings.js').Verdict | undefined} */
  const verdict = await inSlices(() => checker.verdict(), signal);
  if (!verdict || verdict.win) return [];
  return [verdict.isComplete ? words.cannotBeWon : words.noWinFound];
}

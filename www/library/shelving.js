// Keeps the game in play in the library, with where the reader is in it.

import { words } from '../i18n/index.js';
import { during } from '../lifetime.js';
import { shelve, unshelve } from '../store/shelf.js';

/** Firefox asks the reader before it promises to keep anything, so a game must be under way. */
const MOVES_WORTH_ASKING = 20;

/** @type {import('../player/features/context.js').Feature} */
export function keepOnShelf({ game, info, source, autosave, notice, signal, on }) {
  const resumePoint = async () =>
    (await autosave.withBlocks(() => game.resumePoint())) ?? { place: '', moves: 0, count: 0 };

  /** @param {string} [replacedDraft] The key of an unplayed build whose card this one takes. */
  async function keep(replacedDraft) {
    try {
      const entry = await during(signal, shelve(game.key(), info, source, await resumePoint()));
      // A move may have been made meanwhile.
      const { place, moves, count } = await resumePoint();
      await autosave.keepOnShelf({ ...entry, place, moves, count });
      if (replacedDraft) await unshelve(replacedDraft, { keepsHistory: true });
    } catch {
      if (!signal.aborted && autosave.isWorking) notice.show(words.notShelved);
    }
  }

  on('start', ({ replacedDraft }) => keep(replacedDraft));
  // There is room again, or another tab has taken the game off the shelf.
  autosave.addEventListener('change', () => autosave.isWorking && !autosave.entry && keep());
  on('turn', ({ moves }) => {
    if (autosave.entry && moves === MOVES_WORTH_ASKING)
      navigator.storage?.persist().catch(() => {});
  });
}

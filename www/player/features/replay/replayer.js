// Runs a replay with the screen held, and says how it went: for a link, a walkthrough or a new build.

import { messageOf } from '../../../../api/errors.js';
import { fill, words } from '../../../i18n/index.js';
import { during, inSlices, within } from '../../../lifetime.js';
import { fileAsContent, fileIn } from '../../../store/saves.js';
import { Work } from '../../../store/work.js';

/** @import { Purpose, Report } from '../../../../pkg/triptych.js' */
/** @import { EarlierBuild } from '../../../store/builds.js' */
/** @import { News } from '../../../ui/notice.js' */
/** @import { Context } from '../context.js' */

/** A replay that takes longer than this offers to stop. */
const PATIENCE_MS = 250;

/**
 * @param {Context} context
 * @param {import('../../../store/moment-link.js').Link} link
 * @returns {Promise<News>}
 */
export async function follow(context, link) {
  let route;
  try {
    route = context.engine.routeInLink(link.moment);
  } catch (error) {
    return { text: messageOf(error) };
  }
  const { fault, isComplete } = await replay(context, route, 'link');
  const stopped = fill(words.linkStopped, { moves: context.game.current()?.moment.moves ?? 0 });
  return { text: fault ?? (isComplete ? words.linked : stopped) };
}

/**
 * @param {Context} context
 * @param {Uint8Array} route
 * @param {News} news What to tell if the game gets there.
 * @returns {Promise<News>}
 */
export async function goAlong(context, route, news) {
  const { fault, isComplete } = await replay(context, route, 'link');
  const stopped = fill(words.notReached, { moves: context.game.current()?.moment.count ?? 0 });
  return isComplete ? news : { ...news, text: fault ?? stopped };
}

/** @type {(context: Context, route: Uint8Array) => Promise<News>} */
export const walk = async (context, route) => ({
  text: sentences(words.walked, await replay(context, route, 'walkthrough')),
});

/**
 * Plays an earlier build's moves, and takes over its saves.
 * @param {Context} context
 * @param {EarlierBuild} earlier
 * @returns {Promise<News | undefined>}
 */
export async function carryOver(context, earlier) {
  const [{ game, autosave, signal, emit }, { key, route, wasInPlay }] = [context, earlier];
  await autosave.work.join(key);
  const saves = await during(signal, new Work(key).list('position')).catch(() => undefined);
  const report = await replay(context, route, 'new-build');
  const remade = (saves ?? [])
    .map(fileIn)
    .map((it) => fileAsContent({ ...it, bytes: game.replay().remadeSave(it.bytes) ?? it.bytes }));
  await during(signal, autosave.work.add(remade));
  const unread = saves ? undefined : words.savesUnread;
  const place = report.earlierPlace;
  emit('carry', earlier);
  const text = wasInPlay
    ? sentences(words.replayed, report, unread)
    : sentences(words.carriedOver, report, place && fill(words.leftAt, { place }), unread);
  return { text };
}

/**
 * Takes a reader to their place in a corrected adventure, and tells only of a fault.
 * @param {Context} context
 * @param {EarlierBuild} earlier
 * @param {string} [name] The reader's, for a correction that has begun to use it.
 * @returns {Promise<News | undefined>}
 */
export async function carryPlace(context, { key, route, position }, name) {
  await context.autosave.work.join(key);
  const named =
    position && name ? position.replace('\n', () => `\nfirst-name ${name}\n`) : position;
  const { fault } = await replay(context, route, 'new-build', named);
  return fault ? { text: fault } : undefined;
}

/**
 * After each edit in the editor. The author's presses are played again, so that a changed rule shows
 * its effect. Only if they stop short is the place found by its names.
 * @param {Context} context
 * @param {EarlierBuild} earlier
 * @returns {Promise<News | undefined>}
 */
export async function keepPlace(context, { route, position }) {
  let report = await replay(context, route, 'new-build');
  if (!report.isComplete && position) report = await replay(context, route, 'new-build', position);
  return report.isComplete ? undefined : { text: sentences(words.carriedOver, report) };
}

/**
 * @param {Context} context
 * @param {Uint8Array} route
 * @param {Purpose} purpose
 * @param {string} [position] Where it is to end, by names.
 * @returns {Promise<Report>}
 */
async function replay(
  { game, autosave, notice, signal, seed, offers, disable, jump },
  route,
  purpose,
  position,
) {
  const play = async () => {
    const [player, playing, enable] = [game.replay(), within(signal), disable()];
    const stop = { label: words.stop, action: () => playing.abort() };
    const offerStop = () => playing.signal.aborted || notice.insist(words.replaying, [stop]);
    setTimeout(offerStop, PATIENCE_MS);
    try {
      player.start(route, purpose, seed(), position);
      await during(
        signal,
        inSlices(() => player.playSome(), playing.signal),
      );
      // A fault is left on the screen for someone who can look into it.
      return await autosave.withBlocks(() => player.finish(offers('inspector')));
    } finally {
      playing.abort();
      enable();
    }
  };
  /** @type {Promise<Report> | undefined} */
  let report;
  // Even a replay that has failed has moved the game, so the screen is drawn afresh.
  await jump(() => (report = play()).catch(() => {}));
  return /** @type {Promise<Report>} */ (report);
}

/**
 * @param {string} first
 * @param {Report} report
 * @param {(string | null | undefined)[]} rest
 */
function sentences(first, { played: count, stoppedBefore: command, left, fault }, ...rest) {
  const stop = typeof command === 'string' && fill(words.stoppedAt, { command, left });
  return [fill(first, { count }), stop, fault, ...rest].filter(Boolean).join(' ');
}

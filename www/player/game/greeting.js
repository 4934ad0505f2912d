// The rest of the plan for opening a game, once it is on the page: replays of earlier moves and of
// a link, and what the reader is told and offered.

import { messageOf } from '../../../api/errors.js';
import { fill, words } from '../../i18n/index.js';
import { during } from '../../lifetime.js';
import { earlierBuild, storedBuilds } from '../../store/builds.js';
import { forgetLink, pendingLink } from '../../store/moment-link.js';
import { download } from '../../ui/dom.js';
import { Notice, offer } from '../../ui/notice.js';

/** @import { NamedBytes, OpeningFacts } from '../../../pkg/triptych.js' */
/** @import { EarlierBuild } from '../../store/builds.js' */
/** @import { Link } from '../../store/moment-link.js' */
/** @import { News } from '../../ui/notice.js' */
/** @import { Context } from '../features/context.js' */
/** @typedef {(replays: typeof import('../features/replay/replayer.js')) => Promise<News | undefined>} Replay */

/**
 * Gives what to tell the reader.
 * @param {Context} context
 * @param {import('./opening.js').Opening} opening
 * @param {NamedBytes[]} positions The saved positions that came with the story.
 * @returns {Promise<(News | false | undefined)[]>}
 */
export async function greet(context, opening, positions) {
  const { plan, link, earlier, own, reader, importNews } = opening;
  const { game, info, autosave, ownsAddress, loadSave } = context;
  // A pupil is asked nothing and told nothing: Share has warned their teacher of what has gone.
  const isByNames = info.identity || reader;
  const carried = earlier?.isSure
    ? await replay(context, (it) =>
        isByNames
          ? it.carryPlace(context, earlier, info.asksFirstName ? reader?.name : undefined)
          : it.carryOver(context, earlier),
      )
    : offerCarryingOver(context, earlier);
  const before = earlier?.isSure ? game.current()?.moment.id : own;
  const followed = link && plan.link === 'follow' && (await replay(context, follow(context, link)));
  const here = game.current()?.moment;
  const resumed = here?.moves && !earlier?.isSure && fill(words.resumed, { moves: here.count });
  const arrival = (followed && followed.text) || importNews || resumed || undefined;
  const saveDamaged = () => download(`${info.title} - damaged.bin`, new Blob(autosave.damaged));
  const actions = positions.map(({ name, bytes }) => ({
    label: name,
    action: () => loadSave(bytes),
  }));
  return [
    autosave.damaged.length > 0 && offer(words.damaged, words.downloadDamaged, saveDamaged),
    carried,
    { text: arrival, actions: backTo(context, before) },
    link && plan.link === 'offer' && offerLink(context, link),
    // On someone else's page, the link may be meant for another player.
    link && plan.link === 'other-game' && ownsAddress && { text: fill(words.otherLink, link) },
    actions.length > 0 && { text: words.restoreOne, actions },
  ];
}

/**
 * The page's address has become a link while the game is in play.
 * @param {Context} context
 * @param {OpeningFacts} facts
 */
export function followNewLink(context, facts) {
  const link = pendingLink();
  const plan = context.engine.planOpening({ ...facts, hasExport: false, link });
  if (link && plan.link === 'follow') replayOnRequest(context, follow(context, link));
  if (link && plan.link === 'offer') context.notice.tell(offerLink(context, link));
}

/**
 * The browser has answered after all. The game that was begun meanwhile stays where it is.
 * @param {Context} context
 * @param {OpeningFacts} facts
 * @param {string} [moment] Where this build had been left.
 */
export async function offerLateRead(context, facts, moment) {
  const { engine, autosave, signal, place, focus } = context;
  const findEarlier = async () => {
    const stored = await storedBuilds(engine, autosave);
    const plan = engine.planOpening({ ...facts, isPlayed: false, replaced: undefined, stored });
    return earlierBuild(engine, autosave, plan).catch(() => undefined);
  };
  const news = moment
    ? { text: words.found, actions: backTo(context, moment) }
    : offerCarryingOver(context, await during(signal, findEarlier()));
  if (!news) return;
  // The player's own notice would go with the next move.
  const notice = new Notice(focus);
  const actions = news.actions?.map(({ label, action }) => ({
    label,
    action: () => (notice.hide(), action()),
  }));
  place('instead', notice.element);
  notice.tell({ ...news, actions });
}

/**
 * Says whether the file is a list of commands. The reader is asked first, since it would show them
 * the whole game, and may be only their notes.
 * @param {Context} context
 * @param {Uint8Array} file
 */
export function offerWalkthrough(context, file) {
  const { engine, notice } = context;
  const route = engine.routeInWalkthrough(file);
  if (!route) return false;
  const action = () => replayOnRequest(context, (it) => it.walk(context, route));
  const text = fill(words.mayWalk, { count: engine.movesInRoute(route) });
  notice.tell(offer(text, words.walk, action));
  return true;
}

/** @type {(context: Context, route: () => Uint8Array, news: News) => Promise<void>} */
export const followRoute = (context, route, news) =>
  replayOnRequest(context, (it) => it.goAlong(context, route(), news));

/** @type {(context: Context, play: Replay) => ReturnType<Replay>} */
const replay = ({ fetchPart }, play) =>
  fetchPart(() => import('../features/replay/replayer.js')).then(play);

/** @type {(context: Context, link: Link) => Replay} */
const follow = (context, link) => (replays) => {
  bringIntoView(context);
  forgetLink();
  return replays.follow(context, link);
};

/** Scrolls the page to the player that a link leads to. @param {Context} context */
function bringIntoView({ screen }) {
  const { host } = /** @type {ShadowRoot} */ (screen.element.getRootNode());
  host.scrollIntoView({ block: 'nearest' });
}

/**
 * Runs a replay that the reader has asked for, and offers the way back from it.
 * @param {Context} context
 * @param {Replay} play
 */
async function replayOnRequest(context, play) {
  const here = context.game.current()?.moment;
  const news = await replay(context, play).catch((error) => ({ text: messageOf(error) }));
  if (context.signal.aborted) return;
  context.notice.tell(news, { actions: backTo(context, here?.moves ? here.id : undefined) });
}

/**
 * The way back to the reader's own game, if they are no longer there.
 * @param {Context} context
 * @param {string} [own]
 */
function backTo({ game, goTo }, own) {
  const isElsewhere = own && own !== game.current()?.moment.id;
  return isElsewhere ? [{ label: words.backToOwn, action: () => goTo(own) }] : [];
}

/** @type {(context: Context, earlier?: EarlierBuild) => News | undefined} */
const offerCarryingOver = (context, earlier) =>
  earlier &&
  offer(words.mayBeBuild, words.replayAnyway, () =>
    replayOnRequest(context, (it) => it.carryOver(context, earlier)),
  );

/**
 * @param {Context} context
 * @param {Link} link A link that was made on another build of this game.
 */
function offerLink(context, link) {
  bringIntoView(context);
  const action = () => replayOnRequest(context, follow(context, link));
  return offer(words.otherRelease, words.followAnyway, action);
}

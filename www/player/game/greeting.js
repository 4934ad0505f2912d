// What is done and said when a game opens: replays of earlier moves and of a link, and offers.

import { forgetLink, pendingLink } from '../../store/moment-link.js';
import { fill, words } from '../../i18n/index.js';
import { findEarlierBuild } from '../../store/builds.js';
import { download } from '../../ui/dom.js';
import { offer } from '../../ui/notice.js';

/** @import { News } from '../../ui/notice.js' */
/** @import { Play } from './story.js' */

/**
 * Gives what to tell the reader.
 * @param {Play} play
 * @param {import('./opening.js').Opening} opening
 * @param {import('../../../pkg/triptych.js').NamedBytes[]} positions Those that came with the story.
 * @returns {Promise<(News | false | undefined)[]>}
 */
export async function greet(play, { earlier, own, isImport, importNews }, positions) {
  const { game, autosave } = play;
  if (play.frame.isPreview) return [earlier && (await (await play.replayer()).keepPlace(earlier))];
  const link = isImport ? undefined : pendingLink();
  const isLinked = link?.key === game.key();
  const carried = earlier?.isSure
    ? await (await play.replayer()).carryOver(earlier)
    : offerReplay(play, earlier);
  if (play.isClosed) return [];
  const before = earlier?.isSure ? game.current()?.moment.id : own;
  const followed = link && isLinked ? await follow(play, link) : undefined;
  if (play.isClosed) return [];
  const here = game.current()?.moment;
  const isResumed = here?.moves && !earlier?.isSure;
  const arrival =
    followed?.text ??
    importNews ??
    (isResumed ? fill(words.resumed, { moves: here.count }) : undefined);
  const saveDamaged = () =>
    download(`${play.info.title} - damaged.bin`, new Blob(autosave.damaged));
  const actions = positions.map((it) => ({
    label: it.name,
    action: () => play.controls.loadSave(it.bytes),
  }));
  return [
    autosave.damaged.length > 0 && offer(words.damaged, words.downloadDamaged, saveDamaged),
    carried,
    { text: arrival, actions: backTo(play, before) },
    // Only the page is surely the player that a link was meant for.
    link && !isLinked && offerOtherLink(play, link, play.frame.isPage),
    actions.length > 0 && { text: words.restoreOne, actions },
  ];
}

/**
 * @param {Play} play
 * @param {import('../../store/moment-link.js').Link} link
 */
async function follow(play, link) {
  bringIntoView(play);
  const replayer = await play.replayer();
  forgetLink();
  return replayer.follow(link);
}

/** For the player that a link leads to. @param {Play} play */
const bringIntoView = ({ frame }) => frame.player.scrollIntoView({ block: 'nearest' });

/**
 * Runs a replay that the reader has asked for, and offers the way back from it.
 * @param {Play} play
 * @param {(replayer: Awaited<ReturnType<Play['replayer']>>) => Promise<News | undefined>} replay
 */
async function replayOnRequest(play, replay) {
  const here = play.game.current()?.moment;
  const news = await replay(await play.replayer());
  if (!play.isClosed) play.tell(news, { actions: backTo(play, here?.moves ? here.id : undefined) });
}

/**
 * The way back to the reader's own game, if they are no longer there.
 * @param {Play} play
 * @param {string} [own]
 */
function backTo({ game, controls }, own) {
  const isElsewhere = own && own !== game.current()?.moment.id;
  return isElsewhere ? [{ label: words.backToOwn, action: () => controls.goTo(own) }] : [];
}

/**
 * @param {Play} play
 * @param {import('../../store/builds.js').EarlierBuild} [earlier]
 */
function offerReplay(play, earlier) {
  if (!earlier) return undefined;
  const action = () => replayOnRequest(play, (it) => it.carryOver(earlier));
  return offer(words.mayBeBuild, words.replayAnyway, action);
}

/**
 * @param {Play} play
 * @param {import('../../store/moment-link.js').Link} link One that is not to this build.
 * @param {boolean} isPage
 */
function offerOtherLink(play, link, isPage) {
  const { title, fileStem } = play.autosave.build;
  // Links of the first release have a file's name for a title.
  if (![title, fileStem].includes(link.title))
    return isPage ? { text: fill(words.otherLink, link) } : undefined;
  bringIntoView(play);
  const action = () => replayOnRequest(play, () => follow(play, link));
  return offer(words.otherRelease, words.followAnyway, action);
}

/**
 * The page's address has become a link while the game is in play.
 * @param {Play} play
 */
export function followNewLink(play) {
  const link = pendingLink();
  if (!link) return;
  if (link.key === play.game.key()) replayOnRequest(play, () => follow(play, link));
  else play.tell(offerOtherLink(play, link, false));
}

/**
 * The browser has answered after all. The game that was begun meanwhile stays where it is.
 * @param {Play} play
 * @param {string} [moment] Where this build had been left.
 */
export async function offerLateRead(play, moment) {
  const { warning } = play.controls;
  const earlier = moment
    ? undefined
    : await findEarlierBuild(play.engine, play.autosave).catch(() => undefined);
  if (play.isClosed) return;
  const { text, actions = [] } =
    (moment ? { text: words.found, actions: backTo(play, moment) } : offerReplay(play, earlier)) ??
    {};
  warning.tell({
    text,
    actions: actions.map((it) => ({ ...it, action: () => (warning.hide(), it.action()) })),
  });
}

/**
 * Says whether the file is a list of commands. If a game is under way it asks first, since the file
 * may be only the reader's notes.
 * @param {Play} play
 * @param {Uint8Array} file
 */
export function offerWalkthrough(play, file) {
  const route = play.engine.routeInWalkthrough(file);
  if (!route) return false;
  const action = () => replayOnRequest(play, (it) => it.walk(route));
  const text = fill(words.mayWalk, { count: play.engine.movesInRoute(route) });
  if (play.game.current()?.canUndo) play.tell(offer(text, words.walk, action));
  else action();
  return true;
}

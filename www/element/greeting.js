// What is done and said when a game opens: replays of earlier moves and of a link, and offers.

import { forgetLink, pendingLink } from '../features/history/link.js';
import { words } from '../i18n/index.js';
import { findEarlierBuild } from '../storage/builds.js';
import { download } from '../ui/dom.js';
import { isSavedPosition } from '../sources.js';

/** @import { News } from '../ui/notice.js' */
/** @import { Play } from './play.js' */

/**
 * Gives what to tell the reader.
 * @param {Play} play
 * @param {import('./opening.js').Opening} opening
 * @param {boolean} isPage Only the page is surely the player that a link was meant for.
 * @returns {Promise<(News | undefined)[]>}
 */
export async function greet(play, { earlier, own, isImport, importNews }, isPage) {
  const { game, autosave } = play;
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
    followed?.text ?? importNews ?? (isResumed ? words.resumed(here.moves) : undefined);
  return [
    reportDamage(game.info.title, autosave.damaged),
    carried,
    { text: arrival, actions: backTo(play, before) },
    link && !isLinked ? offerOtherLink(play, link, isPage) : undefined,
    offerPositions(play),
  ];
}

/**
 * @param {Play} play
 * @param {import('../features/history/link.js').Link} link
 */
async function follow(play, link) {
  const replayer = await play.replayer();
  forgetLink();
  return replayer.follow(link);
}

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
 * @param {import('../storage/builds.js').EarlierBuild} [earlier]
 */
function offerReplay(play, earlier) {
  if (!earlier) return undefined;
  const action = () => replayOnRequest(play, (it) => it.carryOver(earlier));
  return { text: words.mayBeBuild, actions: [{ label: words.replayAnyway, action }] };
}

/**
 * @param {Play} play
 * @param {import('../features/history/link.js').Link} link One that is not to this build.
 * @param {boolean} isPage
 */
function offerOtherLink(play, link, isPage) {
  const { title, fileStem } = play.autosave.build;
  // Links of the first release have a file's name for a title.
  if (![title, fileStem].includes(link.title))
    return isPage ? { text: words.otherLink(link.title) } : undefined;
  const action = () => replayOnRequest(play, () => follow(play, link));
  return { text: words.otherRelease, actions: [{ label: words.followAnyway, action }] };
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

/** @param {Play} play For those that came with the story. */
function offerPositions({ source, controls }) {
  const actions = source.files.filter(isSavedPosition).map(({ name, bytes }) => ({
    label: name,
    action: () => controls.loadSave(new Uint8Array(bytes)),
  }));
  return actions.length > 0 ? { text: words.restoreOne, actions } : undefined;
}

/**
 * @param {string} title
 * @param {BlobPart[]} damaged
 */
function reportDamage(title, damaged) {
  const action = () => download(`${title} - damaged.bin`, new Blob(damaged));
  return damaged.length > 0
    ? { text: words.damaged, actions: [{ label: words.downloadDamaged, action }] }
    : undefined;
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
  const text = words.mayWalk(play.engine.movesInRoute(route));
  if (play.game.current()?.canUndo) play.tell({ text, actions: [{ label: words.walk, action }] });
  else action();
  return true;
}

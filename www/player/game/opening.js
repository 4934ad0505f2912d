// Finds the moment that a story or adventure opens at, before anything is shown.

import { codeOf } from '../../../api/errors.js';
import { words } from '../../i18n/index.js';
import { inSlices } from './loop.js';
import { inFull } from '../../sources.js';
import { Autosave } from '../../store/autosave.js';
import { findEarlierBuild } from '../../store/builds.js';
import { bytesOf } from '../../store/logs.js';
import { addFiles } from '../../store/saves.js';
import { settings } from '../../store/settings.js';
import { loadViews } from '../windows/screen.js';

/** @import { Block, Build, Playthrough } from '../../../pkg/triptych.js' */
/** @typedef {Awaited<ReturnType<typeof openPlaythrough>>} Opening */

/**
 * What the last game leaves to the next, which may be the same or a new build of it.
 * @typedef {object} Handover
 * @property {Build} build
 * @property {string} suffix
 * @property {boolean} [isDraft] The reader has made no move of their own in it.
 * @property {string} [moment]
 * @property {() => Block[]} unsaved
 * @property {() => Promise<Uint8Array>} [route] Present if it is in play, and has moves.
 */

/**
 * @param {Playthrough} game
 * @param {import('../current-game.js').CurrentGame} current
 * @param {import('./launcher.js').How & { engine: import('../../../api/engine.js').Engine, source: import('./launcher.js').Source, reader?: import('../features/classroom/reader.js').Reader, isWanted(): boolean }} how
 */
export async function openPlaythrough(game, current, how) {
  const { engine, source, reader, isFetched, startsOver, isWanted } = how;
  const [{ frame, handover: previous }, exported] = [current, game.manifest()];
  // An export that the page opens at each visit must not take the reader from their own game.
  const isImport = Boolean(exported && (current.source || !isFetched));
  source.address ??= exported?.address;
  const autosave = new Autosave(game, {
    storage: [frame.player.getAttribute('storage'), reader?.storage].filter(Boolean).join('@'),
    address: inFull(source.address),
    page: frame.isPage ? undefined : location.href.replace(/#.*/, ''),
  });
  // Even one whose title has been changed is the same game.
  if (frame.isPreview) autosave.build.ifid = 'preview';
  const noteUnread = (/** @type {unknown} */ error) => {
    if (codeOf(error) === 'internal') throw error;
    autosave.isUnread = true;
    autosave.report(false);
    return undefined;
  };
  const same = previous?.build.key === autosave.key ? previous : undefined;
  await autosave.open(isWanted).catch(noteUnread);
  if (same) game.adoptBlocks(bytesOf(same.unsaved()));
  const wanted = same?.moment ?? frame.bookmark.take(game.key());
  if (!startsOver) await autosave.withBlocks(() => game.resume(wanted)).catch(noteUnread);

  const here = game.current()?.moment;
  const inPlay = previous?.suffix === autosave.suffix ? previous : undefined;
  const isNewBuild = !game.isPlayed() && !isImport && !startsOver;
  const earlier = isNewBuild
    ? await findEarlierBuild(engine, autosave, inPlay).catch(noteUnread)
    : undefined;
  /** The moment where the reader's own game had been left. */
  const own = here?.moves ? here.id : undefined;
  const importNews =
    exported && (await importExport(game, autosave, isImport ? undefined : own, isWanted));
  const windows = /** @type {import('../windows/screen.js').Windows} */ (game.takeLayout());
  await loadViews(windows);
  // Or the text would move when the map came.
  if (settings.hasMap) await import('../features/map/view.js').catch(() => {});
  const isRedraft = inPlay?.isDraft && engine.predecessor(autosave.build, inPlay.build, [])?.isSure;
  /** The key of the draft whose place on the shelf it takes. */
  const draft = isRedraft ? inPlay.build.key : undefined;
  return {
    game,
    engine,
    source,
    reader,
    autosave,
    windows,
    earlier,
    draft,
    own,
    isImport,
    importNews,
  };
}

/**
 * Gives what to tell the reader, if anything.
 * @param {Playthrough} game
 * @param {Autosave} autosave
 * @param {string | undefined} stayAt The reader's own moment, if the export is not to move them.
 * @param {() => boolean} isWanted
 */
async function importExport(game, autosave, stayAt, isWanted) {
  let saves;
  try {
    saves = game.startImport();
  } catch (error) {
    if (codeOf(error) !== 'damaged') throw error;
    return words.badExport;
  }
  const moment = await inSlices(() => game.importSome(), isWanted);
  await autosave.withBlocks(() => game.goTo(stayAt ?? moment ?? ''));
  // If the browser keeps nothing, the autosave says so.
  await addFiles(autosave.savesKey, saves).catch(() => {});
  return stayAt ? undefined : words.imported;
}

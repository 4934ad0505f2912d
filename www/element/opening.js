// Finds the moment that a story or adventure opens at, before anything is shown.

import { codeOf } from '../../api/errors.js';
import { words } from '../i18n/index.js';
import { Autosave } from '../storage/autosave.js';
import { findEarlierBuild } from '../storage/builds.js';
import { bytesOf } from '../storage/logs.js';
import { addFiles } from '../storage/saves.js';
import { settings } from '../storage/settings.js';
import { loadViews } from '../windows/screen.js';
import { inSlices } from '../runner.js';

/** @import { Block, Build, Export, Playthrough } from '../../pkg/triptych.js' */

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
 * @typedef {object} Circumstances
 * @property {import('../../api/engine.js').Engine} engine
 * @property {Export} [exported]
 * @property {boolean} isOwnGame The page opens it at each visit, and the reader did not ask to.
 * @property {boolean} [startsOver]
 * @property {Handover} [previous]
 * @property {{ storage?: string, address?: string, page?: string }} origin
 * @property {import('../storage/bookmark.js').Bookmark} bookmark
 * @property {() => boolean} isWanted
 */

/**
 * @typedef {object} Opening
 * @property {Playthrough} game
 * @property {import('../../api/engine.js').Engine} engine
 * @property {Autosave} autosave
 * @property {import('../windows/screen.js').Windows} windows
 * @property {import('../storage/builds.js').EarlierBuild} [earlier]
 * @property {string} [draft] The key of the draft whose place on the shelf it takes.
 * @property {string} [own] The moment where the reader's own game had been left.
 * @property {boolean} [isImport] The reader has asked for an export, which comes before all else.
 * @property {string} [importNews]
 */

/**
 * @param {Playthrough} game
 * @param {Circumstances} circumstances
 */
export async function openPlaythrough(game, circumstances) {
  const { engine, exported, isOwnGame, startsOver, previous, bookmark, isWanted } = circumstances;
  const autosave = new Autosave(game, circumstances.origin);
  const same = previous?.build.key === autosave.key ? previous : undefined;
  await autosave.open(isWanted).catch((it) => noteUnread(autosave, it));
  if (same) game.adoptBlocks(bytesOf(same.unsaved()));
  const wanted = same?.moment ?? bookmark.take(game.key());
  if (!startsOver)
    await autosave.withBlocks(() => game.resume(wanted)).catch((it) => noteUnread(autosave, it));

  const here = game.current()?.moment;
  const isImport = exported && !isOwnGame;
  const inPlay = previous?.suffix === autosave.suffix ? previous : undefined;
  const earlier =
    game.isPlayed() || isImport || startsOver
      ? undefined
      : await findEarlierBuild(engine, autosave, inPlay).catch((it) => noteUnread(autosave, it));
  const own = here?.moves ? here.id : undefined;
  const importNews =
    exported &&
    (await importExport(game, autosave, exported, isImport ? undefined : own, isWanted));
  const windows = /** @type {Opening['windows']} */ (game.takeLayout());
  await loadViews(windows);
  // Or the text would move when the map came.
  if (settings.hasMap) await import('../features/map/view.js').catch(() => {});
  return /** @type {Opening} */ ({
    game,
    engine,
    autosave,
    windows,
    earlier,
    draft:
      inPlay?.isDraft && engine.predecessor(autosave.build, inPlay.build, [])?.isSure
        ? inPlay.build.key
        : undefined,
    own,
    isImport,
    importNews,
  });
}

/**
 * @param {Autosave} autosave
 * @param {unknown} error
 */
function noteUnread(autosave, error) {
  if (codeOf(error) === 'internal') throw error;
  autosave.isUnread = true;
  autosave.report(false);
}

/**
 * Gives what to tell the reader, if anything.
 * @param {Playthrough} game
 * @param {Autosave} autosave
 * @param {Export} exported
 * @param {string | undefined} stayAt The reader's own moment, if the export is not to move them.
 * @param {() => boolean} isWanted
 */
async function importExport(game, autosave, { manifest, history, saves }, stayAt, isWanted) {
  try {
    game.startImport(new TextEncoder().encode(JSON.stringify(manifest)), history);
  } catch (error) {
    if (codeOf(error) !== 'damaged') throw error;
    return words.badExport;
  }
  const moment = await inSlices(() => game.importSome(), isWanted);
  await autosave.withBlocks(() => game.goTo(stayAt ?? moment ?? ''));
  const files = manifest.saves.map((save, at) => ({
    ...save,
    place: save.place ?? undefined,
    bytes: saves[at],
  }));
  // If the browser keeps nothing, the autosave says so.
  await addFiles(autosave.savesKey, files).catch(() => {});
  return stayAt ? undefined : words.imported;
}

// Finds the moment that a story or an adventure opens at, before anything is shown. The shell
// gathers the facts, and `planOpening` in Rust decides.

import { engine as engineOf } from '../../../api/engine.js';
import { codeOf } from '../../../api/errors.js';
import { fetched } from '../../../api/parts.js';
import { words } from '../../i18n/index.js';
import { during, inSlices } from '../../lifetime.js';
import { inFull } from '../../sources.js';
import { Autosave } from '../../store/autosave.js';
import { earlierBuild, findTitle, storedBuilds } from '../../store/builds.js';
import { bytesOf } from '../../store/logs.js';
import { pendingLink } from '../../store/moment-link.js';
import { useRules } from '../../store/records.js';
import { remarkAsContent } from '../../store/remarks.js';
import { dataFilesAsContent, fileAsContent } from '../../store/saves.js';
import { settings } from '../../store/settings.js';
import { fetchMap } from '../features/map/index.js';
import { screenSize } from '../screen-size.js';
import { loadViews } from '../windows/screen.js';

/** @import { Block, Build, Info, Playthrough } from '../../../pkg/triptych.js' */
/** @typedef {Awaited<ReturnType<typeof findPlace>>} Opening */

/**
 * What the last game leaves to the next, which may be the same or a new build of it.
 * @typedef {object} Handover
 * @property {Build} build
 * @property {string} suffix
 * @property {string} [moment]
 * @property {string} [position] An adventure's, by names.
 * @property {() => Block[]} unsaved
 * @property {() => Promise<Uint8Array>} [route] Present if the game is in play, and has moves.
 */

/**
 * @typedef {object} Circumstances
 * @property {Info} info
 * @property {import('../../../api/engine.js').Engine} engine
 * @property {import('../features/context.js').Source} source
 * @property {import('../frame.js').Frame} frame
 * @property {AbortSignal} signal
 * @property {import('../../store/bookmark.js').Bookmark} bookmark
 * @property {boolean} isFirst The player has held no game before.
 * @property {Handover} [previous]
 * @property {import('../../sources.js').Files} dataFiles The data files that came with the story.
 */

/**
 * @param {Playthrough} game
 * @param {import('./launcher.js').How & Circumstances} how
 */
export async function findPlace(game, how) {
  const { info, engine, source, frame, signal, bookmark, previous } = how;
  useRules(() => engineOf(source.module));
  const reader = await during(signal, askWhoIfShared(game, how));
  const [log, key] = [game.log(), game.key()];
  const exported = log.manifest();
  source.address ??= exported?.address;
  game.input({ type: 'resize', ...screenSize(frame, info.cell) });
  const storage = [frame.player.getAttribute('storage'), reader?.storage].filter(Boolean).join('@');
  const isReadable = await findTitle(game, info, storage, signal);
  const autosave = new Autosave(game, signal, {
    storage,
    address: inFull(source.address),
    page: frame.host.ownsAddress ? undefined : location.href.replace(/#.*/, ''),
  });
  frame.host.identify?.(autosave.build);
  const noteUnread = (/** @type {unknown} */ error) => {
    if (codeOf(error) === 'internal') throw error;
    return void autosave.noteUnread();
  };
  if (isReadable) await autosave.open().catch(noteUnread);
  else autosave.noteUnread();
  const same = previous?.build.key === autosave.key ? previous : undefined;
  if (same) log.adoptBlocks(bytesOf(same.unsaved()));

  const inPlay = previous?.suffix === autosave.suffix ? previous : undefined;
  const isPlayed = game.isPlayed();
  const link = pendingLink();
  /** @type {import('../../../pkg/triptych.js').OpeningFacts} */
  const facts = {
    build: autosave.build,
    key,
    isPlayed,
    link,
    isFirst: how.isFirst,
    startsOver: Boolean(how.startsOver),
    isFetched: Boolean(how.isFetched),
    hasExport: Boolean(exported),
    replaced: inPlay && { ...inPlay, hasMoves: Boolean(inPlay.route) },
    stored: isPlayed && !info.identity ? [] : await during(signal, storedBuilds(engine, autosave)),
  };
  const plan = engine.planOpening(facts);
  if (plan.succeeds && inPlay) await autosave.work.join(inPlay.build.key);
  await during(signal, autosave.work.add(dataFilesAsContent(how.dataFiles)));
  const wanted = same?.moment ?? bookmark.take(key);
  if (plan.resumes) await autosave.withBlocks(() => game.resume(wanted)).catch(noteUnread);
  const here = game.current()?.moment;
  /** The moment where the reader's own game had been left. */
  const own = here?.moves ? here.id : undefined;
  const earlier = await during(signal, earlierBuild(engine, autosave, plan, inPlay)).catch(
    noteUnread,
  );
  const stayAt = plan.export === 'stay' ? own : undefined;
  // An earlier release's export has its writer's notes, which are not for a page's visitors.
  const takesNotes = Boolean(frame.host.isPersonal) && !how.isFetched;
  const importNews =
    plan.export && (await importExport(game, autosave, { stayAt, takesNotes }, signal));

  const windows = /** @type {import('../windows/screen.js').Windows} */ (game.takeLayout());
  await loadViews(windows);
  // The text would move if the map came later.
  if (settings.hasMap) await fetchMap().catch(() => {});
  return {
    game,
    info,
    engine,
    source,
    signal,
    bookmark,
    reader,
    autosave,
    windows,
    facts,
    plan,
    link,
    own,
    earlier,
    importNews,
  };
}

/**
 * @param {Playthrough} game
 * @param {Circumstances} circumstances
 */
async function askWhoIfShared(game, { info: { kind, classroom }, source, frame, signal }) {
  const { player, notice, stage, host } = frame;
  const isShared = kind === 'adventure' && (classroom || settings.isShared);
  if (!isShared || player.getAttribute('storage') === 'none') return undefined;
  const { askWho } = await during(signal, fetched(import('../features/classroom/who.js')));
  notice.hide();
  const edit = host.edit?.bind(host, source.files);
  return askWho(game, { stage, hasAttention: host.hasAttention, edit }, signal);
}

/**
 * Gives what to tell the reader, if anything.
 * @param {Playthrough} game
 * @param {Autosave} autosave
 * @param {{ stayAt?: string, takesNotes: boolean }} how `stayAt` is the reader's own moment, if the
 *   export is not to move them.
 * @param {AbortSignal} signal
 */
async function importExport(game, autosave, { stayAt, takesNotes }, signal) {
  const log = game.log();
  const remarks = log.manifest()?.remarks ?? [];
  let saves;
  try {
    saves = log.startImport();
  } catch (error) {
    if (codeOf(error) !== 'damaged') throw error;
    return words.badExport;
  }
  const moment = await inSlices(() => log.importSome(), signal);
  await autosave.withBlocks(() => game.goTo(stayAt ?? moment ?? ''));
  const wanted = saves.filter((it) => takesNotes || it.kind !== 'notes');
  await during(
    signal,
    autosave.work.add([...wanted.map(fileAsContent), ...remarks.map(remarkAsContent)]),
  );
  return stayAt ? undefined : words.imported;
}

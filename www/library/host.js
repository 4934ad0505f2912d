// The landing page as the player's host. It keeps each game in the library, and has a use for files
// that are not one game to play.

import { words as playerWords } from '../i18n/index.js';
import { fill, words } from '../i18n/page.js';
import { publish } from '../publish.js';
import { handOver } from '../store/drafts.js';
import { intake } from './intake.js';
import { keepOnShelf, shelveIfNew } from './shelving.js';

/** @import { Context } from '../player/features/context.js' */
/** @import { Launcher } from '../player/game/launcher.js' */
/** @import { Files } from '../sources.js' */

/** Sharing goes by the same control as an export, so a pupil is not offered the game's files. */
const SHARING = /** @type {const} */ ({ group: 'sharing', control: 'history' });

/** @param {Launcher} launcher */
const fetchBackups = ({ frame }) => frame.notice.fetchPart(() => import('./backups.js'));

/** @type {(launcher: Launcher, release?: string) => Promise<unknown>} */
export const backUp = async (launcher, release) => (await fetchBackups(launcher)).backUp(release);

/** @type {(launcher: Launcher, entries: import('../sources.js').Entry[], onDone?: () => void) => Promise<unknown>} */
export const restore = async (launcher, entries, onDone) =>
  (await fetchBackups(launcher)).restoreWithReport(entries, onDone);

/** @type {(launcher: Launcher, files: Files) => Promise<void>} */
export const edit = ({ frame }, files) =>
  handOver(files).then(
    () => location.assign('write.html#open'),
    () => frame.notice.show(words.noEditing),
  );

/**
 * @param {Launcher} launcher
 * @param {() => void} showLibrary
 * @param {(title: string) => void} showTitle
 * @returns {import('../player/host.js').Host}
 */
export function libraryHost(launcher, showLibrary, showTitle) {
  const { notice } = launcher.frame;
  /** @param {Context} context */
  const addToMenu = ({ menu, info }) =>
    menu.push(
      { ...SHARING, label: words.backUpGame, action: () => backUp(launcher, info.id) },
      {
        ...SHARING,
        group: 'authoring',
        label: playerWords.publish,
        action: () => publish(launcher),
      },
    );
  return {
    features: [keepOnShelf(showTitle), addDocuments, addToMenu],
    prepare: shelveIfNew,
    isPersonal: true,
    ownsAddress: true,
    hasAttention: true,
    showsMistakes: true,
    needsAllImages: true,
    pictureTools: 'page',
    pictureSettings: (hasSameFiles) => (hasSameFiles ? 'follow' : 'reset'),
    setState: (name, isOn) => document.documentElement.classList.toggle(`is-${name}`, isOn),
    edit: (files) => edit(launcher, files),
    warn: (warnings) => notice.add({ text: warnings.join('\n') }),
    ...intake(launcher, {
      showLibrary,
      restoreBackup: (entries) => restore(launcher, entries, showLibrary),
      edit: (files) => edit(launcher, files),
      attach: (context, files) => attach(context, files, 'found'),
    }),
  };
}

/** The menu lists what a game came with, and what came with it this time is kept. @param {Context} context */
function addDocuments(context) {
  const { autosave, source, menu, notice, on } = context;
  const label = async () => {
    // The pane says so if they cannot be read.
    const { length } = await autosave.work.list('document').catch(() => []);
    return length ? `${playerWords.documents} (${length})` : playerWords.documents;
  };
  menu.push({ group: 'papers', label, action: () => showDocuments(context) });
  on('start', async ({ files, isImport }) => {
    const hasOthers = files.some((it) => !source.files.some(({ name }) => name === it.name));
    if (hasOthers && !isImport) notice.add(await attach(context, files, 'added'));
  });
}

/** @param {Context} context */
const showDocuments = async (context) =>
  (await context.fetchPart(() => import('./documents.js'))).showDocuments(context);

/**
 * Keeps the documents among some files with the game. Gives what to tell the reader, if anything.
 * @param {Context} context
 * @param {Files} files
 * @param {'found' | 'added'} counted
 */
async function attach(context, files, counted) {
  const { autosave, source, notice, signal, fetchPart } = context;
  const adding = await fetchPart(() => import('./adding.js'));
  const counts = await adding
    .attach(autosave.work, files, source.files, fetchPart)
    .catch((error) => error);
  if (counts instanceof DOMException) return { text: words.storageFailed };
  // Files that cannot be sorted have been refused already, with the reason.
  if (!counts[counted] || signal.aborted) return undefined;
  const action = () => (notice.hide(), showDocuments(context));
  const text = fill(words.attached, { count: counts[counted] });
  return { text, actions: [{ label: words.showAttached, action }] };
}

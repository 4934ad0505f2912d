// The landing page as the player's host. It keeps each game in the library, and has a use for files
// that are not one game to play.

import { words as playerWords } from '../i18n/index.js';
import { fill, words } from '../i18n/page.js';
import { documentNames } from '../store/documents.js';
import { handOver } from '../store/drafts.js';
import { intake } from './intake.js';
import { keepOnShelf } from './shelving.js';

/** @import { Context } from '../player/features/context.js' */
/** @import { Launcher } from '../player/game/launcher.js' */
/** @import { Files } from '../store/shelf.js' */

/** @param {Launcher} launcher */
export const fetchLibrary = ({ frame }) => frame.notice.fetchPart(() => import('./library.js'));

/** @param {Launcher} launcher */
export async function publish(launcher) {
  const load = () => import('../publish.js');
  await (await launcher.frame.notice.fetchPart(load)).publish(launcher);
}

/** @type {(launcher: Launcher, files: Files) => Promise<void>} */
export const edit = ({ frame }, files) =>
  handOver(files).then(
    () => location.assign('write.html#open'),
    () => frame.notice.show(words.noEditing),
  );

/**
 * @param {Launcher} launcher
 * @param {() => void} showLibrary
 * @returns {import('../player/host.js').Host}
 */
export function libraryHost(launcher, showLibrary) {
  const { notice } = launcher.frame;
  /** @param {Context} context */
  const addPublish = ({ menu }) =>
    menu.push({ group: 'sharing', label: playerWords.publish, action: () => publish(launcher) });
  return {
    features: [keepOnShelf, addDocuments, addPublish],
    ownsAddress: true,
    hasAttention: true,
    showsMistakes: true,
    needsAllImages: true,
    pictureTools: 'page',
    pictureSettings: (hasSameFiles) => (hasSameFiles ? 'follow' : 'reset'),
    setState: (name, isOn) => document.documentElement.classList.toggle(`is-${name}`, isOn),
    warn: (warnings) => notice.add({ text: warnings.join('\n') }),
    ...intake(launcher, {
      showLibrary,
      edit: (files) => edit(launcher, files),
      attach: (context, files) => attach(context, files, 'found'),
    }),
  };
}

/** The menu lists what a game came with, and what came with it this time is kept. @param {Context} context */
function addDocuments(context) {
  const { game, source, menu, notice, on } = context;
  const label = async () => {
    const { length } = await documentNames(game.key());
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
  const { game, source, notice, signal, fetchPart } = context;
  const library = await fetchPart(() => import('./library.js'));
  const counts = await library.attach(game.key(), files, source.files).catch(() => undefined);
  if (!counts?.[counted] || signal.aborted) return undefined;
  const action = () => (notice.hide(), showDocuments(context));
  const text = fill(words.attached, { count: counts[counted] });
  return { text, actions: [{ label: words.showAttached, action }] };
}

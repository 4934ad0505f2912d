// What the landing page does with files that are dropped or picked, besides opening one game.

import { engine } from '../../api/engine.js';
import { codeOf } from '../../api/errors.js';
import { fill, language } from '../i18n/language.js';
import { words } from '../i18n/page.js';
import { readEntries } from '../sources.js';
import { hasResults } from '../store/readings.js';
import { MAX_FILES, areLayers, hasExport, isBackup, needsSurvey } from '../clues.js';

/** @import { Context } from '../player/features/context.js' */
/** @import { Launcher } from '../player/game/launcher.js' */
/** @import { Entry, Files } from '../sources.js' */

/**
 * @typedef {object} Uses
 * @property {() => void} showLibrary
 * @property {(entries: Entry[]) => Promise<unknown>} restoreBackup
 * @property {(files: Files) => Promise<void>} edit
 * @property {(context: Context, files: Files) => Promise<import('../ui/notice.js').News | undefined>} attach
 */

/** The refusals of files that may yet hold games: in inner zips, or beside too much else. */
const WORTH_A_SURVEY = ['unrecognised', 'unsupported', 'too-large'];

/**
 * @param {Launcher} launcher
 * @param {Uses} uses
 * @returns {Pick<import('../player/host.js').Host, 'checkCount' | 'takeUnread' | 'revise' | 'takeRefused'>}
 */
export function intake(launcher, { showLibrary, restoreBackup, edit, attach }) {
  const { notice, player } = launcher.frame;

  /** @param {Entry[]} entries */
  async function restore(entries) {
    notice.hide();
    await restoreBackup(entries);
    return true;
  }

  /** @param {Entry[]} entries */
  async function gatherResults(entries) {
    const load = () => import('../player/features/classroom/results.js');
    await (await notice.fetchPart(load)).showGathered(entries);
    notice.hide();
    return true;
  }

  /**
   * Says whether the files have been dealt with.
   * @param {Entry[]} entries
   * @param {boolean} isRefused The player has tried to open them.
   */
  async function collect(entries, isRefused) {
    const load = () => Promise.all([import('./collect.js'), import('./zip.js')]);
    const [library, { unzip }] = await notice.fetchPart(load);
    const how = {
      unzip,
      fetchPart: notice.fetchPart,
      isRefused,
      onShow: () => notice.hide(),
      onDone: showLibrary,
    };
    const outcome = await library.collect(entries, how);
    return outcome === 'backup' ? restore(entries) : outcome === 'reported';
  }

  /** Says whether the files were testers', for the game in play. @param {Entry[]} entries */
  async function takeExports(entries) {
    const { areFromTesters } = await notice.fetchPart(() => import('./testers.js'));
    const [files, { story }] = [await readEntries(entries), launcher];
    if (!story || !areFromTesters(files, story)) return false;
    notice.hide();
    return story.takeCases(files);
  }

  return {
    checkCount(count) {
      if (count > MAX_FILES)
        throw new Error(fill(words.tooManyFiles, { count: MAX_FILES.toLocaleString(language) }));
    },

    async takeUnread(entries) {
      if (player.hasAttribute('stylesheet') || hasLook(entries)) {
        const { takeLook } = await notice.fetchPart(() => import('./author-look.js'));
        if (!entries.some(isForPage) && (await takeLook(launcher, entries))) return true;
      }
      if (launcher.story && (await hasExport(entries)) && (await takeExports(entries))) return true;
      if (await isBackup(entries)) return restore(entries);
      if (await hasResults(entries)) return gatherResults(entries);
      return (await needsSurvey(entries)) && collect(entries, false);
    },

    revise: (files) => revise(launcher, files),

    async takeRefused(files, error) {
      const [{ story }, code] = [launcher, codeOf(error)];
      if (code === 'several-games') return collect(files.map(asEntry), true);
      const isNoGame = code === 'unrecognised' || code === 'unsupported';
      if (isNoGame && story && files.some((it) => isCase(it, story)) && story.takeCases(files))
        return (notice.hide(), true);
      if (isNoGame && !story && areLayers(files)) return edit(files).then(() => true);
      // Loose files that are dropped on a game are meant for it.
      const isPile = files.some(isFromPile) || (!story && files.length > 1);
      if (
        isPile &&
        WORTH_A_SURVEY.includes(code ?? '') &&
        (await collect(files.map(asEntry), true))
      )
        return true;
      if (!isNoGame || !story) return false;
      const news = await attach(story.context, files);
      // A list of commands is also offered to be played.
      if (news && !story.takeFile(files)) notice.tell(news);
      return Boolean(news);
    },
  };
}

/**
 * A solution may be written as a transcript, and is kept as a document all the same.
 * @type {(file: Files[0], story: NonNullable<Launcher['story']>) => boolean}
 */
const isCase = ({ name, bytes }, story) =>
  !/(walk|solu|hint|read.?me)[^/]*$|\.(md|html?)$/i.test(name) &&
  story.engine.hasReplies(new Uint8Array(bytes));

/** @param {Entry} entry */
const isForPage = ({ name }) => /\.(html?|js)$/i.test(name);

/** The sheets of a web release are for its own page, and are not tried. @param {Entry[]} entries */
const hasLook = (entries) =>
  entries.some(({ name }) => /\.css$/i.test(name)) && !entries.some(isForPage);

/** Whether the file is a zip, or came in a folder. @param {Files[0]} file */
const isFromPile = ({ name, bytes }) =>
  name.includes('/') || new TextDecoder().decode(bytes.slice(0, 4)) === 'PK\x03\x04';

/** @type {(file: Files[0]) => Entry} */
function asEntry({ name, bytes }) {
  const blob = new Blob([/** @type {BlobPart} */ (bytes)]);
  return { name, size: blob.size, blob: async () => blob };
}

/**
 * The files of the game in play with the dropped ones among them, if those are a revision of it.
 * @param {Launcher} launcher
 * @param {Files} dropped
 */
async function revise({ source, story }, dropped) {
  if (!source) return undefined;
  const hasPicture = story?.info.kind !== 'story' || Boolean(story.info.illustration);
  const [own, given] = [source.files, dropped].map((files) => files.map(({ name }) => name));
  const names = (await engine(source.module)).revise(own, given, hasPicture);
  if (!names) return undefined;
  const kept = source.files.filter(({ name }) => !names.includes(name));
  return [...kept, ...names.map((name, at) => ({ ...dropped[at], name }))];
}

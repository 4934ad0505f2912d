// What the landing page does with files that are dropped or picked, besides opening one game.

import { engine } from '../../api/engine.js';
import { codeOf } from '../../api/errors.js';

/** @import { Context } from '../player/features/context.js' */
/** @import { Launcher } from '../player/game/launcher.js' */
/** @import { Files } from '../store/shelf.js' */

/**
 * @typedef {object} Uses
 * @property {() => void} showLibrary
 * @property {(files: Files) => Promise<void>} edit
 * @property {(context: Context, files: Files) => Promise<import('../ui/notice.js').News | undefined>} attach
 */

/** Where a zip has the name of its first entry. */
const FIRST_NAME = 30;
const BACKUP = 'triptych-library.json';

/**
 * @param {Launcher} launcher
 * @param {Uses} uses
 * @returns {Pick<import('../player/host.js').Host, 'receive' | 'takeRefused'>}
 */
export function intake(launcher, { showLibrary, edit, attach }) {
  const { notice } = launcher.frame;
  const fetchLibrary = () => notice.fetchPart(() => import('./library.js'));
  return {
    async receive(files, mayRevise) {
      if (!isBackup(files)) return mayRevise ? revise(launcher, files) : files;
      notice.hide();
      await (await fetchLibrary()).restoreWithReport(files[0].bytes, showLibrary);
    },

    async takeRefused(files, error) {
      const [{ story }, code] = [launcher, codeOf(error)];
      if (code === 'several-games') {
        notice.hide();
        return (await fetchLibrary()).collect(files, showLibrary);
      }
      if (code !== 'unrecognised' && code !== 'unsupported') return false;
      if (story) {
        const news = await attach(story.context, files);
        // A list of commands is also offered to be played.
        if (news && !story.takeFile(files)) notice.tell(news);
        return Boolean(news);
      }
      const areImages =
        files.length > 0 && files.every(({ name }) => /\.(png|jpe?g|webp)$/i.test(name));
      if (areImages) await edit(files);
      return areImages;
    },
  };
}

/** @param {Files} files */
function isBackup([first]) {
  const name = first?.bytes.slice(FIRST_NAME, FIRST_NAME + BACKUP.length);
  return new TextDecoder().decode(name) === BACKUP;
}

/**
 * The files of the game in play with the dropped ones among them, if those are a revision of it.
 * Otherwise the dropped ones alone.
 * @param {Launcher} launcher
 * @param {Files} dropped
 */
async function revise({ source, story }, dropped) {
  if (!source) return dropped;
  const hasPicture = story?.info.kind !== 'story' || Boolean(story.info.illustration);
  const [own, given] = [source.files, dropped].map((files) => files.map(({ name }) => name));
  const names = (await engine(source.module)).revise(own, given, hasPicture);
  if (!names) return dropped;
  const kept = source.files.filter(({ name }) => !names.includes(name));
  return [...kept, ...names.map((name, at) => ({ ...dropped[at], name }))];
}

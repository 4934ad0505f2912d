// What the page does with files that are not one game to play.

import { fill, words } from '../i18n/page.js';
import { handOver } from '../store/drafts.js';
import { internals } from './internals.js';

/** @import { Files } from '../store/shelf.js' */

/** Where a zip has the name of its first entry. */
const FIRST_NAME = 30;
const BACKUP = 'triptych-library.json';

/** @param {Files} files */
export const edit = (files) =>
  handOver(files).then(
    () => location.assign('write.html#open'),
    () => internals.notice.show(words.noEditing),
  );

/** A method that answers says whether it has taken the files. */
export class Intake {
  #showLibrary;

  /** @param {() => void} showLibrary */
  constructor(showLibrary) {
    this.#showLibrary = showLibrary;
  }

  /** Before they are tried as a game. @param {Files} files */
  async takeFirst([first]) {
    if (
      new TextDecoder().decode(first?.bytes.slice(FIRST_NAME, FIRST_NAME + BACKUP.length)) !==
      BACKUP
    )
      return false;
    internals.notice.hide();
    await (await internals.library()).restoreWithReport(first.bytes, this.#showLibrary);
    return true;
  }

  /**
   * @param {Files} files
   * @param {any} error Why they did not open.
   */
  async takeRefused(files, error) {
    const { play } = internals.current;
    if (error?.code === 'several-games') {
      internals.notice.hide();
      return (await internals.library()).collect(files, this.#showLibrary);
    }
    if (!['unrecognised', 'unsupported'].includes(error?.code)) return false;
    if (play) {
      const news = await this.#attach(files, true);
      // A list of commands is also offered to be played.
      if (news && !play.takeFile(files)) internals.notice.tell(news);
      return Boolean(news);
    }
    const areImages =
      files.length > 0 && files.every(({ name }) => /\.(png|jpe?g|webp)$/i.test(name));
    if (areImages) await edit(files);
    return areImages;
  }

  /** After a game has opened. @param {Files} files All that it came among. */
  async takeUnused(files) {
    const hasOthers = files.some(
      (it) => !internals.current.files.some(({ name }) => name === it.name),
    );
    const news =
      hasOthers && !internals.current.play?.isImport && (await this.#attach(files, false));
    if (news) internals.notice.add(news);
  }

  /**
   * Gives what to tell the reader, if anything.
   * @param {Files} files
   * @param {boolean} tellsOfKnown
   */
  async #attach(files, tellsOfKnown) {
    const { play } = internals.current;
    if (!play) return undefined;
    const key = play.game.key();
    const counts = await (
      await internals.library()
    )
      .attach(key, files, play.source.files)
      .catch(() => undefined);
    const count = tellsOfKnown ? counts?.found : counts?.added;
    const action = () => (internals.notice.hide(), play.aids.showPaper('documents'));
    return count && !play.isClosed
      ? { text: fill(words.attached, { count }), actions: [{ label: words.showAttached, action }] }
      : undefined;
  }
}

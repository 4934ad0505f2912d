// A Blorb of pictures and sounds that is dropped by itself, before its story or after it.

import { engine } from '../../../api/engine.js';
import { fill, words } from '../../i18n/index.js';
import { offer } from '../../ui/notice.js';

/** @import { Files } from '../../sources.js' */
/** @import { Source } from '../features/context.js' */

export class Blorbs {
  /** @type {Files} */
  #waiting = [];
  #open;

  /** @param {(files: Files, how: import('./launcher.js').How) => Promise<boolean>} open */
  constructor(open) {
    this.#open = open;
  }

  /**
   * Adds the waiting Blorb, if it is surely for a story among these files.
   * @param {Files} files
   */
  async addTo(files) {
    const waiting = this.#waiting;
    const belongs = waiting.length > 0 && (await engine('story')).belongsTo(waiting, files);
    return belongs ? [...files, ...waiting] : files;
  }

  /**
   * A story has opened. Offers the waiting Blorb, if it was not used and may yet be the story's.
   * @param {Files} files All that the story was opened from.
   * @param {import('../../../api/engine.js').Engine} machine
   * @param {Source} source
   */
  offerUnused(files, machine, source) {
    const unused = this.#waiting.splice(0).filter((it) => !files.includes(it));
    if (unused.length === 0 || machine.belongsTo(unused, source.files) === false) return undefined;
    const text = fill(words.unusedResources, unused[0]);
    return offer(text, words.startWithThem, () => this.#startWith(source, unused));
  }

  forget() {
    this.#waiting = [];
  }

  /**
   * Says whether a game was started. A story that has been played is not started again unasked.
   * @param {Files} files A Blorb with no story in it.
   * @param {unknown} error The refusal that says so.
   * @param {Pick<import('./launcher.js').Launcher, 'frame' | 'story'>} launcher
   */
  async take(files, error, { frame: { notice, reportError }, story }) {
    this.#waiting = [...files];
    if (story?.info.kind !== 'story') {
      notice.show(error);
      reportError(error);
      return false;
    }
    const isItsOwn = story.engine.belongsTo(files, story.source.files);
    const action = () => this.#startWith(story.source, files);
    if (isItsOwn && !story.game.current()?.canUndo) return action();
    if (isItsOwn === false) notice.show(fill(words.otherResources, files[0]));
    else notice.show(error, [{ label: words.startWithThem, action }]);
    return false;
  }

  /**
   * @param {Source} source
   * @param {Files} blorb
   */
  #startWith({ files, address }, blorb) {
    this.forget();
    return this.#open([...blorb, ...files], { address, startsOver: true });
  }
}

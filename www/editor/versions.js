// A draft's earlier versions: when one is kept, and the dialog that brings one back.

import { words } from '../i18n/editor.js';
import { fill, namesOf } from '../i18n/index.js';
import { inMemory } from '../store/files.js';
import { write } from '../store/queue.js';
import { StoredRecord, randomName, readRecords } from '../store/records.js';
import { showDialog } from '../ui/dialog.js';
import { button, element, timeElement } from '../ui/dom.js';

/** @import { Files } from '../sources.js' */

/** While the author writes, a version is kept this often. */
const INTERVAL_MS = 5 * 60_000;
/** One is also kept before a change that takes away so many characters. */
const LARGE_LOSS = 80;
/** How many of the newest versions stay. Before them, only each day's last does. */
const ALL_KEPT = 30;

export class Versions {
  #owner;
  #keptAt;
  /** @type {Promise<unknown>} */
  #keeping = Promise.resolve();

  /**
   * @param {string} owner The draft's.
   * @param {boolean} isWorthKeeping The text that it opens with is the author's own.
   */
  constructor(owner, isWorthKeeping) {
    this.#owner = owner;
    this.#keptAt = isWorthKeeping ? 0 : Date.now();
  }

  /** @type {(before: string, after: string) => boolean} */
  isDue = (before, after) =>
    before !== after &&
    (Date.now() - this.#keptAt > INTERVAL_MS || lostLength(before, after) >= LARGE_LOSS);

  /**
   * @param {Files} files The text, and any images that are about to be replaced or removed.
   * @param {{ title: string, isShared?: boolean }} facts
   */
  keep(files, facts) {
    const time = (this.#keptAt = Math.max(Date.now(), this.#keptAt + 1));
    const name = `${new Date(time).toISOString().slice(0, 10)}-${randomName()}`;
    const record = new StoredRecord({ kind: 'draft-version', owner: this.#owner, name });
    const store = async () => {
      const writes = await record.change({ facts, files, time });
      // Nothing is thinned out if the others cannot be read.
      const others = await this.#read().catch(() => []);
      const isRepeat = others[0]?.newest?.digest === record.newest?.digest;
      if (!isRepeat) await write(this.#owner, [...writes, ...surplus(others)]);
    };
    return (this.#keeping = this.#keeping.then(store));
  }

  /** Newest first. */
  async all() {
    await this.#keeping;
    return (await this.#read()).map((it) => it.versions[0]);
  }

  async #read() {
    const records = await readRecords('draft-version', [this.#owner]);
    return records.sort((a, b) => b.versions[0].time - a.versions[0].time);
  }
}

/** The length of what lies between the start and the end that two texts share. @type {(before: string, after: string) => number} */
function lostLength(before, after) {
  let [start, end, otherEnd] = [0, before.length, after.length];
  while (start < end && before[start] === after[start]) start++;
  while (start < Math.min(end, otherEnd) && before[end - 1] === after[otherEnd - 1])
    (end--, otherEnd--);
  return end - start;
}

/** The writes that thin out old versions. The last that was shared stays. @param {StoredRecord[]} all Newest first. */
function surplus(all) {
  const days = all.map((it) => new Date(it.versions[0].time).toDateString());
  const shared = all.findIndex((it) => it.versions[0].facts.isShared);
  const goes = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    at >= ALL_KEPT && days[at] === days[at - 1] && at !== shared;
  return all.filter(goes).flatMap((it) => it.removal());
}

/**
 * @param {Versions} versions
 * @param {(file: Files[0]) => string} textOf A file's text as the author sees it.
 * @param {(files: Files) => void} restore
 */
export async function showVersions(versions, textOf, restore) {
  const items = (await versions.all()).map(async ({ time, facts, files: stored }) => {
    const files = await inMemory(stored);
    const text = textOf(files[0]);
    const remarks = [
      facts.title,
      fill(words.lineCount, { count: text.trimEnd().split('\n').length }),
      facts.isShared && words.wasShared,
      files.length > 1 && fill(words.withImages, { names: namesOf(files.slice(1)) }),
    ];
    const remark = element('small', {}, remarks.filter(Boolean).join(' · '));
    return element(
      'details',
      { class: 'version', name: 'version' },
      element('summary', {}, timeElement(time), remark),
      element('pre', { tabindex: 0 }, text),
      button(words.restore, () => (dialog.close(), restore(files)), 'primary'),
    );
  });
  const advice = element('p', {}, items.length > 0 ? words.aboutVersions : words.noVersions);
  const dialog = showDialog(words.versions, words.close, advice, ...(await Promise.all(items)));
}

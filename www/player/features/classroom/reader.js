// The one who is reading an adventure on a shared device, and the record of how it goes.

import { write } from '../../../store/queue.js';
import { addressOf, storageOf } from '../../../store/readings.js';
import { StoredRecord } from '../../../store/records.js';

/** @import { Reading } from '../../../store/readings.js' */
/** @import { Playthrough } from '../../../../pkg/triptych.js' */

/** Whoever takes longer over one screen has most likely left it. */
const LONGEST_SCREEN_MS = 10 * 60_000;

export class Reader {
  /** When the screen appeared, or `undefined` while the game answers a press. @type {number | undefined} */
  #shownAt = Date.now();
  #game;
  /** @type {StoredRecord | undefined} */
  #record;

  /**
   * @param {Playthrough} game
   * @param {string} name
   * @param {import('../../../store/readings.js').StoredReading} [last] Their newest reading of it.
   */
  constructor(game, name, last) {
    this.#game = game;
    this.name = name;
    this.storage = storageOf(name);
    this.#record = last?.record;
    this.reading = last ? { ...last.reading } : this.#begin();
  }

  /** @returns {Reading} */
  #begin() {
    const { title } = this.#game.info;
    this.#record = undefined;
    return { title, reader: this.name, startedAt: Date.now(), seconds: 0, losses: 0, results: [] };
  }

  /** @param {boolean} isFirst The press was on the game's first screen. */
  notePress(isFirst) {
    if (isFirst && this.reading.wonAt) this.reading = this.#begin();
    if (this.reading.wonAt) return;
    this.reading.seconds +=
      Math.min(Date.now() - (this.#shownAt ?? Date.now()), LONGEST_SCREEN_MS) / 1000;
    this.#shownAt = undefined;
  }

  /**
   * A loss that is only shown again, after a reload or a redo, is not counted again.
   * @param {import('../../../../api/index.js').Milestone} kind
   */
  noteMilestone(kind) {
    if (kind === 'lost' && this.#shownAt === undefined) this.reading.losses++;
    if (kind === 'won' && this.#shownAt === undefined) this.reading.wonAt = Date.now();
  }

  noteScreen() {
    if (this.#shownAt !== undefined) return;
    this.#shownAt = Date.now();
    this.reading.results = this.#game.results();
    const record = (this.#record ??= new StoredRecord(addressOf(this.reading)));
    // If the browser keeps nothing, the autosave says so.
    record.change({ facts: { ...this.reading } }).then((it) => write(record.address.owner, it));
  }
}

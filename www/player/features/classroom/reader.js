// The one who is reading an adventure on a shared device, and the record of how it goes.

import { write } from '../../../store/queue.js';
import { addressOf, classOf, storageOf } from '../../../store/readings.js';
import { StoredRecord } from '../../../store/records.js';
import { requestIn } from '../../requests.js';
import { isSameResult } from './names.js';

/** @import { Reading, Results } from '../../../store/readings.js' */
/** @import { Output, Playthrough } from '../../../../pkg/triptych.js' */
/** @import { Cause } from '../context.js' */
/** `label` is that of the press which led there. @typedef {{ text: string, label: string, counters: Results, asksName: boolean }} Screen */

/** Whoever takes longer over one screen has most likely left it. */
const LONGEST_SCREEN_MS = 10 * 60_000;
/** How much of a screen's text is enough to tell it from the others. */
const TELLING_LENGTH = 200;

export class Reader {
  #shownAt = Date.now();
  /** The last screen. There is none before the first has been shown. @type {Screen | undefined} */
  #screen;
  /** What is leading to the next screen. @type {Cause | 'press' | undefined} */
  #cause;
  #game;
  #class;
  /** @type {StoredRecord | undefined} */
  #record;

  /**
   * @param {Playthrough} game
   * @param {string} name
   * @param {import('../../../store/readings.js').StoredReading | undefined} last The reader's
   *   newest reading of the game.
   * @param {string[]} withheld The player's controls that they are not offered.
   */
  constructor(game, name, last, withheld) {
    this.#game = game;
    this.#class = classOf(game.info);
    this.name = name;
    this.withheld = withheld;
    this.storage = storageOf(name);
    this.#record = last?.record;
    this.reading = last ? { ...last.reading } : this.#begin();
  }

  /** @param {Pick<import('../context.js').Context, 'on'>} context */
  follow({ on }) {
    on('move', () => this.#notePress());
    on('jump', (_, cause) => (this.#cause = cause));
    on('output', (output) => this.#noteOutput(output));
  }

  /** @returns {Reading} */
  #begin() {
    const { title } = this.#class;
    this.#record = undefined;
    return { title, reader: this.name, startedAt: Date.now(), seconds: 0, losses: 0, results: [] };
  }

  #notePress() {
    if (this.#screen?.asksName) return;
    if (this.reading.isClosed) this.reading = this.#begin();
    this.#cause = 'press';
    if (!this.reading.wonAt)
      this.reading.seconds += Math.min(Date.now() - this.#shownAt, LONGEST_SCREEN_MS) / 1000;
  }

  /** @param {Output} output */
  #noteOutput({ updates, state }) {
    const [{ reading }, cause, before] = [this, this.#cause, this.#screen];
    const current = state.type === 'busy' ? null : this.#game.current();
    if (!current) return;
    const now = (this.#screen = {
      text: current.reply.slice(-TELLING_LENGTH),
      label: current.moment.label,
      counters: this.#game.results(),
      asksName: Boolean(requestIn(state, 'line')),
    });
    [this.#cause, this.#shownAt] = [undefined, Date.now()];
    const isAt = (/** @type {string} */ ending) =>
      updates.some(({ update }) => update.type === 'milestone' && update.kind === ending);

    if (cause === 'restart' || (reading.wonAt && current.moment.moves === 0)) {
      reading.isClosed = true;
      return this.#record && this.#store();
    }
    // A correction may have finished the rule that the reader had left at its Ok.
    const opensAtWin = !before && this.#record && isAt('won');
    if (reading.wonAt || reading.isClosed || now.asksName || !(cause || opensAtWin)) return;
    if (cause === 'press' && isAt('lost')) reading.losses++;
    if (isAt('won')) reading.wonAt = Date.now();
    if (before) reading.undone = undoneAfter(reading.undone ?? [], cause === 'undo', before, now);
    const changes = reading.undone?.map(([, change]) => change) ?? [];
    reading.results = changes.reduce((sum, it) => combine(sum, it, 1), now.counters);
    this.#store();
  }

  #store() {
    const { title, owners } = this.#class;
    const record = (this.#record ??= new StoredRecord(addressOf(this.reading, owners[0])));
    const facts = { ...this.reading, title };
    // If the browser keeps nothing, the autosave says so.
    record.change({ facts }).then((it) => write(record.address.owner, it));
  }
}

/**
 * What an undone press did to the results still counts, or Undo would erase a wrong answer. The same
 * press made again takes its place, or Undo would earn a right answer's points twice.
 * @param {NonNullable<Reading['undone']>} undone
 * @param {boolean} isUndo
 * @param {Screen} before
 * @param {Screen} now
 * @returns {Reading['undone']}
 */
function undoneAfter(undone, isUndo, before, now) {
  const [from, to] = isUndo ? [now, before] : [before, now];
  const [press, change] = [`${from.text}\n${to.label}`, combine(to.counters, from.counters, -1)];
  if (isUndo) return change.some(([, it]) => it !== 0) ? [...undone, [press, change]] : undone;
  const same = undone.findIndex(([it]) => it === press);
  return undone.filter((_, at) => at !== same);
}

/** @type {(results: Results, other: Results, sign: number) => Results} */
const combine = (results, other, sign) =>
  results.map((result) => {
    const [label, value, name] = result;
    const [, change = 0] = other.find((it) => isSameResult(it, result)) ?? [];
    return [label, value + sign * change, name];
  });

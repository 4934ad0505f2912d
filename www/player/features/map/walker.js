// Walks to a room of the map, one ordinary move at a time.

import { fill, words } from '../../../i18n/index.js';
import { breathe, during, within } from '../../../lifetime.js';
import { offer } from '../../../ui/notice.js';
import { nameOf } from './labels.js';

/** A new room may take a few calls to place. */
const MAX_CALLS = 50;

export class Walker {
  /** The lifetime of the walk that is under way. */
  #walk = new AbortController();
  #context;
  #readMap;

  /**
   * @param {Pick<import('../context.js').Context, 'aids' | 'notice' | 'signal' | 'on' | 'send' | 'betweenTurns'>} context
   * @param {() => Promise<import('../../../../pkg/triptych.js').RoomMap | null>} readMap
   */
  constructor(context, readMap) {
    this.#context = context;
    this.#readMap = readMap;
    context.on('jump', () => this.#walk.abort());
  }

  /**
   * Ends any walk that is under way. A SAVE or a RESTORE is waited for.
   * @param {number} goal
   * @returns {Promise<void>}
   */
  async walk(goal, mayGuess = false) {
    const { aids, notice, send, betweenTurns } = this.#context;
    this.#walk.abort();
    const { signal } = (this.#walk = within(this.#context.signal));
    /** @type {number | undefined} */
    let expected;
    for (;;) {
      const map = await during(signal, this.#wholeMap(signal));
      const isAsking = await during(
        signal,
        betweenTurns(() => aids.isAsking()),
      );
      if (!map?.rooms[goal] || map.here === goal) return;
      const room = nameOf(map.rooms[goal]);
      if (isAsking) return notice.show(fill(words.answerFirst, { room }));
      const isOnCourse = expected === undefined || map.here === expected;
      const step = isOnCourse && aids.stepTowards(goal, mayGuess);
      if (!step && expected !== undefined) return notice.show(fill(words.walkStopped, { room }));
      if (!step) {
        const text = fill(words.noWay, { room });
        const retrace = offer(text, words.retrace, () => this.walk(goal, true));
        return notice.tell(aids.stepTowards(goal, true) ? retrace : { text });
      }
      expected = step[1];
      // A fault is told by the story itself.
      if (
        !(await during(
          signal,
          send(step[0]).catch(() => undefined),
        ))
      )
        return;
    }
  }

  /** The map as it is once the game is between turns. @param {AbortSignal} signal */
  async #wholeMap(signal) {
    await this.#context.betweenTurns(() => {});
    for (let calls = 0; calls < MAX_CALLS; calls++) {
      await during(signal, breathe());
      const map = await this.#readMap();
      if (map) return map;
    }
  }
}

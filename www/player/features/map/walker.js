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
   * @param {boolean} mayGuess If false, the walk stops where the known way ends, and offers to try
   *   on.
   * @returns {Promise<void>}
   */
  async walk(goal, mayGuess = false) {
    const { aids, notice, send, betweenTurns } = this.#context;
    this.#walk.abort();
    const { signal } = (this.#walk = within(this.#context.signal));
    /** Whether the last step led where it should. @type {(here: number | undefined) => boolean} */
    let isOnCourse = () => true;
    const guesses = new Set();
    for (;;) {
      const map = await during(signal, this.#wholeMap(signal));
      const isAsking = await during(
        signal,
        betweenTurns(() => aids.isAsking()),
      );
      if (!map?.rooms[goal] || map.here === goal) return;
      const room = nameOf(map.rooms[goal]);
      if (isAsking) return notice.show(fill(words.answerFirst, { room }));
      if (!isOnCourse(map.here)) return notice.show(fill(words.walkStopped, { room }));
      const step = aids.stepTowards(goal);
      if (!step) return notice.show(fill(words.noWay, { room }));
      const [{ to, text, isGuess }, attempt] = [step, `${map.here} ${step.text}`];
      const gap = fill(to === goal ? words.noWay : words.gap, {
        room,
        next: nameOf(map.rooms[to]),
      });
      if (!text || (isGuess && guesses.has(attempt))) return notice.show(gap);
      if (isGuess && !mayGuess)
        return notice.tell(offer(gap, words.retrace, () => this.walk(goal, true)));
      if (isGuess) guesses.add(attempt);
      // After a wrong guess the way is found afresh, unless it has led off the map.
      isOnCourse = (here) =>
        here === to || (isGuess && here !== undefined && here < map.rooms.length);
      // A fault is told by the story itself.
      const turn = send(text).catch(() => undefined);
      if (!(await during(signal, turn))) return;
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

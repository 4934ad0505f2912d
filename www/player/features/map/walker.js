// Walks to a room of the map, one ordinary move at a time.

import { fill, words } from '../../../i18n/index.js';
import { offer } from '../../../ui/notice.js';
import { nameOf } from './labels.js';

export class Walker {
  #walks = 0;
  #play;
  #readMap;

  /**
   * @param {import('../../game/story.js').Play} play
   * @param {() => Promise<import('../../../../pkg/triptych.js').RoomMap | null>} readMap
   */
  constructor(play, readMap) {
    this.#play = play;
    this.#readMap = readMap;
  }

  /**
   * It ends any walk that is under way.
   * @param {number} goal
   * @returns {Promise<void>}
   */
  async walk(goal, mayGuess = false) {
    const [{ game, frame }, own] = [this.#play, ++this.#walks];
    /** @type {number | undefined} */
    let expected;
    for (;;) {
      const map = await this.#wholeMap();
      if (own !== this.#walks || !map?.rooms[goal] || map.here === goal) return;
      const room = nameOf(map.rooms[goal]);
      const step =
        expected === undefined || map.here === expected ? game.stepTowards(goal, mayGuess) : null;
      if (!step && expected !== undefined)
        return frame.notice.show(fill(words.walkStopped, { room }));
      if (!step) {
        const text = fill(words.noWay, { room });
        return frame.notice.tell(
          game.stepTowards(goal, true)
            ? offer(text, words.retrace, () => this.walk(goal, true))
            : { text },
        );
      }
      expected = step[1];
      if (!(await this.#play.send(step[0]).catch(() => undefined))) return;
    }
  }

  /** A new room may take a few calls to place. */
  async #wholeMap() {
    const MAX_CALLS = 50;
    for (let calls = 0; calls < MAX_CALLS; calls++) {
      await new Promise((resolve) => setTimeout(resolve));
      const map = this.#play.isClosed ? undefined : await this.#readMap();
      if (map !== null) return map;
    }
  }
}

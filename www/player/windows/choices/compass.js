// The compass. Once an adventure has shown it, it stays, so that each point keeps its place.

import { element } from '../../../ui/dom.js';

/** @import { Choice } from '../../../../api/index.js' */

const DIRECTIONS = /** @type {const} */ (['north', 'west', 'east', 'south', 'up', 'down', 'out']);

export class Compass {
  element;
  #points;
  #makeButton;

  /**
   * @param {import('../../../i18n/adventure.js').Words} words
   * @param {import('./view.js').MakeButton} makeButton
   */
  constructor({ compass, points }, makeButton) {
    this.element = element('div', {
      class: 'compass',
      role: 'group',
      'aria-label': compass,
      hidden: '',
    });
    this.#points = /** @type {Record<string, string>} */ (points);
    this.#makeButton = makeButton;
  }

  /** @param {Choice[]} choices */
  offer(choices) {
    const exits = choices.filter(({ kind }) => kind === 'exit');
    this.element.hidden &&= exits.length === 0;
    this.element.replaceChildren();
    for (const direction of DIRECTIONS) {
      const exit = exits.find((choice) => choice.direction === direction);
      const point = exit ? this.#makeButton(exit) : element('span', { 'aria-hidden': 'true' });
      point.className = direction;
      point.textContent = this.#points[direction] ?? '';
      if (exit) point.title = point.ariaLabel = exit.label;
      this.element.append(point);
    }
  }
}

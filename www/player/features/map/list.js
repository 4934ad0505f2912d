// The map as text: the present room first, then the rest as they were found.

import { button, element } from '../../../ui/dom.js';
import { words } from '../../../i18n/index.js';
import { describeExit, nameOf } from './labels.js';

/**
 * @param {import('../../../../pkg/triptych.js').RoomMap} map
 * @param {(room: number) => void} walkTo
 */
export function listRooms({ rooms, here }, walkTo) {
  const items = rooms.map((room, index) => {
    const ways = room.exits.map((exit) => {
      const way = describeExit(exit, rooms);
      return exit.isWalkedBack ? way : `${way} (${words.oneWay})`;
    });
    const item = element(
      'li',
      {},
      element('b', {}, index === here ? nameOf(room) : button(nameOf(room), () => walkTo(index))),
    );
    if (index === here) item.append(' ', element('em', {}, words.youAreHere));
    item.append(...ways.map((way) => element('p', {}, way)));
    return item;
  });
  if (typeof here === 'number') items.unshift(...items.splice(here, 1));
  return element('ul', {}, ...items);
}

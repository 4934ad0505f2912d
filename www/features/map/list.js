// The map as text: the present room first, then the rest as they were found.

import { element } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { namesOf, wayOf } from './passages.js';

/** @param {import('../../../pkg/triptych.js').RoomMap} map */
export function listRooms({ rooms, here }) {
  const names = namesOf(rooms);
  const items = rooms.map(({ exits }, index) => {
    const ways = exits.map((exit) => {
      const way = words.leadsTo(wayOf(exit), names[exit.to]);
      return rooms[exit.to].exits.some(({ to }) => to === index) ? way : `${way} (${words.oneWay})`;
    });
    const item = element('li', {}, element('b', {}, names[index]));
    if (index === here) item.append(' ', element('em', {}, words.youAreHere));
    item.append(...ways.map((way) => element('p', {}, way)));
    return item;
  });
  if (typeof here === 'number') items.unshift(...items.splice(here, 1));
  return element('ul', {}, ...items);
}

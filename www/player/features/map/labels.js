// What the drawing and the list call rooms and exits.

import { fill, words } from '../../../i18n/index.js';

/** @import { Exit, Passage, Room } from '../../../../pkg/triptych.js' */

/**
 * Rooms with one name show their numbers from the second.
 * @param {Room} room
 */
export function nameOf({ name, number }) {
  return name && number === 1 ? name : `${name || words.room}\u00a0(${number})`;
}

/**
 * Describes an exit, as in "south to Yard".
 * @param {Exit | Passage} exit
 * @param {Room[]} rooms
 */
export function describeExit({ bearing, command, to }, rooms) {
  const way = bearing ? words.bearings[bearing] : fill(words.quoted, { text: command });
  return fill(words.leadsTo, { way, room: nameOf(rooms[to]) });
}

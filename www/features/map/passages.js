// A map as its drawing and its list both need it: rooms told apart, and exits paired up.

import { words } from '../../i18n/index.js';

/** @import { Bearing, Exit, Room } from '../../../pkg/triptych.js' */
/** @typedef {{ from: number, exit: Exit, back?: Exit }} Passage */

/** @type {[Bearing, Bearing][]} */
const PAIRS = [
  ['north', 'south'],
  ['east', 'west'],
  ['northeast', 'southwest'],
  ['northwest', 'southeast'],
  ['up', 'down'],
  ['in', 'out'],
];

/** @param {Bearing | null | undefined} bearing */
export function opposite(bearing) {
  return PAIRS.find((pair) => pair.some((it) => it === bearing))?.find((it) => it !== bearing);
}

/**
 * Rooms with one name are numbered in the order that they were found, from the second.
 * @param {Room[]} rooms
 */
export function namesOf(rooms) {
  const counts = new Map();
  return rooms.map(({ name }) => {
    const count = counts.set(name, (counts.get(name) ?? 0) + 1).get(name);
    return name && count === 1 ? name : `${name || words.room}\u00a0(${count})`;
  });
}

/**
 * Each exit once, with the way back if one has been taken. Opposite bearings pair first.
 * @param {Room[]} rooms
 */
export function passagesOf(rooms) {
  const unpaired = new Set(rooms.flatMap(({ exits }) => exits));
  /** @type {Passage[]} */
  const passages = [];
  /** @param {(exit: Exit, back: Exit) => boolean} suits */
  const pair = (suits, isLast = false) => {
    for (const [from, { exits }] of rooms.entries()) {
      for (const exit of exits.filter((it) => unpaired.has(it))) {
        const back = rooms[exit.to].exits.find(
          (it) => it.to === from && unpaired.has(it) && suits(exit, it),
        );
        if (!back && !isLast) continue;
        passages.push({ from, exit, back });
        unpaired.delete(exit);
        if (back) unpaired.delete(back);
      }
    }
  };
  pair((exit, back) => back.bearing === opposite(exit.bearing));
  pair(() => true, true);
  return passages;
}

/** @param {Exit} exit */
export function wayOf({ bearing, command }) {
  return bearing ? words.bearings[bearing] : words.quoted(command);
}

// The map as a drawing. A passage leaves a room on the side that its direction names.

import { svg } from '../dom.js';
import { words } from '../words/index.js';
import { namesOf, opposite, passagesOf, wayOf } from './passages.js';

/** @import { Bearing, Exit, Room, RoomMap } from '../../pkg/triptych.js' */
/** @typedef {{ x: number, y: number }} Point */
/** Where a passage meets a room, and the way out there. @typedef {Point & { dx: number, dy: number }} Door */

export const CELL = { x: 144, y: 96 };
/** From a room's centre to its corner. */
const HALF = { x: 52, y: 25 };
const LINE = { length: 16, height: 14, most: 3 };
/** A passage longer than this is drawn faintly, until the player is at one end. */
const FAR = 2.5 * CELL.x;
const STAIRS = { up: 'M0-4 4 3h-8z', down: 'M0 4 4-3h-8z' };

/** @param {Room} room */
export const centreOf = ({ x, y }) => ({ x: x * CELL.x, y: y * CELL.y });

/** @param {RoomMap} map */
export function drawMap({ rooms, here }) {
  const names = namesOf(rooms);
  const lines = passagesOf(rooms).map(({ from, exit, back }) => {
    const line = drawPassage(rooms[from], rooms[exit.to], exit, back);
    line.classList.toggle('near', from === here || exit.to === here);
    line.append(svg('title', {}, `${names[from]}: ${words.leadsTo(wayOf(exit), names[exit.to])}`));
    return line;
  });
  return [...lines, ...rooms.map((room, index) => drawRoom(room, names[index], index === here))];
}

/**
 * @param {Room} room
 * @param {string} name
 * @param {boolean} isHere
 */
function drawRoom(room, name, isHere) {
  const { x, y } = centreOf(room);
  const all =
    name.match(new RegExp(`\\S.{0,${LINE.length - 1}}(?= |$)|\\S{1,${LINE.length}}`, 'gu')) ?? [];
  const lines = all.slice(0, LINE.most).map((line, index, shown) => {
    const isCut = index === LINE.most - 1 && all.length > LINE.most;
    const down = (index - (shown.length - 1) / 2) * LINE.height;
    return svg('text', { y: down }, isCut ? `${line}…` : line);
  });
  return svg(
    'g',
    { class: isHere ? 'room here' : 'room', transform: `translate(${x} ${y})` },
    svg('title', {}, name),
    svg('rect', { x: -HALF.x, y: -HALF.y, width: 2 * HALF.x, height: 2 * HALF.y, rx: 7 }),
    ...lines,
  );
}

/**
 * @param {Room} from
 * @param {Room} to
 * @param {Exit} exit
 * @param {Exit} [back]
 */
function drawPassage(from, to, exit, back) {
  const bearings = [exit.bearing, back ? back.bearing : opposite(exit.bearing)];
  const [start, end] = [doorOf(from, to, bearings[0]), doorOf(to, from, bearings[1])];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const reach = Math.min(length * 0.4, 60);
  /** @type {(door: Door, by: number) => string} */
  const beyond = ({ x, y, dx, dy }, by) => `${x + dx * by} ${y + dy * by}`;
  const d = `M${beyond(start, 0)}C${beyond(start, reach)} ${beyond(end, reach)} ${beyond(end, 0)}`;

  const step = stepOf(exit.bearing);
  const isTrue = step && step.x === Math.sign(to.x - from.x) && step.y === Math.sign(to.y - from.y);
  const kind = step ? 'walk' : exit.bearing ? 'climb' : 'leap';
  const isFaint = !isTrue && (step || length > FAR);
  const line = svg('g', { class: `passage ${kind}${isFaint ? ' faint' : ''}` }, svg('path', { d }));
  if (!back) {
    const turn = (Math.atan2(end.dy, end.dx) * 180) / Math.PI;
    const transform = `translate(${beyond(end, 0)})rotate(${turn})`;
    line.append(svg('path', { class: 'arrow', d: 'M0 0 9 4.5v-9z', transform }));
  }
  for (const [door, way] of /** @type {const} */ ([
    [start, exit],
    [end, back],
  ])) {
    const sign = way?.bearing && Reflect.get(STAIRS, way.bearing);
    const transform = `translate(${beyond(door, 9)})`;
    if (sign)
      line.append(
        svg('g', { class: 'stairs', transform }, svg('circle', { r: 8 }), svg('path', { d: sign })),
      );
  }
  return line;
}

/** @param {Bearing | null | undefined} bearing */
function stepOf(bearing) {
  /** @type {(less: RegExp, more: RegExp) => number} */
  const along = (less, more) => Number(more.test(`${bearing}`)) - Number(less.test(`${bearing}`));
  const step = { x: along(/west/, /east/), y: along(/north/, /south/) };
  return step.x || step.y ? step : undefined;
}

/**
 * With no point of the compass, it faces the other room, and leaves the middle of a side free.
 * @param {Room} room
 * @param {Room} other
 * @param {Bearing | null | undefined} bearing
 * @returns {Door}
 */
function doorOf(room, other, bearing) {
  const [across, down] = [other.x - room.x, other.y - room.y];
  const isBeside = Math.abs(across) > Math.abs(down);
  const facing = isBeside ? { x: Math.sign(across), y: 0 } : { x: 0, y: Math.sign(down) };
  const step = stepOf(bearing) ?? facing;
  const aside = step !== facing ? { x: 0, y: 0 } : isBeside ? { x: 0, y: 13 } : { x: 26, y: 0 };
  // A corner is rounded.
  const inset = step.x && step.y ? 2 : 0;
  const [{ x, y }, length] = [centreOf(room), Math.hypot(step.x, step.y)];
  return {
    x: x + step.x * (HALF.x - inset) + aside.x,
    y: y + step.y * (HALF.y - inset) + aside.y,
    dx: step.x / length,
    dy: step.y / length,
  };
}

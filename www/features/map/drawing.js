// The map as a drawing. A passage leaves a room on the side that its direction names.

import { svg } from '../../ui/dom.js';
import { words } from '../../i18n/index.js';
import { namesOf, opposite, passagesOf, wayOf } from './passages.js';
import { Router } from './routes.js';

/** @import { Bearing, Room } from '../../../pkg/triptych.js' */
/** @import { Passage } from './passages.js' */
/** @typedef {{ x: number, y: number }} Point */

export const CELL = { x: 152, y: 100 };
/** From a room's centre to its corner. */
const HALF = { x: 54, y: 25 };
const LINE = { length: 15, height: 14, most: 3 };
const LINES = new RegExp(`\\S.{0,${LINE.length - 1}}(?= |$)|\\S{1,${LINE.length}}`, 'gu');
/** A passage of more half cells than this is drawn thinly, until the player is at one end. */
const FAR = 6;
const STAIRS = { up: 'M0-4 4 3h-8z', down: 'M0 4 4-3h-8z' };

/** @param {Point} room */
export const centreOf = ({ x, y }) => ({ x: x * CELL.x, y: y * CELL.y });

/**
 * Each part comes with the rooms that it belongs to.
 * @param {Room[]} rooms
 */
export function drawMap(rooms) {
  const [names, router] = [namesOf(rooms), new Router(rooms)];
  /** Short ones, and those with a compass direction, have first pick of the ways. @param {Passage} passage */
  const rank = ({ from, exit: { to, bearing } }) =>
    Math.hypot(rooms[from].x - rooms[to].x, rooms[from].y - rooms[to].y) +
    (stepOf(bearing) ? 0 : 9);
  const passages = passagesOf(rooms).sort((a, b) => rank(a) - rank(b));
  const lines = passages.map((passage) => {
    const { from, exit, back } = passage;
    const [room, other] = [rooms[from], rooms[exit.to]];
    const out = stepOf(exit.bearing);
    const isTrue = out?.x === Math.sign(other.x - room.x) && out.y === Math.sign(other.y - room.y);
    const door = stepOf(back ? back.bearing : isTrue ? opposite(exit.bearing) : undefined);
    const part = drawPassage(passage, router.route(room, other, [out, door]));
    part.append(
      svg('title', {}, words.labelled(names[from], words.leadsTo(wayOf(exit), names[exit.to]))),
    );
    return { part, rooms: [from, exit.to] };
  });
  return [...lines, ...rooms.map((room, at) => ({ part: drawRoom(room, names[at]), rooms: [at] }))];
}

/**
 * @param {Room} room
 * @param {string} name
 */
function drawRoom(room, name) {
  const { x, y } = centreOf(room);
  const all = name.match(LINES) ?? [];
  const lines = all.slice(0, LINE.most).map((line, index, shown) => {
    const isCut = index === LINE.most - 1 && all.length > LINE.most;
    const down = (index - (shown.length - 1) / 2) * LINE.height;
    return svg('text', { y: down }, isCut ? `${line}…` : line);
  });
  return svg(
    'g',
    { class: 'room', transform: `translate(${x} ${y})` },
    svg('title', {}, name),
    svg('rect', { x: -HALF.x, y: -HALF.y, width: 2 * HALF.x, height: 2 * HALF.y, rx: 7 }),
    ...lines,
  );
}

/**
 * @param {Passage} passage
 * @param {Point[]} route In half cells.
 */
function drawPassage({ exit, back }, route) {
  const last = route.length - 1;
  const points = route.map(({ x, y }) => centreOf({ x: x / 2, y: y / 2 }));
  const [start, end] = [doorOf(points[0], points[1]), doorOf(points[last], points[last - 1])];
  // Each point between is a corner to be rounded.
  const curves = points.slice(1, -1).map((corner, index) => {
    const next = index + 2 === last ? end : towards(corner, points[index + 2], 0.5);
    return `Q${written(corner)} ${written(next)}`;
  });
  const kind = stepOf(exit.bearing) ? 'walk' : exit.bearing ? 'climb' : 'leap';
  const path = svg('path', { d: `M${written(start)}${curves.join('')}` });
  const line = svg('g', { class: `passage ${kind}${last > FAR ? ' far' : ''}` }, path);
  if (!back) {
    const turn = Math.atan2(points[last - 1].y - end.y, points[last - 1].x - end.x);
    const transform = `translate(${written(end)})rotate(${(turn * 180) / Math.PI})`;
    line.append(svg('path', { class: 'arrow', d: 'M0 0 9 4.5v-9z', transform }));
  }
  line.append(
    ...stairs(exit.bearing, start, points[1]),
    ...stairs(back?.bearing, end, points[last - 1]),
  );
  return line;
}

/**
 * A sign just outside a door, if its way is up or down.
 * @param {Bearing | null | undefined} bearing
 * @param {Point} door
 * @param {Point} gap
 */
function stairs(bearing, door, gap) {
  if (bearing !== 'up' && bearing !== 'down') return [];
  const transform = `translate(${written(towards(door, gap, 0.4))})`;
  const sign = [svg('circle', { r: 8 }), svg('path', { d: STAIRS[bearing] })];
  return [svg('g', { class: 'stairs', transform }, ...sign)];
}

/**
 * Where the way from a room's centre to a gap beside it leaves the room.
 * @param {Point} centre
 * @param {Point} gap
 */
function doorOf(centre, gap) {
  const [x, y] = [Math.sign(gap.x - centre.x), Math.sign(gap.y - centre.y)];
  // A corner is rounded.
  const inset = x && y ? 2 : 0;
  return { x: centre.x + x * (HALF.x - inset), y: centre.y + y * (HALF.y - inset) };
}

/** @param {Bearing | null | undefined} bearing */
function stepOf(bearing) {
  /** @type {(less: RegExp, more: RegExp) => number} */
  const along = (less, more) => Number(more.test(`${bearing}`)) - Number(less.test(`${bearing}`));
  const step = { x: along(/west/, /east/), y: along(/north/, /south/) };
  return step.x || step.y ? step : undefined;
}

/** @type {(a: Point, b: Point, part: number) => Point} */
const towards = (a, b, part) => ({ x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part });
/** @param {Point} point */
const written = ({ x, y }) => `${x} ${y}`;

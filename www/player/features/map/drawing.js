// The map as a drawing.

import { svg } from '../../../ui/dom.js';
import { fill, words } from '../../../i18n/index.js';
import { describeExit, nameOf } from './labels.js';

/** @import { Bearing, Passage, Room, RoomMap } from '../../../../pkg/triptych.js' */
/** @typedef {import('../../../../pkg/triptych.js').Point} Point */

export const CELL = { x: 152, y: 100 };
/** From a room's centre to its corner. */
const HALF = { x: 57, y: 26 };
const LINE = { length: 14, height: 15, most: 3 };
const LINES = new RegExp(`\\S.{0,${LINE.length - 1}}(?= |$)|\\S{1,${LINE.length}}`, 'gu');
/** A passage of more half cells than this is drawn thinly, until the player is at one end. */
const FAR = 6;
/** The bearings that are not points of the compass. */
const CLIMBS = ['up', 'down', 'in', 'out'];
const STAIRS = { up: 'M0-4 4 3h-8z', down: 'M0 4 4-3h-8z' };

/** @param {Point} room */
export const centreOf = ({ x, y }) => ({ x: x * CELL.x, y: y * CELL.y });

/**
 * Each part comes with the rooms that it belongs to.
 * @param {RoomMap} map
 */
export function drawMap({ rooms, passages }) {
  const lines = passages.map((passage) => {
    const [label, text] = [nameOf(rooms[passage.from]), describeExit(passage, rooms)];
    const part = drawPassage(passage);
    part.append(svg('title', {}, fill(words.labelled, { label, text })));
    return { part, rooms: [passage.from, passage.to] };
  });
  return [...lines, ...rooms.map((room, at) => ({ part: drawRoom(room), rooms: [at] }))];
}

/** @param {Room} room */
function drawRoom(room) {
  const name = nameOf(room);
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

/** @param {Passage} passage */
function drawPassage({ bearing, isTwoWay, backBearing, route }) {
  const last = route.length - 1;
  const points = route.map(({ x, y }) => centreOf({ x: x / 2, y: y / 2 }));
  const [start, end] = [doorOf(points[0], points[1]), doorOf(points[last], points[last - 1])];
  // Each point between is a corner to be rounded.
  const curves = points.slice(1, -1).map((corner, index) => {
    const next = index + 2 === last ? end : towards(corner, points[index + 2], 0.5);
    return `Q${written(corner)} ${written(next)}`;
  });
  const kind = !bearing ? 'leap' : CLIMBS.includes(bearing) ? 'climb' : 'walk';
  const path = svg('path', { d: `M${written(start)}${curves.join('')}` });
  const line = svg('g', { class: `passage ${kind}${last > FAR ? ' far' : ''}` }, path);
  if (!isTwoWay) {
    const turn = Math.atan2(points[last - 1].y - end.y, points[last - 1].x - end.x);
    const transform = `translate(${written(end)})rotate(${(turn * 180) / Math.PI})`;
    line.append(svg('path', { class: 'arrow', d: 'M0 0 9 4.5v-9z', transform }));
  }
  line.append(...stairs(bearing, start, points[1]), ...stairs(backBearing, end, points[last - 1]));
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

/** @type {(a: Point, b: Point, part: number) => Point} */
const towards = (a, b, part) => ({ x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part });
/** @param {Point} point */
const written = ({ x, y }) => `${x} ${y}`;

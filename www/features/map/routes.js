// Leads passages between the rooms, since one that ran behind a room would seem to enter it.
// It works in half cells: a room is at even coordinates, and the gaps around it are odd.

/** @import { Point } from './drawing.js' */

const STEPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => (x || y ? { x, y } : [])));
/** Beside the length of a step: sharing a point with another passage, and turning. */
const COST = { shared: 7, turn: 1 };

/** @param {Point} point */
const keyOf = ({ x, y }) => x * 8192 + y;
/** @type {(a: Point, b: Point) => Point} */
const add = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });
/** @param {Point} room */
const doubled = ({ x, y }) => ({ x: 2 * x, y: 2 * y });
/** @param {Point} step */
const lengthOf = ({ x, y }) => (x && y ? 3 : 2);

export class Router {
  #rooms;
  #used = new Set();

  /** @param {Point[]} rooms */
  constructor(rooms) {
    this.#rooms = new Set(rooms.map(doubled).map(keyOf));
  }

  /**
   * The points from one room's centre to another's, along the cheapest way (A*).
   * @param {Point} from
   * @param {Point} to
   * @param {(Point | undefined)[]} doors The step out of each, where that is fixed.
   */
  route(from, to, [out, back]) {
    const [start, end] = [doubled(from), doubled(to)];
    /** @typedef {{ at: Point, cost: number, step?: Point, before?: Way }} Way */
    /** By the least that each could cost in the end. @type {Way[][]} */
    const queues = [[{ at: start, cost: 0 }]];
    const seen = new Set();
    for (const queue of queues) {
      for (let way; (way = queue?.pop());) {
        if (keyOf(way.at) === keyOf(end)) return this.#take(way);
        if (seen.size === seen.add(keyOf(way.at)).size) continue;
        for (const step of !way.before && out ? [out] : STEPS) {
          const at = add(way.at, step);
          const isEnd = keyOf(at) === keyOf(end);
          if (isEnd ? back && keyOf(add(step, back)) !== 0 : this.#rooms.has(keyOf(at))) continue;
          // Between the middles of two sides, a diagonal would cut the corner off a room.
          const corners = [
            { x: at.x, y: way.at.y },
            { x: way.at.x, y: at.y },
          ];
          if (step.x && step.y && corners.some((it) => this.#rooms.has(keyOf(it)))) continue;
          const toll =
            (this.#used.has(keyOf(at)) ? COST.shared : 0) + (step === way.step ? 0 : COST.turn);
          const cost = way.cost + lengthOf(step) + toll;
          const rest = [Math.abs(end.x - at.x), Math.abs(end.y - at.y)];
          const least = cost + 2 * Math.max(...rest) + Math.min(...rest);
          (queues[least] ??= []).push({ at, cost, step, before: way });
        }
      }
    }
    return [start, end];
  }

  /** @param {{ at: Point, before?: any }} last */
  #take(last) {
    const points = [];
    for (let way = last; way; way = way.before) points.unshift(way.at);
    for (const point of points.slice(1, -1)) this.#used.add(keyOf(point));
    return points;
  }
}

// The time for one event in an adventure of 25 rooms, and in one of 250; and for the editor's check.

import { instantiate } from '../api/engine.js';
import { load } from '../api/index.js';
import { bindings, wasm } from '../pkg/editor.js';
import { median } from './median.js';

const ROUNDS = 15;
const EVENTS = 5000;
/** At 120 words a minute. */
const KEY_MS = 100;

/**
 * A ring of rooms that each have links, a button, conditions and an action.
 * @param {number} count
 */
function source(count) {
  const rooms = Array.from(
    { length: count },
    (_, room) => `room r${room}: Room ${room}
      > There is a [lever] here, and a [bell]. You have come ${room} rooms, in {steps} steps.
      if pulled and carrying lamp > The lever is down.
      button [Listen]
      on [lever] if not pulled: set pulled
      on [lever]: clear pulled
      on [bell]: subtract 1 from steps
      on [Listen]
        > Silence.
      on [Rub] lamp
        > Nothing happens in room ${room}.
      on north: add 1 to steps, go r${(room + 1) % count}`,
  );
  const head = 'adventure: Ring\nobject lamp\nflag pulled\ncounter steps\non start: take lamp\n';
  return new TextEncoder().encode(`${head}when steps = 9999: set steps to 0\n${rooms.join('\n')}`);
}

/**
 * Each call plays on, and gives the microseconds for an event.
 * @param {number} rooms
 */
async function player(rooms) {
  const game = await load(source(rooms));
  const { wait } = game.step();
  const choices = wait.type === 'choice' ? wait.choices : [];
  const ids = choices.filter(({ kind }) => kind === 'link' || kind === 'exit').map(({ id }) => id);
  if (ids.length !== 3) throw new Error('The first room should offer two links and an exit.');
  return () => {
    const start = performance.now();
    for (let event = 0; event < EVENTS; event++) {
      game.input({ type: 'choice', id: ids[event % ids.length] });
      game.step();
    }
    return ((performance.now() - start) * 1000) / EVENTS;
  };
}

const [small, large] = [await player(25), await player(250)];
const pairs = Array.from({ length: ROUNDS }, () => [small(), large()]);
/** @param {(pair: number[]) => number} figure */
const of = (figure) => Number(median(pairs.map(figure)).toFixed(2));
console.log('\nAn adventure’s event, from input to the next screen.');
console.table([
  {
    '25 rooms (µs)': of(([few]) => few),
    '250 rooms (µs)': of(([, many]) => many),
    ratio: of(([few, many]) => many / few),
  },
]);

const editor = await instantiate({ bindings, wasm });
const checker = new editor.Checker();
/** @param {number} rooms */
function timeCheck(rooms) {
  const files = [{ name: 'ring.adv', bytes: source(rooms) }];
  const start = performance.now();
  if (checker.check(files).mistakes.length > 0) throw new Error('The ring has a mistake.');
  return performance.now() - start;
}
const checks = [50, 250].map((rooms) => {
  const ms = median(Array.from({ length: ROUNDS }, () => timeCheck(rooms)));
  return {
    rooms,
    ms: Number(ms.toFixed(1)),
    'checks in the time of a key': Math.floor(KEY_MS / ms),
  };
});
console.log('\nThe editor’s check of a whole source.');
console.table(checks);

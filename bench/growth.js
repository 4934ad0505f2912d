// How time and memory grow, from a tenth of each limit to the limit.

import { medianOf } from './median.js';

const ROUNDS = 3;
/** Not imported by name, since the tests have no types to check. */
const LIMITS_MODULE = '../tests/support/limits.js';
const { LIMITS, tryUnderCaps } = await import(LIMITS_MODULE);

/** @type {Record<string, object>} */
const table = {};
for (const [name, [most]] of Object.entries(LIMITS)) {
  const rounds = Array.from({ length: ROUNDS }, () =>
    [Math.ceil(most / 10), most].map((size) => tryUnderCaps(name, size)),
  );
  table[name] = {
    ms: medianOf(rounds, ([, whole]) => whole.milliseconds),
    'times a tenth’s': medianOf(
      rounds,
      ([tenth, whole]) => whole.milliseconds / tenth.milliseconds,
    ),
    MiB: medianOf(rounds, ([, whole]) => whole.bytes / 2 ** 20),
    'times a tenth’s memory': medianOf(rounds, ([tenth, whole]) => whole.bytes / tenth.bytes),
  };
}
console.log(`\nAt each limit, in fresh processes. Medians of ${ROUNDS} rounds.`);
console.table(table);

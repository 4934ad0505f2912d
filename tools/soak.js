// Runs the simulated reader on fresh seeds for so many minutes, or repeats one seed.

import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';

/** Tests have no types, so this path is kept from `tsc`. */
const READER_MODULE = '../tests/reader/visit.js';
const ACTIONS_IN_A_VISIT = 40;
const USAGE = 'Usage: npm run soak -- MINUTES, or npm run soak -- --seed N';

const { values, positionals } = parseArgs({
  options: { seed: { type: 'string' } },
  allowPositionals: true,
});
const minutes = Number(positionals[0] ?? 5);
if (!(minutes > 0) || !/^\d{1,9}$/.test(values.seed ?? '0')) {
  console.error(USAGE);
  process.exit(2);
}

/** @returns {Generator<number, void, void>} */
function* seeds() {
  if (values.seed) return yield Number(values.seed);
  for (const end = Date.now() + minutes * 60_000; Date.now() < end;) yield randomInt(1e9);
}

const { describe, missingStories, startReader } = await import(READER_MODULE);
if (missingStories) console.log(missingStories);
const reader = await startReader();
const total = { visits: 0, actions: 0, compared: 0, failures: 0 };
/** The seeds that led to each problem. @type {Map<string, number[]>} */
const problems = new Map();

for (const seed of seeds()) {
  console.log(describe(seed));
  const { actions, compared, failure } = await reader.visit(seed, ACTIONS_IN_A_VISIT);
  total.visits++;
  total.actions += actions;
  total.compared += compared;
  if (!failure) continue;
  total.failures++;
  problems.set(failure.problem, [...(problems.get(failure.problem) ?? []), seed]);
  console.log(`\n${failure.report}\n`);
}
await reader.stop();

console.log(
  `\nVisits: ${total.visits}. Actions: ${total.actions}, of which ${total.compared} had their ` +
    `text compared with the API's. Failures: ${total.failures}.`,
);
for (const [problem, failed] of problems) console.log(`  ${problem} Seeds: ${failed.join(', ')}`);
process.exitCode = total.failures > 0 ? 1 : 0;

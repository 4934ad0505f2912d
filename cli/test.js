// `test`: replays cases on a build, and blesses them or watches for the next build.

import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isClutter } from '../api/clutter.js';
import { loadSuite } from '../api/suite.js';
import { openFiles, search, sentence } from './files.js';
import { describe } from './test-report.js';

/** @typedef {{ options: import('../api/index.js').Options, blesses?: boolean }} How */

const BLESSED = '.blessed';
/** How often `watch` looks. A compiler may remove its whole folder, which would end a watcher. */
const POLL_MS = 250;

/**
 * Says whether every case passes.
 * @param {string} path
 * @param {string[]} given Files and folders.
 * @param {How} how
 */
export async function test(path, given, { options, blesses }) {
  const suite = await openFiles(path, (files) => loadSuite(files, options));
  const [names, unread] = [/** @type {string[]} */ ([]), /** @type {string[]} */ ([])];
  for (const name of casesIn(given)) {
    try {
      const blessed = existsSync(name + BLESSED) ? readFileSync(name + BLESSED) : undefined;
      suite.addFile(name, readFileSync(name), blessed);
      names.push(name);
    } catch (error) {
      unread.push(sentence(error));
    }
  }
  if (names.length + unread.length === 0) throw new Error('There is no case among those files.');
  while (!suite.runSome());
  const report = suite.report();
  const written = names.flatMap((name, at) => {
    if (!blesses || report.cases[at].error) return [];
    const replies = suite.bless(at);
    if (replies) writeFileSync(name + BLESSED, replies);
    else rmSync(name + BLESSED, { force: true });
    return replies ? name + BLESSED : [];
  });
  const passed = report.cases.map(
    (it) => it.passes || Boolean(blesses && !it.error && !it.lasting),
  );
  const hasColour = process.stdout.hasColors?.() ?? false;
  console.log(describe(report, { passed, unread, written, hasColour }));
  return unread.length === 0 && passed.every(Boolean);
}

/**
 * Runs until it is interrupted.
 * @param {string} path
 * @param {string[]} given
 * @param {How} how
 */
export async function watch(path, given, how) {
  const stampOf = (/** @type {string} */ name) => {
    const { mtimeMs, size } = statSync(name, { throwIfNoEntry: false }) ?? {};
    return [name, mtimeMs, size];
  };
  const look = () => {
    const cases = casesIn(given).flatMap((it) => [it, it + BLESSED]);
    return [...filesIn(path), ...cases].map(stampOf).join();
  };
  let [tested, seen] = ['', look()];
  for (;;) {
    const before = seen;
    seen = look();
    // A file that is still being written is left until it has stood still.
    if (seen === before && seen !== tested) {
      tested = seen;
      await test(path, given, how).catch((error) => console.log(sentence(error)));
      console.log(`\nWatching ${path}. Ctrl+C stops.\n`);
    }
    await setTimeout(POLL_MS);
  }
}

/** A file, or those under a folder that the system has not put there. @param {string} path */
function filesIn(path) {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = [...search(path, '')].map((it) => it.name).sort();
  return names.filter((it) => !it.split('/').some(isClutter)).map((it) => join(path, it));
}

/** A shell's `*` brings the blessed replies too. @param {string[]} given */
const casesIn = (given) =>
  [...new Set(given.flatMap(filesIn))].filter((it) => !it.endsWith(BLESSED));

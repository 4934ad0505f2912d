// The memory of all the processes of the browser that this one has started. Linux only.

import { readFile, readdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const INTERVAL_MS = 100;

/** Empty for a process that has just ended. @type {(id: string, name: string) => Promise<string>} */
const about = (id, name) =>
  readFile(`/proc/${id}/${name}`, 'utf8').catch((error) =>
    ['ENOENT', 'ESRCH'].includes(error.code) ? '' : Promise.reject(error),
  );

/** The ids of all the processes below this one. */
async function descendants() {
  const ids = (await readdir('/proc')).filter((it) => /^\d+$/.test(it));
  const stats = await Promise.all(ids.map((id) => about(id, 'stat')));
  const parents = stats.map((it) => it.match(/.*\) \S (\d+)/)?.[1]);
  const found = new Set([`${process.pid}`]);
  for (const parent of found) ids.forEach((id, at) => parents[at] === parent && found.add(id));
  return [...found].slice(1);
}

/**
 * In bytes. A page that processes share is counted once, and the system's cache of files is not.
 * @param {string[]} ids
 */
async function memoryOf(ids) {
  const reports = await Promise.all(ids.map((id) => about(id, 'smaps_rollup')));
  const sizes = [...reports.join().matchAll(/^Pss_(?:Anon|Shmem): +(\d+)/gm)];
  return 1024 * sizes.reduce((sum, [, kilobytes]) => sum + Number(kilobytes), 0);
}

/**
 * Runs some work, and gives the most memory that the browser had above what it started with, in bytes.
 * @param {() => Promise<unknown>} work
 */
export async function peakMemoryDuring(work) {
  let ids = await descendants();
  const start = await memoryOf(ids);
  let [peak, isOver] = [start, false];
  const watch = async () => {
    for (let count = 1; !isOver; count++) {
      await sleep(INTERVAL_MS);
      if (count % 10 === 0) ids = await descendants();
      peak = Math.max(peak, await memoryOf(ids));
    }
  };
  await Promise.all([watch(), work().finally(() => (isOver = true))]);
  return peak - start;
}

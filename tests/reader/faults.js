// The faults that are injected: slow and failed downloads of parts, and reads and writes of storage.

import { setTimeout as sleep } from 'node:timers/promises';

const KEY = 'simulated-reader-faults';

/** Runs in the page. The faults are in `localStorage`, so that they last through a reload. */
function troubleStorage(key) {
  const { transaction } = IDBDatabase.prototype;
  window.untroubledTransaction = transaction;
  IDBDatabase.prototype.transaction = function (names, mode, ...rest) {
    const fault = JSON.parse(localStorage.getItem(key))?.[
      mode === 'readwrite' ? 'writes' : 'reads'
    ];
    if (typeof fault === 'number') {
      // A transaction waits for an earlier one that may write to the same stores.
      const blocker = transaction.call(this, names, 'readwrite');
      const [store, end] = [blocker.objectStore(blocker.objectStoreNames[0]), Date.now() + fault];
      const spin = () => Date.now() < end && (store.count('').onsuccess = spin);
      spin();
    }
    const made = transaction.call(this, names, mode, ...rest);
    if (fault === 'fail') {
      made.commit = () => {};
      queueMicrotask(() => made.abort());
    }
    return made;
  };
}

export class Faults {
  /** For `parts`, `reads` and `writes`: a delay in milliseconds, or 'fail'. */
  now = {};
  /** Once storage has failed, the page may rightly have forgotten what the reader did. */
  hasStorageFailed = false;
  failedDownloads = 0;

  async install(context) {
    await context.addInitScript(troubleStorage, KEY);
    await context.route('**/parts/**', async (route) => {
      const fault = this.now.parts;
      if (typeof fault === 'number') await sleep(fault);
      if (fault === 'fail') this.failedDownloads++;
      // The tab may have been closed meanwhile.
      await (fault === 'fail' ? route.abort() : route.continue()).catch(() => {});
    });
  }

  get isStorageFailing() {
    return this.now.reads === 'fail' || this.now.writes === 'fail';
  }

  async set(page, faults) {
    this.now = faults;
    this.hasStorageFailed ||= this.isStorageFailing;
    await page.evaluate(
      ([key, it]) => localStorage.setItem(key, it),
      [KEY, JSON.stringify(faults)],
    );
  }

  mendDownloads() {
    delete this.now.parts;
  }
}

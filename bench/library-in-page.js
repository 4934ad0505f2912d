// The part of library.js that runs in the page.

/** The milliseconds from navigation until the games have been laid out. */
export function listed() {
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector('.card')?.getBoundingClientRect()) return;
      watcher.disconnect();
      resolve(performance.now());
    });
    watcher.observe(document, { childList: true, subtree: true });
  });
}

/** Each key is timed until what it finds has been laid out. @param {string} text */
export function slowestKey(text) {
  const field = /** @type {HTMLInputElement} */ (document.querySelector('[type=search]'));
  const times = [...text].map((key) => {
    const start = performance.now();
    field.value += key;
    field.dispatchEvent(new Event('input'));
    if (!document.querySelector('.card')?.getBoundingClientRect())
      throw new Error('Nothing was found.');
    return performance.now() - start;
  });
  return Math.max(...times);
}

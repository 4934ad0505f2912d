// Keeps what is drawn from the database up to date, whichever tab has changed it.

const watchers = new EventTarget();
/** @type {BroadcastChannel | undefined} */
let otherTabs;

/** @param {string[]} stores */
const tellWatchers = (stores) => stores.forEach((it) => watchers.dispatchEvent(new Event(it)));

/** Called once the database has opened: Firefox refuses a channel where it refuses storage. */
export function listenToOtherTabs() {
  otherTabs ??= new BroadcastChannel('triptych');
  otherTabs.onmessage = ({ data }) => tellWatchers(data);
}

/** @param {string[]} stores The names of those that have been written to. */
export function announce(stores) {
  tellWatchers(stores);
  otherTabs?.postMessage(stores);
}

/**
 * Calls `draw` now, and after each change to these stores until `signal` ends. No two calls
 * overlap, so the last has the newest data. Resolves after the first.
 * @param {string[]} stores
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} draw
 */
export function watch(stores, signal, draw) {
  let isDue = false;
  let drawing = draw();
  const redraw = () => {
    isDue = false;
    return signal.aborted || draw();
  };
  const onChange = () => {
    if (!isDue) drawing = drawing.then(redraw, redraw);
    isDue = true;
  };
  for (const store of stores) watchers.addEventListener(store, onChange, { signal });
  return drawing;
}

// Keeps what is drawn from the database up to date, whichever tab has changed it. A subject is a
// kind of record, or the name of another store.

const watchers = new EventTarget();
/** @type {BroadcastChannel | undefined} */
let otherTabs;

/** @param {string[]} subjects */
export const tellThisTab = (subjects) =>
  subjects.forEach((it) => watchers.dispatchEvent(new Event(it)));

/** Called once the database has opened: Firefox refuses a channel where it refuses storage. */
export function listenToOtherTabs() {
  otherTabs ??= new BroadcastChannel('triptych');
  otherTabs.onmessage = ({ data }) => tellThisTab(data);
}

/** @param {string[]} subjects */
export function announce(subjects) {
  tellThisTab(subjects);
  otherTabs?.postMessage(subjects);
}

/** @type {(subject: string, signal: AbortSignal | undefined, listener: () => void) => void} */
export const listen = (subject, signal, listener) =>
  watchers.addEventListener(subject, listener, { signal });

/** @type {Promise<unknown>} */
let held = Promise.resolve();

/** Puts off all drawing during a long run of changes, and gives the function that releases it. */
export function holdDrawing() {
  let release = () => {};
  held = Promise.all([held, new Promise((resolve) => (release = () => resolve(true)))]);
  return release;
}

/**
 * Calls `draw` now, and after each change to these subjects until `signal` ends. No two calls
 * overlap, so the last has the newest data. Resolves after the first.
 * @param {string[]} subjects
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} draw
 */
export function watch(subjects, signal, draw) {
  let isDue = false;
  let drawing = draw();
  const redraw = async () => {
    await held;
    isDue = false;
    return signal.aborted || draw();
  };
  const onChange = () => {
    if (!isDue) drawing = drawing.then(redraw, redraw);
    isDue = true;
  };
  for (const subject of subjects) listen(subject, signal, onChange);
  return drawing;
}

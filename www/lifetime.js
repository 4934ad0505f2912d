// Work that ends with an `AbortSignal`, which is the shell's one way to cancel.

/** Less than a frame, so that a picture's colour can be dragged. */
export const SLICE_MS = 12;

/** Lets the browser draw, and handle what the reader has done. A timer would idle for 4 ms. */
export function breathe() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = () => resolve(port1.close())));
}

/**
 * @param {AbortSignal} signal
 * @param {() => unknown} cleanUp
 */
export function onAbort(signal, cleanUp) {
  if (signal.aborted) cleanUp();
  else signal.addEventListener('abort', cleanUp, { once: true });
}

/**
 * A shorter lifetime, which also ends when `parent` does. `AbortSignal.any` came only in Safari 17.4.
 * @param {AbortSignal} parent
 */
export function within(parent) {
  const child = new AbortController();
  const end = () => child.abort(parent.reason);
  if (parent.aborted) end();
  parent.addEventListener('abort', end, { signal: child.signal });
  return child;
}

/**
 * Settles as `promise` does, or never if the lifetime ends first. So the code after an `await` need
 * not ask whether its game is still there.
 * @template T
 * @param {AbortSignal} signal
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export function during(signal, promise) {
  return new Promise((resolve, reject) =>
    promise.then(
      (value) => signal.aborted || resolve(value),
      (error) => signal.aborted || reject(error),
    ),
  );
}

/**
 * As `during`, for a caller that must hear either way. Rejects with the reason why the lifetime ended.
 * @template T
 * @param {AbortSignal} signal
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export function unlessAborted(signal, promise) {
  return new Promise((resolve, reject) => {
    const end = () => reject(signal.reason);
    onAbort(signal, end);
    promise.then(resolve, reject).then(() => signal.removeEventListener('abort', end));
  });
}

/**
 * Repeats a piece of long work until it gives a result. Gives none if `signal` ends it first.
 * @template T
 * @param {() => T} work
 * @param {AbortSignal} signal
 */
export async function inSlices(work, signal) {
  while (!signal.aborted) {
    for (const end = performance.now() + 2 * SLICE_MS; performance.now() < end;) {
      const result = work();
      if (result) return result;
    }
    await breathe();
  }
}

// A part is a file of the player's that is fetched when it is first needed: a JavaScript module, or
// WebAssembly. Its download may fail, and can then be tried again.

/** @param {any} error */
export const isPartError = (error) => error?.name === 'PartError';

/**
 * Tells a failed download from any other error. A browser gives a failed `import()` no type of its own.
 * @template T
 * @param {Promise<T>} download
 */
export const fetched = (download) =>
  download.catch((cause) => {
    const error = new Error('Part of Triptych could not be fetched.', { cause });
    throw Object.assign(error, { name: 'PartError' });
  });

/**
 * Tries twice. The first request for an address that was preloaded is given that response, even if
 * it failed long ago.
 * @template T
 * @param {() => Promise<T>} download
 */
export const pastPreload = (download) => download().catch(download);

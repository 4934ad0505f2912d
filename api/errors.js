/**
 * @param {import('./index.js').ErrorCode} code
 * @param {string} message
 * @param {unknown} [cause]
 * @returns {import('./index.js').TriptychError}
 */
export function failure(code, message, cause) {
  const options = cause === undefined ? {} : { cause };
  return Object.assign(new Error(message, options), { name: 'TriptychError', code });
}

/**
 * @param {any} error
 * @returns {import('./index.js').ErrorCode | undefined}
 */
export function codeOf(error) {
  return error?.name === 'TriptychError' ? error.code : undefined;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// The code that keeps pupils from the results and from the source. It is no secret from an adult.

/** The code for an adventure that Share has given none. The manual states it. */
const USUAL_CODE = '2718';

/**
 * Four digits. Teachers write them down, so they must never change.
 * @param {Pick<import('../../../../pkg/triptych.js').Info, 'classroom' | 'identity'>} adventure
 */
export function codeFor({ classroom, identity }) {
  if (!classroom || !identity) return USUAL_CODE;
  const hash = [...identity.id].reduce((sum, it) => (sum * 131 + it.charCodeAt(0)) % 8999, 7);
  return String(1001 + hash);
}

// What the page itself says around an adventure. The machine words its own choices.

import all from './adventure.json' with { type: 'json' };

/** @typedef {ReturnType<typeof wordsFor>} Words */

/** @param {string} [language] */
export function wordsFor(language = 'fr') {
  if (!/^fr\b/i.test(language)) return { ...all.en, typeset: (/** @type {string} */ text) => text };
  // French puts a space inside these signs, and no line should break there.
  const typeset = (/** @type {string} */ text) => text.replace(/ (?=[!?:;»])|(?<=«) /g, '\u00a0');
  return { ...all.fr, typeset };
}

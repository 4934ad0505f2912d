// What the page itself says around an adventure. The machine words its own choices.

const FRENCH = {
  compass: 'Boussole',
  bag: 'Ton sac',
  emptyBag: 'Il est vide.',
  noAction: 'Rien à en faire ici.',
  again: 'Rejouer',
  points: { north: 'N', south: 'S', east: 'E', west: 'O' },
};

const ENGLISH = {
  compass: 'Compass',
  bag: 'Your bag',
  emptyBag: 'It is empty.',
  noAction: 'Nothing to do with it here.',
  again: 'Play again',
  points: { ...FRENCH.points, west: 'W' },
};

/** @typedef {ReturnType<typeof wordsFor>} Words */

/** @param {string} [language] */
export function wordsFor(language = 'fr') {
  if (!/^fr\b/i.test(language))
    return { ...ENGLISH, typeset: (/** @type {string} */ text) => text };
  // French puts a space inside these signs, and no line should break there.
  const typeset = (/** @type {string} */ text) => text.replace(/ (?=[!?:;»])|(?<=«) /g, '\u00a0');
  return { ...FRENCH, typeset };
}

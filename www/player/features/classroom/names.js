// When two names are one pupil's.

/** Orders names. Two that differ only in capitals, accents, spaces or hyphens are equal. */
export const compareNames = new Intl.Collator('en', {
  sensitivity: 'base',
  ignorePunctuation: true,
}).compare;

// When two names are one pupil's, or one result's.

/** Orders names. Two that differ only in capitals, accents, spaces or hyphens are equal. */
export const compareNames = new Intl.Collator('en', {
  sensitivity: 'base',
  ignorePunctuation: true,
}).compare;

/** @typedef {import('../../../store/readings.js').Results[0]} Result */

/** By its label or its counter's name. @type {(one: Result, other: Result) => boolean} */
export const isSameResult = ([label, , name], other) =>
  label === other[0] || (name !== undefined && name === other[2]);

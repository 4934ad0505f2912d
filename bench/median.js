/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * The median of one figure of each round, rounded for a table.
 * @template Round
 * @param {Round[]} rounds
 * @param {(round: Round) => number} figure
 */
export const medianOf = (rounds, figure, digits = 1) =>
  Number(median(rounds.map(figure)).toFixed(digits));

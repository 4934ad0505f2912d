// An adventure's choices, as labels to print and to type.

/** @import { Choice } from './index.js' */

/** @param {Choice[]} choices */
export function menu(choices) {
  return [...byLabel(choices).values()].map(({ label }) => `[${label}]`).join(' ');
}

/**
 * @param {Choice[]} choices
 * @param {string} line
 */
export function choose(choices, line) {
  const all = byLabel(choices);
  return all.get(plain(line)) ?? all.get(plain(line).replace(/^\[(.*)\]$/, '$1'));
}

/**
 * Choices that read alike and do different things are numbered.
 * @param {Choice[]} choices
 */
function byLabel(choices) {
  /** @type {Map<string, Choice>} */
  const all = new Map();
  for (const choice of choices) {
    const own = choice.label.trim().replace(/\s+/g, ' ');
    let label = own;
    for (let count = 2; (all.get(plain(label)) ?? choice).id !== choice.id; count++)
      label = `${own} (${count})`;
    all.set(plain(label), { ...choice, label });
  }
  return all;
}

/** @param {string} label */
function plain(label) {
  const words = label.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');
  return words
    .replaceAll('’', "'")
    .replaceAll('œ', 'oe')
    .replace(/ ([?!:])/g, '$1');
}

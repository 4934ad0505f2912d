// Random choices that a seed repeats.

/** Each step has numbers of its own, so a step that goes differently does not change the later ones. */
export function randomFor(seed, step) {
  let state = Math.imul(seed, 0x9e3779b1) ^ Math.imul(step + 1, 0x85ebca6b);
  // SplitMix32.
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  const pick = (items) => items[between(0, items.length - 1)];
  return {
    between,
    pick,
    chance: (share) => next() < share,
    pickByWeight: (items) => pick(items.flatMap((it) => Array(it.weight).fill(it))),
    /** A word that no story prints, and that can be looked for where it should not be. */
    marker: () => `zq${between(100_000, 999_999)}`,
  };
}

// Small helpers for lists.

/**
 * `Map.groupBy` came only in Safari 17.4.
 * @type {<T>(items: T[], keyOf: (item: T) => string) => T[][]}
 */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)).push(item);
  }
  return [...groups.values()];
}

/** A file's name that is not taken, such as `map (2).txt`. @type {(wanted: string, taken: string[]) => string} */
export function numbered(wanted, taken) {
  const names = new Set(taken.map((it) => it.toLowerCase()));
  let name = wanted;
  for (let number = 2; names.has(name.toLowerCase()); number++)
    name = wanted.replace(/(\.\w+)?$/, ` (${number})$1`);
  return name;
}

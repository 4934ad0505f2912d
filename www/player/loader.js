// Runs the player's parts, and fetches those that its script does not hold from the folder `parts`
// beside it. They are classic scripts, since a page opened as a file may load no module, and a
// browser does not try again to import one that has failed.

/** @typedef {(require: (path: string) => unknown, module: { exports: unknown }, parts: Parts) => void} Part */

/**
 * @typedef {object} Parts
 * @property {(path: string) => Promise<any>} load What the build puts in place of `import()`.
 * @property {(more: Record<string, Part>, entry: string) => any} run Runs a page's own parts.
 * @property {(names: string[]) => Promise<[string, Part][]>} fetchAll
 * @property {import('../../api/publish.js').PartIndex} index
 * @property {Function} start
 */

/**
 * @param {Parts['index']} index
 * @param {Record<string, Part | Promise<Part>>} held
 * @param {Function} start
 * @returns {Parts}
 */
export function runParts(index, held, start) {
  const own = /** @type {HTMLScriptElement | null} */ (document.currentScript);
  /** @type {Record<string, { exports: unknown }>} */
  const modules = {};

  /** @type {(name: string) => Promise<Part>} */
  const fetchPart = (name) =>
    new Promise((resolve, reject) => {
      const script = document.createElement('script');
      script.addEventListener('part', (event) =>
        resolve((held[name] = Reflect.get(event, 'detail'))),
      );
      // A host may answer with a page of its own, which loads and brings no part.
      script.onload = script.onerror = () => {
        script.remove();
        if (typeof held[name] === 'function') return;
        delete held[name];
        reject(Object.assign(new Error(`${name} could not be fetched.`), { name: 'PartError' }));
      };
      // A script that is added by another would wait for the page's images.
      script.fetchPriority = 'high';
      script.nonce = own?.nonce ?? '';
      script.src = `${own?.src.replace(/[^/?#]*([?#].*)?$/, '') ?? ''}parts/${name}`;
      document.head.append(script);
    });

  /** @param {string} path */
  const require = (path) => {
    const name = path.replace('./', '');
    if (!modules[name])
      /** @type {Part} */ (held[name])(require, (modules[name] = { exports: {} }), parts);
    return modules[name].exports;
  };

  /** @type {Parts} */
  const parts = {
    index,
    start,
    run: (more, entry) => (Object.assign(held, more), require(entry)),
    fetchAll: (names) =>
      Promise.all(names.map(async (name) => [name, await (held[name] ??= fetchPart(name))])),
    load: (path) => parts.fetchAll(index.needs[path.replace('./', '')]).then(() => require(path)),
  };
  return parts;
}

// Starts a player from the folder `parts`, which has its code as JavaScript modules and WebAssembly.

import parts from 'built:parts';
import { element } from '../ui/dom.js';

/**
 * The names of files in that folder.
 * @typedef {object} Parts
 * @property {string[]} entry The first module to run, and then all that it imports.
 * @property {string[]} standIn The modules to run on a page that was written for Parchment.
 * @property {string} whole One classic script with the same code, and all the WebAssembly.
 * @property {[clue: string, files: string[]][]} machines What the games with such names start with.
 */

const own = /** @type {HTMLScriptElement | null} */ (globalThis.document?.currentScript);
/** @param {string} name */
const addressOf = (name) => new URL(`parts/${name}`, own?.src || document.baseURI).href;
/** A browser loads no module from the disk. */
const isServed = () => !addressOf('').startsWith('file:');
/** @type {Set<string>} */
const requested = new Set();

/** @type {(tag: 'script' | 'link', attributes: import('../ui/dom.js').Attributes) => HTMLElement} */
function add(tag, attributes) {
  // What a script adds would otherwise wait for the page's images.
  const made = element(tag, { ...attributes, fetchpriority: 'high' });
  made.nonce = own?.nonce ?? '';
  return document.head.appendChild(made);
}

/** A script holds back the page's `load` event, where `import()` would not. @type {(name: string, type?: 'module') => Promise<unknown>} */
const run = (name, type) =>
  new Promise((onload, onerror) => add('script', { src: addressOf(name), type, onload, onerror }));

/** @type {(href: string, isModule: boolean) => void} */
function request(href, isModule) {
  const kind = isModule ? { rel: 'modulepreload' } : { rel: 'preload', as: 'fetch' };
  if (!requested.has(href)) add('link', { ...kind, href, crossorigin: '' });
  requested.add(href);
}

/** @param {string} name */
const requestPart = (name) => request(addressOf(name), name.endsWith('.js'));

/** @satisfies {import('./code.js').Source} */
export const PARTS = {
  fetch(isStandIn = false) {
    const [entry, ...imported] = isStandIn ? parts.standIn : parts.entry;
    if (!isServed()) return run(parts.whole);
    imported.forEach(requestPart);
    // A browser also refuses a module with the wrong MIME type, or from another origin without CORS.
    return run(entry, 'module').catch(() => run(parts.whole));
  },
  preload(address) {
    if (!isServed() || /^(blob|data):/i.test(address)) return;
    const [, files = []] = parts.machines.find(([clue]) => RegExp(clue, 'i').test(address)) ?? [];
    request(address, false);
    files.forEach(requestPart);
  },
};

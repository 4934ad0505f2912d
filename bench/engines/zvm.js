// ZVM, as Lectrote ships it, but with the random numbers of `dfrotz -s`.

import { createRequire } from 'node:module';
import { display } from './display.js';

/** The packages have no type declarations. @type {(name: string) => any} */
const fromPackage = createRequire(import.meta.url);

/** @type {import('../timing.js').Driver} */
export function drive({ seed }, story, player) {
  const { Glk } = fromPackage('glkote-term');
  const vm = new (fromPackage('ifvms/src/zvm.js'))();
  let state = seed;
  vm.random = (/** @type {number} */ range) => {
    state = range > 0 ? Math.imul(state, 0x015a4e35) + 1 : -range || seed;
    return range > 0 ? (((state >> 16) & 0x7fff) % range) + 1 : 0;
  };
  return new Promise((resolve, reject) => {
    const options = { vm, Glk, GlkOte: display(player, resolve, reject), Dialog: {} };
    vm.prepare(story, options);
    Glk.init(options);
  });
}

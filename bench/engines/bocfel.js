// Bocfel, as Parchment ships it.

import { display } from './display.js';

/** The package has no type declarations. @type {(file: string) => Promise<any>} */
const fromEmglken = (file) => import(`emglken/build/${file}`);

/** @type {import('../timing.js').Driver} */
export async function drive({ story, bocfelSeed }, _, player) {
  // This build has no option for a seed, and takes one from the time of day.
  Date.now = () => 1000 * bocfelSeed;
  const Dialog = new (await fromEmglken('asyncglk.js')).CheapAsyncDialog();
  const bocfel = await (await fromEmglken('bocfel.js')).default();
  return new Promise((resolve, reject) => {
    const GlkOte = display(player, resolve, reject);
    const options = { arguments: [story], Dialog, GlkOte };
    Dialog.init({ GlkOte }).then(() => bocfel.start(options), reject);
  });
}

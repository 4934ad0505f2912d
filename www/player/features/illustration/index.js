// A picture beside a story or an adventure, if one came with it.

import { element } from '../../../ui/dom.js';

/** @type {import('../context.js').Feature} */
export async function addIllustration(context) {
  const { info, place, fetchPart } = context;
  if (!info.illustration) return;
  // The picture's place is kept from the start, so that the text does not move.
  const pane = element('div', { class: 'illustration' });
  place('above', pane);
  const { illustrate } = await fetchPart(() => import('./illustration.js'));
  illustrate(context, pane, info.illustration);
}

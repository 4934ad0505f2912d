// The samples' files, which the page fetches only when one is wanted.

import car from 'zip:samples/car';
import panel from 'zip:samples/panel';
import van from 'zip:samples/van';
import english from '../../samples/lighthouse/en.adv';
import french from '../../samples/lighthouse/fr.adv';
import story from '../../samples/third-panel.z5';

/** By the ids of their buttons. @type {Record<string, File[]>} */
export const samples = {
  sample: [new File([story], 'The Third Panel.z5'), new File([panel], 'panel.zip')],
  lighthouse: [new File([english], 'en.adv')],
  phare: [new File([french], 'fr.adv')],
  van: [new File([van], 'van.zip')],
  car: [new File([car], 'car.zip')],
};

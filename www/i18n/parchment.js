// What is said on a page that was written for Parchment or Quixe.

import { language } from './language.js';
import all from './parchment.json' with { type: 'json' };

export const words = all[language];

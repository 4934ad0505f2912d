// What may have to be said before the player's code has come.

import { language } from './language.js';
import all from './start.json' with { type: 'json' };

export const words = all[language];

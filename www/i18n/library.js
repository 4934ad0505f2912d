// What the library says.

import all from './library.json' with { type: 'json' };
import { language } from './language.js';

export const words = all[language];

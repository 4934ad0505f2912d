// What a class's results say to the teacher.

import { language } from './language.js';
import all from './results.json' with { type: 'json' };

export const words = all[language];

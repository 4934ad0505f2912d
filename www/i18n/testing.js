// What is said of remarks, of the text that a tester sends, and of the tests.

import { language } from './language.js';
import all from './testing.json' with { type: 'json' };

export const words = all[language];

// What is said of a style sheet that has been dropped on a story.

import { language } from './language.js';
import all from './look.json' with { type: 'json' };

export const words = all[language];

// What the editor says.

import all from './editor.json' with { type: 'json' };
import { language } from './language.js';

export const words = all[language];

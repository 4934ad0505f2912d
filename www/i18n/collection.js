// What the library says while it adds a download, and in its reports.

import all from './collection.json' with { type: 'json' };
import { language } from './language.js';

export const words = all[language];

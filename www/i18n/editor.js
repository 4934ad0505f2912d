// What the editor says.

import all from './editor.json' with { type: 'json' };
import { language } from './language.js';

export const words = all[language];

/** What a new photo is described as, in each language, until its author describes it. */
export const placeholders = Object.values(all).map((it) => it.describe);

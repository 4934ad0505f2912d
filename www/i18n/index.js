// What the player says. There is a file of sentences for each language.

import { fetched } from '../../api/parts.js';
import en from './en.json' with { type: 'json' };
import { language } from './language.js';
import { words as first } from './start.js';

export { fill, namesOf } from './language.js';

/** English, until the reader's own language has been fetched. */
export const words = { ...en, ...first };

const OTHERS = {
  fr: () => import('./fr.json', { with: { type: 'json' } }),
  ru: () => import('./ru.json', { with: { type: 'json' } }),
};

export async function loadLanguage() {
  if (language !== 'en') Object.assign(words, (await fetched(OTHERS[language]())).default);
}

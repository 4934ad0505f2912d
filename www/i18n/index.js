// What the player says. There is a file of sentences for each language.

import en from './en.json' with { type: 'json' };
import { language } from './language.js';

export { fill, namesOf } from './language.js';

/** English, until the reader's own language has been fetched. */
export const words = { ...en };

const OTHERS = {
  fr: () => import('./fr.json', { with: { type: 'json' } }),
  ru: () => import('./ru.json', { with: { type: 'json' } }),
};

export async function loadLanguage() {
  if (language !== 'en') Object.assign(words, (await OTHERS[language]()).default);
}

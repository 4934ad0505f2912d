import en from './en.js';
import { language } from './language.js';

/** English, until the reader's own language has been fetched. */
export const words = { ...en };

const OTHERS = { fr: () => import('./fr.js'), ru: () => import('./ru.js') };

export async function loadLanguage() {
  if (language !== 'en') Object.assign(words, (await OTHERS[language]()).default);
}

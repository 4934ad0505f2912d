// What the page around the player says. `page` replaces the English of index.html.

import { language } from './language.js';
import all from './page.json' with { type: 'json' };

export { fill, namesOf } from './language.js';

export const words = all[language];

export function translatePage() {
  document.documentElement.lang = language;
  for (const [name, text] of Object.entries(words.page))
    document.querySelector(`[data-word=${name}]`)?.replaceChildren(text);
}

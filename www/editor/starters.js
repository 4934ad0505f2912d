// What a new draft starts as.

import van from 'zip:samples/van';
import en from '../../samples/starters/en.adv';
import fr from '../../samples/starters/fr.adv';
import ru from '../../samples/starters/ru.adv';
import { words } from '../i18n/editor.js';
import { language } from '../i18n/language.js';

/** @param {string | null} kind */
export function starter(kind) {
  if (kind === 'picture') return [{ name: 'van.zip', bytes: van }];
  return [
    { name: words.adventure.fileName, bytes: new TextEncoder().encode({ en, fr, ru }[language]) },
  ];
}

// Says what is wrong with a source in the interface's language.

import { language } from '../i18n/language.js';
import all from '../i18n/mistakes.json' with { type: 'json' };

/** The types are as in `crates/rooms/src/source/`. @typedef {{ template: string, arguments: (string | Sentence)[] }} Sentence */
/** @typedef {{ place: { line: number, column: number }, length: number, sentence: Sentence, fix?: { replace?: string, declare?: string[], makeText?: { line: number, column: number }[] } }} Mistake */

/** @type {Record<string, string>} */
const FRENCH = {
  object: 'objet',
  flag: 'drapeau',
  counter: 'compteur',
  picture: 'image',
  language: 'langue',
  button: 'bouton',
};

/**
 * A keyword as this source would spell it.
 * @param {string} source
 * @param {string} keyword In English.
 */
export const keywordIn = (source, keyword) =>
  (/^\s*(lieu|pi[eè]ce|salle)\s/im.test(source) && FRENCH[keyword]) || keyword;

/**
 * @param {Sentence | string} sentence
 * @param {string} source
 * @returns {string}
 */
export function translate(sentence, source) {
  if (typeof sentence === 'string') return sentence;
  const { template } = sentence;
  const own = Reflect.get(all, template)?.[language] ?? keywordIn(source, template);
  return String(own).replace(/%(\d)/g, (_, number) =>
    translate(sentence.arguments[number - 1], source),
  );
}

/** @type {('en' | 'fr' | 'ru')[]} */
const OURS = ['en', 'fr', 'ru'];
const wanted = globalThis.navigator?.languages ?? [];

/** The first of the browser's languages that the interface has. */
export const language =
  wanted.flatMap((tag) => OURS.filter((it) => it === tag.split('-')[0]))[0] ?? 'en';

/**
 * Puts values in the places that a sentence has for them, such as `{title}`.
 * @param {string} sentence
 * @param {Record<string, unknown>} values
 */
export const fill = (sentence, values) =>
  sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** Lists files' names for use in a sentence. @param {{ name: string }[]} files */
export const namesOf = (files) =>
  files
    .map(({ name }, at) => (at < 12 ? name : '…'))
    .slice(0, 13)
    .join(', ');

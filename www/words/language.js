/** @type {('en' | 'fr' | 'ru')[]} */
const OURS = ['en', 'fr', 'ru'];

/** The first of the browser's languages that the interface has. */
export const language =
  navigator.languages.flatMap((tag) => OURS.filter((it) => it === tag.split('-')[0]))[0] ?? 'en';

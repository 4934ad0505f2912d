/** @type {('en' | 'fr' | 'ru')[]} */
const OURS = ['en', 'fr', 'ru'];
const wanted = globalThis.navigator?.languages ?? [];

/** The first of the browser's languages that the interface has. */
export const language =
  wanted.flatMap((tag) => OURS.filter((it) => it === tag.split('-')[0]))[0] ?? 'en';

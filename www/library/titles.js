// What a game is listed as.

import { words } from '../i18n/library.js';
import infocom from './infocom.json' with { type: 'json' };

/** Infocom's banners are in capitals, name no author, and often come late. */
const RELEASES = new Map(
  infocom.games.flatMap(([title, author, releases]) =>
    releases.split(' ').map((it) => [it, { title, author }]),
  ),
);

/** @param {import('../store/shelf.js').ShelfEntry} entry */
export function titlesOf({ key, name, title, author }) {
  const [format, release, serial] = key.split('-');
  const known = format === 'zcode' ? RELEASES.get(`${release}.${serial}`) : undefined;
  const own = String(known?.title ?? (title || words.untitled));
  return { own, title: String(name || own), author: String(known?.author ?? author ?? '') };
}

/** To search in. @param {string} text */
export const plain = (text) =>
  text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '').replaceAll('’', "'");

/** To sort by. @param {string} title */
export const withoutArticle = (title) => title.replace(/^((the|an?|l[ea]s?) |l['’])/i, '');

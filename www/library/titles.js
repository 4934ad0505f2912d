// What a game is called, on its card and in the bar.

import { words } from '../i18n/page.js';
import infocom from './infocom.json' with { type: 'json' };

/** Infocom's banners are in capitals, name no author, and often come late. */
const RELEASES = new Map(
  infocom.games.flatMap(([title, author, releases]) =>
    releases.split(' ').map((it) => [it, { title, author }]),
  ),
);

/** The reader's own title and author, and those of a banner that came late. */
export const TITLE_KINDS = ['name', 'author', 'banner'];

/**
 * `own` is what the game says of itself. `others` are what the reader has typed on another device.
 * @param {string} key
 * @param {{ title: string, hasOwnTitle?: boolean, author?: string }} card
 * @param {import('../store/records.js').Version[]} versions The work's, newest first.
 */
export function titlesOf(key, card, versions) {
  const [[name, ...names], [typed, ...authors], [banner]] = TITLE_KINDS.map((kind) =>
    versions.filter((it) => it.kind === kind).map((it) => it.facts),
  );
  const [format, release, serial] = key.split('-');
  const known = format === 'zcode' ? RELEASES.get(`${release}.${serial}`) : undefined;
  const [title, author] = (!card.hasOwnTitle && banner) || [card.title, card.author];
  const own = {
    title: String(known?.title ?? (title || words.untitled)),
    author: String(known?.author ?? author ?? ''),
  };
  return {
    own,
    title: String(name || own.title),
    author: String(typed || own.author),
    others: [...names, ...authors].filter((it) => it && it !== name && it !== typed).map(String),
  };
}

/** To search in. @param {string} text */
export const plain = (text) =>
  text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '').replaceAll('’', "'");

/** To sort by. @param {string} title */
export const withoutArticle = (title) => title.replace(/^((the|an?|l[ea]s?) |l['’])/i, '');

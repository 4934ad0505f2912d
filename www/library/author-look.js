// A style sheet that is dropped on the story in play, with its fonts and images. Publish takes it along.

import { packStylesheet } from '../../api/css.js';
import { instantiate } from '../../api/engine.js';
import * as editor from '../../pkg/editor.js';
import { base64Of } from '../base64.js';
import { fill, namesOf } from '../i18n/index.js';
import { words } from '../i18n/look.js';
import { readEntries } from '../sources.js';

/** @param {string} path */
const simplified = (path) => path.normalize().toLowerCase();
/** @param {string} path */
const fileName = (path) => simplified(path).replace(/.*\//, '');

/**
 * @param {import('../player/game/launcher.js').Launcher} launcher
 * @param {import('../sources.js').Entry[]} entries
 * @param {import('../sources.js').Entry[]} sheets Those of them that are style sheets.
 */
export async function tryStylesheet({ frame: { player, notice }, story }, entries, sheets) {
  const [files, { cleanPhoto }] = await Promise.all([readEntries(entries), instantiate(editor)]);
  /** Files that are picked together have lost their folders. @param {string} path */
  const read = async (path) => {
    const namesakes = files.filter(({ name }) => fileName(name) === fileName(path));
    const exact = namesakes.find(({ name }) => simplified(name) === simplified(path));
    const file = exact ?? (namesakes.length === 1 ? namesakes[0] : undefined);
    return file && cleanPhoto(new Uint8Array(file.bytes));
  };
  const names = sheets.map(({ name }) => name).sort();
  const all = await Promise.all(
    names.map((it) => packStylesheet(it, { read, toBase64: base64Of })),
  );
  const isImported = (/** @type {string} */ name) =>
    all.some(({ used }) => used.slice(1).map(fileName).includes(fileName(name)));
  const outermost = all.filter(({ used }) => !isImported(used[0]));
  const packed = outermost.length > 0 ? outermost : all.slice(0, 1);
  const addresses = packed.map(({ css }) =>
    URL.createObjectURL(new Blob([css], { type: 'text/css;charset=utf-8' })),
  );
  takeOff(player);
  player.setAttribute('stylesheet', addresses.join(' '));
  keepFor(player, story?.info.title);

  /** @type {(sentence: string, paths: string[]) => string} */
  const listing = (sentence, paths) =>
    paths.length > 0 ? fill(sentence, { names: namesOf(paths.map((name) => ({ name }))) }) : '';
  const [used, missing] = [packed.flatMap((it) => it.used), packed.flatMap((it) => it.missing)];
  const text = `${listing(words.applied, used)} ${listing(words.missing, missing)}`.trim();
  notice.show(text, [{ label: words.takeOff, action: () => (takeOff(player), notice.hide()) }]);
}

/** Ends with the sheet that is on. */
let wearing = new AbortController();

/** @param {HTMLElement} player */
function takeOff(player) {
  wearing.abort();
  player.getAttribute('stylesheet')?.split(' ').forEach(URL.revokeObjectURL);
  player.removeAttribute('stylesheet');
}

/** A new build keeps the sheet, and another game does not. @type {(player: HTMLElement, title?: string) => void} */
function keepFor(player, title) {
  wearing = new AbortController();
  const check = (/** @type {any} */ { detail }) => detail.title === title || takeOff(player);
  player.addEventListener('ready', check, { signal: wearing.signal });
}

// A style sheet that is dropped with a story or on it, and its fonts and images. The story shows
// them, and Publish takes them along.

import { packStylesheet } from '../../api/css.js';
import { instantiate } from '../../api/engine.js';
import * as editor from '../../pkg/editor.js';
import { base64Of } from '../base64.js';
import { fill, namesOf } from '../i18n/index.js';
import { words } from '../i18n/look.js';
import { readEntries } from '../sources.js';

/** @import { Launcher } from '../player/game/launcher.js' */
/** @import { Entry, Files } from '../sources.js' */

const SHEET = /\.css$/i;
const PART = /\.(css|woff2?|[ot]tf|eot|png|jpe?g|gif|webp|avif|svg)$/i;
/** A font comes with its licence, and a folder with what its system keeps there. */
const CLUTTER = /(^|\/)\.|\.(txt|md|db|ini)$/i;

/**
 * The look that is on: its files, the names of those that its sheets ask for, and what ends with it.
 * @type {{ files: Files, named: string[], life: AbortController } | undefined}
 */
let look;

/** @param {string} path */
const simplified = (path) => path.normalize().toLowerCase();
/** Files that are picked together have lost their folders, so this is often all there is to go by. @param {string} path */
const fileName = (path) => simplified(path).replace(/.*\//, '');

/**
 * Says whether the files were nothing but a look. If there is more, the look waits for that to open.
 * @param {Launcher} launcher
 * @param {Entry[]} entries
 */
export async function takeLook(launcher, entries) {
  const seen = entries.filter(({ name }) => !CLUTTER.test(name));
  const parts = seen.filter(({ name }) => PART.test(name));
  const hasSheet = parts.some(({ name }) => SHEET.test(name));
  const isAskedFor = parts.some(({ name }) => look?.named.includes(fileName(name)));
  const isAlone = parts.length === seen.length && launcher.story?.info.kind === 'story';
  if (isAlone && (hasSheet || isAskedFor)) {
    launcher.frame.notice.hide();
    await putOn(launcher, await readEntries(parts));
    return true;
  }
  const afterwards = async (/** @type {boolean} */ hasOpened) => {
    if (hasOpened && launcher.story?.info.kind === 'story')
      await putOn(launcher, await readEntries(parts));
  };
  if (hasSheet) launcher.opened.then(afterwards).catch((it) => launcher.frame.notice.show(it));
  return false;
}

/** A file replaces the one of its name in the look that is on. @type {(launcher: Launcher, dropped: Files) => Promise<void>} */
async function putOn({ frame: { player, notice }, story }, dropped) {
  const { cleanPhoto } = await instantiate(editor);
  const isReplaced = (/** @type {string} */ path) =>
    dropped.some(({ name }) => fileName(name) === fileName(path));
  const files = [...(look?.files ?? []).filter(({ name }) => !isReplaced(name)), ...dropped];
  /** @param {string} path */
  const read = async (path) => {
    const namesakes = files.filter(({ name }) => fileName(name) === fileName(path));
    const exact = namesakes.find(({ name }) => simplified(name) === simplified(path));
    const file = exact ?? (namesakes.length === 1 ? namesakes[0] : undefined);
    return file && cleanPhoto(new Uint8Array(file.bytes));
  };
  const names = files.map(({ name }) => name).filter((it) => SHEET.test(it));
  const all = await Promise.all(
    names.sort().map((it) => packStylesheet(it, { read, toBase64: base64Of })),
  );
  const imported = all.flatMap(({ used }) => used.slice(1).map(fileName));
  const outermost = all.filter(({ used }) => !imported.includes(fileName(used[0])));
  const packed = outermost.length > 0 ? outermost : all.slice(0, 1);
  const [used, missing] = [packed.flatMap((it) => it.used), packed.flatMap((it) => it.missing)];
  const addresses = packed.map(({ css }) =>
    URL.createObjectURL(new Blob([css], { type: 'text/css;charset=utf-8' })),
  );

  takeOff(player);
  look = { files, named: [...used, ...missing].map(fileName), life: new AbortController() };
  player.setAttribute('stylesheet', addresses.join(' '));
  // A new build keeps the look, and another game does not.
  const title = story?.info.title;
  const check = (/** @type {any} */ { detail }) => detail.title === title || takeOff(player);
  player.addEventListener('ready', check, { signal: look.life.signal });
  notice.add({
    text: `${listing(words.applied, used)} ${listing(words.missing, missing)}`.trim(),
    actions: [{ label: words.takeOff, action: () => (takeOff(player), notice.hide()) }],
  });
}

/** @type {(sentence: string, paths: string[]) => string} */
const listing = (sentence, paths) =>
  paths.length > 0 ? fill(sentence, { names: namesOf(paths.map((name) => ({ name }))) }) : '';

/** @param {HTMLElement} player */
function takeOff(player) {
  look = void look?.life.abort();
  player.getAttribute('stylesheet')?.split(' ').forEach(URL.revokeObjectURL);
  player.removeAttribute('stylesheet');
}

// An author drops only the files that have changed.

import { engine } from '../../api/engine.js';
import { isSavedPosition } from '../sources.js';

/** @import { Files } from '../storage/shelf.js' */

/** These are for the game in play, even if they first came in its folder. */
const FOR_THE_GAME = /\.(txt|aux)$/i;
/** These are no game alone, so they are for the picture in play. */
const FOR_THE_PICTURE = /^[^/]*\.(png|jpe?g|webp|json)$/i;

/** @param {Files[0]} file */
const nameOf = ({ name }) => name.replace(/.*\//, '').toLowerCase();

/**
 * With each zip replaced by what is in it.
 * @param {Files} files
 * @returns {Promise<Files>}
 */
async function loose(files) {
  return (await engine('picture')).unzip(files);
}

/**
 * The files in play with the dropped ones among them, if each replaces one by its name or adds to
 * the picture. Otherwise the dropped ones alone.
 * @param {import('./current-game.js').CurrentGame} current
 * @param {Files} dropped
 */
export async function revised(current, dropped) {
  const { hasPicture } = current;
  const source = await current.sourceAsEdited();
  const isEdit = (/** @type {Files[0]} */ it) =>
    !FOR_THE_GAME.test(it.name) && !isSavedPosition(it);
  if (!source || source.pick || dropped.length === 0 || !dropped.every(isEdit)) return dropped;
  const own = hasPicture ? await loose(source.files) : source.files;
  const news = new Map(dropped.map((file) => [nameOf(file), file]));
  const replaced = own.map(nameOf).filter((name) => news.has(name));
  const added = dropped.filter((file) => !replaced.includes(nameOf(file)));
  const isOneEach = news.size === dropped.length && new Set(replaced).size === replaced.length;
  const belongs = added.every(({ name }) => hasPicture && FOR_THE_PICTURE.test(name));
  if (!isOneEach || !belongs || replaced.length === own.length) return dropped;
  // A script names its images from its own folder.
  const script = own.find(({ name }) => /\.bvm$/i.test(name)) ?? own[0];
  const folder = script.name.replace(/[^/]*$/, '');
  return [
    ...own.map((file) => ({ ...file, bytes: (news.get(nameOf(file)) ?? file).bytes })),
    ...added.map((file) => ({ ...file, name: folder + file.name })),
  ];
}

/**
 * @param {Files} files
 * @param {{ before: string, after: string }} edit The text of one of them.
 * @returns {Promise<Files>}
 */
export async function withEdit(files, { before, after }) {
  const bytes = new TextEncoder().encode(after);
  const isScript = (/** @type {Files[0]} */ file) =>
    new TextDecoder().decode(file.bytes) === before;
  return (await loose(files)).map((file) => (isScript(file) ? { ...file, bytes } : file));
}

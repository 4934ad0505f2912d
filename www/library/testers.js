// Tells testers' exports, dropped on the game in play, from an export that is to be opened.

import { strFromU8, unzipSync } from 'fflate';
import { moduleNamedIn } from '../../api/guess.js';
import { isExportIndex } from '../clues.js';

/**
 * A lone export of the very build in play, with no remarks, is the reader's own game.
 * @param {import('../sources.js').Files} files
 * @param {{ game: { key(): string }, info: { title: string } }} story
 */
export function areFromTesters(files, { game, info }) {
  const manifests = files.map(manifestIn);
  /** Earlier releases named the title only in the file's name. @type {(manifest: any, name: string) => boolean} */
  const isOfGame = ({ key, title }, name) =>
    key === game.key() || (title ? title === info.title : name.startsWith(`${info.title}.`));
  const isCase = (/** @type {{ name: string }} */ { name }, /** @type {number} */ at) =>
    manifests[at] ? isOfGame(manifests[at], name) : !moduleNamedIn(name);
  const isOwn =
    files.length === 1 && manifests[0]?.key === game.key() && !manifests[0].remarks?.length;
  return !isOwn && manifests.some(Boolean) && files.every(isCase);
}

/** A damaged export has none, and the player then says what is wrong with it. @param {import('../sources.js').Files[0]} file */
function manifestIn({ bytes }) {
  try {
    /** @type {import('fflate').UnzipFileFilter} */
    const filter = ({ name, originalSize }) => isExportIndex(name) && originalSize < 64 << 20;
    return JSON.parse(strFromU8(Object.values(unzipSync(new Uint8Array(bytes), { filter }))[0]));
  } catch {
    return undefined;
  }
}

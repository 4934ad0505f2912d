// What authors are writing.

import { announce } from './changes.js';
import { change, connected, read } from './database.js';

/** @import { Files } from './shelf.js' */

/**
 * @typedef {object} StoredDraft
 * @property {string} id
 * @property {'adventure' | 'picture'} kind
 * @property {string} name The name of its file.
 * @property {string} title
 * @property {string} text
 * @property {number} savedAt
 */

/** Files on their way from the player to the editor are kept under this id. */
export const HANDED_OVER = 'open';

/** @param {string} id */
const filesKey = (id) => [`draft:${id}`, 'files'];

/**
 * Newest first; none where the browser allows no storage.
 * @returns {Promise<StoredDraft[]>}
 */
export async function storedDrafts() {
  const all = await read('drafts', (it) => it.getAll()).catch(() => []);
  return all.sort((a, b) => b.savedAt - a.savedAt);
}

/** @type {(id: string) => Promise<Files | undefined>} */
export const draftFiles = async (id) => read('contents', (it) => it.get(filesKey(id)));

/** @param {Files} files */
export const handOver = (files) =>
  change(['contents'], (it) => [it.put(files, filesKey(HANDED_OVER))]);

/**
 * Says false, and stores nothing, if another tab has changed or removed the draft since.
 * @param {StoredDraft} draft
 * @param {number | undefined} since When this tab last read or wrote it.
 * @param {Files} [files] If they have changed.
 */
export async function storeDraft(draft, since, files) {
  const transaction = (await connected()).transaction(['drafts', 'contents'], 'readwrite');
  const [drafts, contents] = ['drafts', 'contents'].map((it) => transaction.objectStore(it));
  const write = async () => {
    if ((await drafts.get(draft.id))?.savedAt !== since) return false;
    await Promise.all([drafts.put(draft), files && contents.put(files, filesKey(draft.id))]);
    return true;
  };
  const [isStored] = await Promise.all([write(), transaction.done]);
  announce(['drafts']);
  return isStored;
}

/** @param {string} id */
export function removeDraft(id) {
  return change(['drafts', 'contents'], (drafts, contents) => [
    drafts.delete(id),
    contents.delete(filesKey(id)),
  ]);
}

// What came with a game, to be read beside it.

import { change, read, startingWith } from './database.js';

/** `type` is a media type. @typedef {{ name: string, type: string, isWalkthrough: boolean, bytes: Uint8Array<ArrayBuffer> }} StoredDocument */

/** None where the browser allows no storage. @param {string} key */
export const documentNames = (key) =>
  read('contents', (it) => it.getAllKeys(startingWith(key, 'document'))).catch(() => []);

/** @type {(key: string) => Promise<StoredDocument[]>} */
export const documentsOf = (key) =>
  read('contents', (it) => it.getAll(startingWith(key, 'document'))).catch(() => []);

/**
 * A document with the name of another, and other contents, gets a number. Gives how many were new.
 * @param {string} key
 * @param {StoredDocument[]} documents
 */
export async function addDocuments(key, documents) {
  const [known, news] = [await documentsOf(key), /** @type {StoredDocument[]} */ ([])];
  for (const it of documents) {
    const all = [...known, ...news];
    if (all.some(({ bytes }) => indexedDB.cmp(bytes, it.bytes) === 0)) continue;
    const own = it.name.replace(/.*\//, '');
    let name = own;
    for (let number = 2; all.some((other) => other.name === name); number++)
      name = own.replace(/(\.\w+)?$/, ` (${number})$1`);
    news.push({ ...it, name });
  }
  if (news.length > 0)
    await change(['contents'], (contents) =>
      news.map((it) => contents.put(it, [key, 'document', it.name])),
    );
  return news.length;
}

/** @type {(key: string, name: string) => Promise<unknown>} */
export const removeDocument = (key, name) =>
  change(['contents'], (it) => [it.delete([key, 'document', name])]);

// What authors are writing. A draft is one record for its text, one for each of its other files,
// and one for each earlier version.

import { inMemory } from './files.js';
import { commit } from './queue.js';
import { readRecord, readRecords } from './records.js';

/** @import { Files } from '../sources.js' */
/** @import { StoredRecord } from './records.js' */
/** @typedef {'adventure' | 'picture'} DraftKind */

/** Files on their way from the player to the editor. */
const HANDOVER = { kind: 'handover', owner: '', name: '' };

/** @param {string} id */
export const ownerOfDraft = (id) => `draft:${id}`;
/** @param {string} owner */
export const idOfDraft = (owner) => owner.match(/^draft:(.*)/)?.[1];

/** The editor's address for one text of a draft. Its writer changes once a visit, not at each key. @param {StoredRecord} draft */
export const addressOfDraft = ({ address, versions: [{ writer }] }) =>
  `#${new URLSearchParams({ draft: idOfDraft(address.owner) ?? '', writer })}`;

/** Newest first. A draft that was changed apart in two places is there once for each. */
export async function storedDrafts() {
  const all = (await readRecords('draft')).flatMap((it) => it.rivals);
  return all.sort((a, b) => b.versions[0].time - a.versions[0].time);
}

/** The draft's files and versions go with its last text. @param {StoredRecord} draft */
export async function removeDraft(draft) {
  const { address, versions } = draft;
  const hasRival = (await readRecord(address)).versions.length > versions.length;
  const kinds = hasRival ? [] : ['draft-file', 'draft-version'];
  const files = (await Promise.all(kinds.map((it) => readRecords(it, [address.owner])))).flat();
  await commit([draft, ...files, await readRecord(HANDOVER)].flatMap((it) => it.removal()));
}

/** @param {Files} files */
export const handOver = async (files) =>
  commit(await (await readRecord(HANDOVER)).change({ files }));

/** The record is to be removed once its files are in a draft. */
export async function handedOver() {
  const record = await readRecord(HANDOVER);
  return { record, files: await inMemory(record.newest?.files ?? []) };
}

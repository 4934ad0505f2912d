// A reader's remarks to the author. They belong to the work, so no undo and no new build loses one.

import { packLink } from './moment-link.js';

/** @import { Playthrough, Remark, Summary } from '../../pkg/triptych.js' */
/** @import { Autosave } from './autosave.js' */

/** @param {Remark} remark */
export const remarkAsContent = (remark) => ({
  kind: 'remark',
  name: `${remark.time}-${remark.moment}`,
  facts: remark,
  time: remark.time,
});

/**
 * @param {{ game: Pick<Playthrough, 'link'>, autosave: Autosave }} context
 * @param {Summary} about
 * @param {string} text
 */
export async function addRemark({ game, autosave }, { id: moment, label, place, count }, text) {
  const { work, isWanted, unkeptRemarks } = autosave;
  // The fields are in an export's order, so that importing one's own remark adds nothing.
  const remark = { text, time: Date.now(), moment, label, place, count, link: '' };
  const record = work.blank('remark', remarkAsContent(remark).name);
  const keep = () => isWanted && work.write(record.change(remarkAsContent({ ...remark })));
  if (!isWanted) unkeptRemarks.add(remark);
  // The words are kept at once, since making the link takes a moment.
  keep();
  // A history that has lost some moves has no link. The remark then has only its turn's label.
  remark.link = await autosave.withBlocks(() => game.link(moment)).then(packLink, () => '');
  keep();
}

/**
 * Each remark with the function that deletes it, oldest first.
 * @param {Autosave} autosave
 * @returns {Promise<[Remark, () => unknown][]>}
 */
export async function readRemarks({ work, isWanted, unkeptRemarks }) {
  if (!isWanted) return [...unkeptRemarks].map((it) => [it, () => unkeptRemarks.delete(it)]);
  const records = (await work.list('remark')).reverse();
  return records.map((it) => [it.versions[0].facts, () => work.commit(it.removal())]);
}

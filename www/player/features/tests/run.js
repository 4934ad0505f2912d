// Replays a work's cases on the build in play: its testers' files, and its other builds' histories.

import { loadSuite } from '../../../../api/suite.js';
import { words } from '../../../i18n/testing.js';
import { during, inSlices } from '../../../lifetime.js';
import { numbered } from '../../../lists.js';
import { asText, bytesIn } from '../../../store/files.js';
import { TURNS, blocksFrom, bytesOf } from '../../../store/logs.js';

/** @import { EarlierBuild } from '../../../store/builds.js' */
/** @typedef {NonNullable<Awaited<ReturnType<typeof runTests>>>} Results */

/** The name of the record that has the blessed replies of the author's own play. */
const OWN = 'own';

/**
 * The report's cases are the `files`, and then the author's own play. Gives nothing if `signal`
 * ends first.
 * @param {Pick<import('../context.js').Context, 'autosave' | 'source' | 'fetchPart'>} context
 * @param {AbortSignal} signal
 * @param {EarlierBuild} [earlier] The build that this one has replaced, whose moves may not be stored.
 */
export async function runTests(
  { autosave: { work, isWanted }, source, fetchPart },
  signal,
  earlier,
) {
  const [files, stored, blessed] = await Promise.all([
    work.list('case').then((it) => it.reverse()),
    isWanted ? work.otherBuilds() : [],
    work.read('blessed'),
  ]);
  const records = [...files.map((it) => it.versions[0].digest), OWN].map(
    (name) => blessed.find((it) => it.address.name === name) ?? work.blank('blessed', name),
  );
  const accepted = records.map((it) => it.newest?.files[0].bytes);
  const suite = await fetchPart(() => loadSuite(source.files, {}));
  /** @type {string[]} */
  const names = [];
  for (const [at, { versions }] of files.entries()) {
    // Every tester's export is named for the game.
    names.push(numbered(versions[0].name, names));
    suite.addFile(names[at], await bytesIn(versions[0].files[0].bytes), accepted[at]);
  }
  for (const key of new Set([...(earlier ? [earlier.key] : []), ...stored])) {
    const unsaved = key === earlier?.key ? earlier.unsaved : [];
    suite.takeLog(bytesOf([...(isWanted ? await blocksFrom(key, TURNS) : []), ...unsaved]));
  }
  suite.addLogs(words.ownPlay, accepted.at(-1));
  if (!(await inSlices(() => suite.runSome(), signal))) return undefined;
  const report = suite.report();
  const writesFor = (/** @type {number} */ at) => {
    const replies = suite.bless(at);
    return replies ? records[at].change(asText(replies)) : records[at].removal();
  };
  return {
    report,
    files,
    /** Makes the new replies the expected ones. */
    async accept() {
      const readable = [...report.cases.keys()].filter((at) => !report.cases[at].error);
      await during(signal, work.commit((await Promise.all(readable.map(writesFor))).flat()));
    },
    /** @param {number} at */
    remove: (at) => work.commit([...files[at].removal(), ...records[at].removal()]),
  };
}

// Adds a download to the library: its games, and the documents that go with each. The download is
// surveyed first, and then only those files are read, a game at a time.

import { withMachine } from '../../api/engine.js';
import { messageOf } from '../../api/errors.js';
import { guessModule } from '../../api/guess.js';
import { words } from '../i18n/collection.js';
import { fill, language } from '../i18n/language.js';
import { keepGame } from './adding.js';
import { MAX_FILES, fitsOneGame } from '../clues.js';
import { Report } from './report.js';
import { newSorter } from './sorter.js';
import { Survey } from './survey.js';
import { Unpacker } from './unpacker.js';

/** @import { Plan } from '../../pkg/library-exports.js' */
/** @import { Entry } from '../sources.js' */
/** @import { Found } from './survey.js' */

/**
 * @typedef {object} How
 * @property {typeof import('./zip.js').unzip} unzip Given, since it is in a part of its own.
 * @property {import('./sorter.js').FetchPart} fetchPart
 * @property {boolean} isRefused The player has tried to open the files.
 * @property {() => void} onShow Called when the dialog opens.
 * @property {() => void} onDone Called when the reader has seen the report.
 */

/** A quicker survey shows no dialog, since it may find only one game to open. */
const DIALOG_DELAY_MS = 300;
/** The survey's share of the progress bar. */
const SURVEY_SHARE = 0.7;

/**
 * Adds nothing if the files are a backup, or are better left to the player.
 * @param {Entry[]} entries
 * @param {How} how
 * @returns {Promise<'reported' | 'backup' | 'declined'>}
 */
export async function collect(entries, { unzip, fetchPart, isRefused, onShow, onDone }) {
  const sorter = await newSorter(fetchPart);
  const report = new Report(words.adding, onDone, { delay: DIALOG_DELAY_MS, onShow });
  const survey = new Survey(sorter, unzip, report.signal, (part, name) =>
    report.progress(SURVEY_SHARE * part, name),
  );
  try {
    report.announce(words.looking);
    await survey.run(entries);
    const plan = survey.catalogue.plan();
    if (survey.isBackup || (!report.signal.aborted && isForPlayer(plan, survey, isRefused))) {
      report.dismiss();
      return survey.isBackup ? 'backup' : 'declined';
    }
    await addAll(entries, plan, survey, report);
  } catch (error) {
    report.finish(messageOf(error));
  }
  return 'reported';
}

/**
 * Whether the player can open the files as one game, or has said all that there is to say of them.
 * @param {Plan} plan
 * @param {Survey} survey
 * @param {boolean} isRefused
 */
function isForPlayer({ games, unplayed }, { files, troubles }, isRefused) {
  if (unplayed.length > 0) return false;
  if (isRefused) return games.length === 0 && troubles.every(({ file }) => file === files[0]);
  const zips = new Set(files.map(({ zip }) => zip));
  return (
    games.length <= 1 && troubles.length === 0 && fitsOneGame(files.filter((it) => !zips.has(it)))
  );
}

/**
 * @param {Entry[]} entries
 * @param {Plan} plan
 * @param {Survey} survey
 * @param {Report} report
 */
async function addAll(entries, plan, survey, report) {
  const { files, troubles, sorter, signal } = survey;
  const limits = { depth: sorter.maxDepth(), files: MAX_FILES.toLocaleString(language) };
  /** @param {{ reason: keyof typeof words.lines, name: string }} line */
  const say = (line) => fill(words.lines[line.reason], { ...limits, ...line });
  // After half a survey, a file may seem to have no game only because that was not reached.
  const passedFiles = signal.aborted ? [] : plan.passed.map(say);
  const passed = troubles.map(({ file, trouble }) => say({ name: file.name, reason: trouble }));
  const games = plan.games.map((it) =>
    [it.parts, it.extras].map((all) => all.map((at) => files[at])),
  );
  const unpacker = new Unpacker(entries, games.flat(2), survey);
  const counts = { added: 0, known: 0, documents: 0, left: games.length };
  for (const [index, [parts, extras]] of games.entries()) {
    if (signal.aborted) break;
    const [{ name }] = parts;
    report.announce(fill(words.addingGame, { number: index + 1, count: games.length }));
    report.progress(SURVEY_SHARE + ((1 - SURVEY_SHARE) * index) / games.length, name);
    try {
      const { isNew, documents } = await add(parts, extras, unpacker, sorter, (it) =>
        passed.push(say(it)),
      );
      counts[isNew ? 'added' : 'known']++;
      counts.documents += documents;
    } catch (error) {
      if (signal.aborted) break;
      const message = error instanceof DOMException ? words.noRoom : messageOf(error);
      passed.push(message.includes(name) ? message : fill(words.failed, { name, message }));
    }
    counts.left--;
    unpacker.release([...parts, ...extras]);
  }
  const figures = Object.entries(counts)
    .filter(([name, count]) => count > 0 || name === 'added')
    .map(([name, count]) => fill(Reflect.get(words.counts, name), { count }));
  const summary = [...(signal.aborted ? [words.stopped] : []), ...figures].join(' ');
  report.finish(summary, [...passed, ...passedFiles], withoutSharedFolders(plan.unplayed).map(say));
}

/**
 * A competition's entries all lie in one folder, which need not start each line.
 * @param {Plan['unplayed']} lines
 */
function withoutSharedFolders(lines) {
  const folders = lines.length > 1 ? (lines[0].name.match(/[^/]*\//g) ?? []) : [];
  while (!lines.every(({ name }) => name.startsWith(folders.join('')))) folders.pop();
  return lines.map((it) => ({ ...it, name: it.name.slice(folders.join('').length) }));
}

/**
 * @param {Found[]} parts The files that the machine is given. The game's own is first.
 * @param {Found[]} extras
 * @param {Unpacker} unpacker
 * @param {import('./sorter.js').Sorter} sorter
 * @param {(line: { reason: 'unreadable' | 'unusable', name: string }) => void} pass
 */
async function add(parts, extras, unpacker, sorter, pass) {
  /** @param {Found[]} wanted */
  const read = async (wanted) => {
    const files = [];
    for (const file of wanted) {
      const { name } = file;
      try {
        files.push({ name, bytes: await unpacker.read(file) });
      } catch (cause) {
        unpacker.signal.throwIfAborted();
        if (file === parts[0]) throw new Error(fill(words.lines.unreadable, { name }), { cause });
        pass({ name, reason: 'unreadable' });
      }
    }
    return files;
  };
  const given = await read(parts);
  const options = { keepsFiles: true, pick: given[0].name };
  const { game, module } = await withMachine(guessModule(given, options.pick), (it, name) => ({
    game: (it.loadWithHistory ?? it.load)(given, options, name),
    module: name,
  }));
  try {
    const used = game.takeFiles().files;
    const usedNames = new Set(used.map(({ name }) => name));
    const others = [
      ...given.slice(1).filter((it) => !usedNames.has(it.name)),
      ...(await read(extras)),
    ];
    const rest = [];
    for (const it of others) {
      const description = sorter.describe(it.name, it.bytes.subarray(0, sorter.headSize()));
      if (description.type || description.isData) rest.push({ ...it, ...description });
      else pass({ name: it.name, reason: 'unusable' });
    }
    return await keepGame(game, module, used, rest);
  } finally {
    game.free();
  }
}

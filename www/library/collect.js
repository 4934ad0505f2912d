// Adds downloads to the library: games, and the documents that go with each.

import { instantiate, withMachine } from '../../api/engine.js';
import { messageOf } from '../../api/errors.js';
import { guessModule } from '../../api/guess.js';
import { bindings, packed } from '../../pkg/library.js';
import { fill } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { keepGame } from './adding.js';
import { Report } from './report.js';

/** @import { SortedFile } from '../../pkg/library-exports.js' */
/** @import { Files } from '../store/shelf.js' */

/** Each call has an instance of its own, whose memory then goes. @param {Files} files */
const sort = async (files) => (await instantiate({ bindings, packed })).sort(files);

/** @type {(files: SortedFile[]) => import('../store/documents.js').StoredDocument[]} */
const documentsAmong = (files) =>
  files.flatMap(({ type, ...file }) => (type ? { ...file, type } : []));

/**
 * Says false, and adds nothing, unless there is a story or an adventure.
 * @param {Files} files
 * @param {() => void} onDone Called when the reader has seen the report.
 */
export async function collect(files, onDone) {
  const { games, strays, refusals } = await sort(files);
  if (games.length === 0) return false;
  const report = new Report(words.adding, onDone);
  const counts = { added: 0, known: 0, documents: 0 };
  const passed = [
    ...refusals,
    ...strays.map((it) => fill(it.type ? words.stray : words.unusable, { name: it.name })),
  ];
  for (const [index, own] of games.entries()) {
    if (report.isClosed) break;
    report.progress(index / games.length, own[0].name);
    try {
      const { documents, isNew, rest } = await add(own);
      counts[isNew ? 'added' : 'known']++;
      counts.documents += documents;
      passed.push(
        ...rest.filter((it) => !it.type).map((it) => fill(words.unusable, { name: it.name })),
      );
    } catch (error) {
      const [{ name }] = own;
      const message = error instanceof DOMException ? words.noRoom : messageOf(error);
      passed.push(message.includes(name) ? message : fill(words.failed, { name, message }));
    }
  }
  const figures = Object.entries(counts).filter(([name, count]) => count > 0 || name === 'added');
  report.finish(
    figures.map(([name, count]) => fill(Reflect.get(words.counts, name), { count })).join(' '),
    passed,
  );
  return true;
}

async function add(files) {
  const options = { keepsFiles: true, pick: files[0].name };
  const game = await withMachine(guessModule(files, options.pick), (it, name) =>
    it.loadWithHistory(files, options, name),
  );
  try {
    const used = game.takeFiles().files;
    const rest = files.filter((it) => !used.some(({ name }) => name === it.name));
    return { ...(await keepGame(game, used, rest)), rest };
  } finally {
    game.free();
  }
}

// Adds downloads to the library: games, and the documents that go with each.

import { instantiate, withMachine } from '../../api/engine.js';
import { messageOf } from '../../api/errors.js';
import { guessModule } from '../../api/guess.js';
import { bindings, packed } from '../../pkg/library.js';
import { fill } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { addDocuments } from '../store/documents.js';
import { shelfEntry, shelve } from '../store/shelf.js';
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
      const { key, isNew, rest } = await add(own);
      counts[isNew ? 'added' : 'known']++;
      counts.documents += await addDocuments(key, documentsAmong(rest));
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

/** @param {SortedFile[]} files The game's own is first. */
async function add(files) {
  const options = { keepsFiles: true, pick: files[0].name };
  const game = await withMachine(guessModule(files, options.pick), (it, name) =>
    (it.loadWithHistory ?? it.load)(files, options, name),
  );
  try {
    const [key, used] = [game.key(), game.takeFiles().files];
    const isNew = !(await shelfEntry(key));
    await shelve(key, game.info, { files: used });
    return { key, isNew, rest: files.filter((it) => !used.some(({ name }) => name === it.name)) };
  } finally {
    game.free();
  }
}

/**
 * Gives a game the documents among some files. Says how many there are, and how many are new.
 * @param {string} key
 * @param {Files} files
 * @param {Files} used The files that the game is made of.
 */
export async function attach(key, files, used) {
  const { games, strays } = await sort(files);
  const isUsed = (/** @type {Files[0]} */ it) =>
    used.some(({ name }) => `/${it.name}`.endsWith(`/${name}`));
  const own =
    games.length > 1
      ? (games.find(([it]) => isUsed(it)) ?? [])
      : [...games.flatMap((it) => it.slice(1)), ...strays];
  const documents = documentsAmong(own.filter((it) => !isUsed(it)));
  return { found: documents.length, added: await addDocuments(key, documents) };
}

// Puts builds on the shelf, and keeps the game in play there.

import { words } from '../i18n/index.js';
import { during } from '../lifetime.js';
import { watch } from '../store/changes.js';
import { sizeOf } from '../store/files.js';
import { write } from '../store/queue.js';
import { askToPersist, digestOf } from '../store/records.js';
import { TITLE_KINDS, titlesOf } from './titles.js';

/** @import { Context } from '../player/features/context.js' */
/** @import { Work } from '../store/work.js' */
/** @typedef {Pick<Context, 'game' | 'info' | 'source' | 'autosave'>} OpenGame */
/** @typedef {{ files: import('../store/files.js').StoredFile[] }} Contents */

/**
 * The facts of a `card` record. Its time is when the build arrived.
 * @typedef {object} Card
 * @property {string} title
 * @property {boolean} [hasOwnTitle]
 * @property {string} [author]
 * @property {string} [blurb]
 * @property {boolean} [classroom] With `identity`, this gives an adventure's code.
 * @property {import('../../pkg/triptych.js').Identity} [identity]
 * @property {string} [fileName]
 * @property {string} [address] Where it was fetched from.
 * @property {string} [pick] The first release kept all the files that came, and so this.
 * @property {string[]} [modules] The WebAssembly that it needs, by the names in `src/modules/`.
 * @property {number} size The size of its files.
 */

/** @param {Contents} contents */
const totalOf = ({ files }) => files.reduce((sum, it) => sum + sizeOf(it), 0);

/** The largest version of a build's files, where two devices had other pictures for it. @param {import('../store/records.js').StoredRecord} contents */
export const fullestOf = ({ rivals }) =>
  rivals.toSorted((a, b) => totalOf(b.versions[0]) - totalOf(a.versions[0]))[0];

/**
 * The writes that put a build on the shelf, and whether it was not there.
 * @param {Work} work
 * @param {import('../../pkg/triptych.js').Build} build
 * @param {import('../../api/index.js').Info} info
 * @param {Contents & { key: string, module: string, address?: string, isFetched?: boolean }} source
 */
export async function shelving(work, { hasOwnTitle }, info, source) {
  const { key, files, module, address, isFetched } = source;
  const [card, stored, cover] = await Promise.all(
    ['card', 'contents', 'cover'].map((kind) => work.record(kind, key)),
  );
  const [old, contents, size] = [card.newest, fullestOf(stored), totalOf({ files })];
  const kept = contents.newest;
  // A story that comes alone leaves its pictures on the shelf. A copy is often renamed.
  const isPart =
    kept &&
    totalOf(kept) > size &&
    files.every((it) => kept.files.some((one) => sizeOf(one) === sizeOf(it)));
  const { title, byline, author = byline ?? old?.facts.author, blurb, classroom, identity } = info;
  const fileName = files[0]?.name.replace(/.*\//, '');
  const modules = [module, info.illustration && 'picture', info.needsDecoder && 'sound'].filter(
    Boolean,
  );
  const facts = { title, hasOwnTitle, author, blurb, fileName, size, modules };
  const own = isPart && old ? old.facts : facts;
  // Whatever is at an address now is the newest build, even if it has been here before.
  const time = isFetched ? undefined : old?.time;
  const writes = await card.change({
    facts: { ...own, address: address ?? old?.facts.address, classroom, identity },
    time,
  });
  // The key does not cover pictures.
  if (!kept || (!isPart && (await digestOf({ files })) !== kept.digest)) {
    const picture = info.cover && {
      facts: { type: info.cover.type },
      files: [{ name: '', bytes: info.cover }],
    };
    writes.push(...(await contents.change({ files })));
    writes.push(...(picture ? await cover.change(picture) : cover.removal()));
  }
  return { writes, isNew: !old };
}

/**
 * Says whether the build is on the disk. If not, it waits in the queue. Rejects if the shelf cannot
 * be read.
 * @param {OpenGame} openGame
 */
async function shelve({ game, info, source, autosave: { work, build } }, isFetched = false) {
  const key = game.key();
  const { writes } = await shelving(work, build, info, { ...source, key, isFetched });
  const opened = await (await work.record('opened')).change({});
  // A game that is too large for the room that is left must not hold up its own moves.
  const [, isShelved] = await Promise.all([work.write(opened), write(`shelf ${key}`, writes)]);
  return isShelved;
}

/** The games that `shelveIfNew` has put on the disk, until they start. @type {WeakSet<OpenGame['autosave']>} */
const justShelved = new WeakSet();

/**
 * A new build is shelved before it is shown. Its moves reach the disk sooner than its files, so a
 * reader who left at once would have moves and no card. After a failure, `keepOnShelf` tries again.
 * @param {OpenGame} openGame
 */
export async function shelveIfNew(openGame) {
  const { game, autosave } = openGame;
  if (autosave.isUnread) return;
  const card = await autosave.work.record('card', game.key()).catch(() => undefined);
  if (!card || card.newest) return;
  if (await shelve(openGame).catch(() => false)) justShelved.add(autosave);
}

/** @type {(showTitle: (title: string) => void) => import('../player/features/context.js').Feature} */
export const keepOnShelf = (showTitle) => (context) => {
  const { game, autosave, notice, signal, on } = context;
  const [{ work, build }, key] = [autosave, game.key()];

  async function keep(isFetched = false) {
    const isShelved =
      justShelved.delete(autosave) || (await during(signal, shelve(context, isFetched)));
    await autosave.checkPlace();
    if (!isShelved && autosave.isWorking) notice.add({ text: words.notShelved });
    return true;
  }
  /** Whether the queue has had the build, which it cannot while the shelf is unreadable. */
  let keeping = Promise.resolve(true);
  const tryToKeep = (isFetched = false) => (keeping = keep(isFetched).catch(() => false));
  on('start', ({ isFetched }) => tryToKeep(isFetched));
  autosave.addEventListener('cleared', () => tryToKeep());

  let hasBanner = false;
  on('turn', async ({ moves }) => {
    if (moves > 0) askToPersist();
    const facts = hasBanner ? undefined : game.lateBanner();
    hasBanner ||= Boolean(facts);
    if (facts) work.add([{ kind: 'banner', name: '', facts }]);
    if (!(await during(signal, keeping)) && !autosave.isRemoved) tryToKeep();
  });

  watch(TITLE_KINDS, signal, async () => {
    const reading = Promise.all(TITLE_KINDS.map((kind) => work.record(kind)));
    // The bar has the file's own title meanwhile.
    const records = await during(signal, reading).catch(() => []);
    const versions = records.flatMap((it) => it.versions);
    showTitle(titlesOf(key, build, versions).title);
  });
};

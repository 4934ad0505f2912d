// Keeps the transcript and the recording of commands that a story makes, and offers them as files.

import { words } from '../../../i18n/index.js';
import { asText, textIn } from '../../../store/files.js';
import { randomName } from '../../../store/records.js';
import { download } from '../../../ui/dom.js';

/** Hundreds of long games' worth; only a story that prints without end gets there. */
const LONGEST = 50_000_000;
/** A log is stored in pieces of about so many characters, so that a move writes only the last. */
const PIECE = 16_000;

/**
 * @param {'transcript' | 'recording'} kind
 * @param {Pick<import('../context.js').Context, 'info' | 'toolbar' | 'autosave' | 'notice' | 'on'>} context
 */
export function keepLog(kind, { info, toolbar, autosave, notice, on }) {
  const { work, isWanted } = autosave;
  /** The last piece, which is the whole text where no move is kept. */
  let text = '';
  /** @type {import('../../../store/records.js').StoredRecord | undefined} */
  let piece;
  let [length, lengthKept] = [0, 0];

  // The pieces' names start with the time.
  const storedText = async () =>
    (await work.read(kind))
      .flatMap((it) => it.versions)
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map(textIn)
      .join('');
  const save = () =>
    (isWanted ? storedText() : Promise.resolve(text)).then(
      (whole) => download(`${info.title} - ${kind}.txt`, whole),
      () => notice.show(words.filesUnread),
    );
  const offer = () => {
    const offered = toolbar.offer(`↓ ${words.logNames[kind]}`, save);
    offered.title = offered.ariaLabel = words.logs[kind];
  };

  // If this read fails, the button comes with the story's next line.
  const offerStored = async () => (await work.has(kind)) && offer();
  if (isWanted) offerStored().catch(() => {});
  on('update', (update) => {
    if (update.type !== kind) return;
    offer();
    if (length < LONGEST) [text, length] = [text + update.text, length + update.text.length];
  });
  on('rest', () => {
    if (!isWanted || autosave.isRemoved || lengthKept === length) return;
    piece ??= work.blank(kind, `${Date.now()}-${length}-${randomName()}`);
    work.write(piece.change(asText(text)));
    lengthKept = length;
    if (text.length > PIECE) [piece, text] = [undefined, ''];
  });
}

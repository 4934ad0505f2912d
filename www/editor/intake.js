// What the editor does with files that are dropped, pasted or picked. Images join the draft, and
// results join their class. A text never replaces the draft: it becomes another.

import { codeOf, messageOf } from '../../api/errors.js';
import { words } from '../i18n/editor.js';
import { fill, namesOf } from '../i18n/index.js';
import { isBackup } from '../clues.js';
import { showGathered } from '../player/features/classroom/results.js';
import { list, readEntries } from '../sources.js';
import { handOver } from '../store/drafts.js';
import { hasResults } from '../store/readings.js';
import { plainName, textOf } from './draft.js';

/** @import { Editor } from './editor.js' */
/** @import { Files } from '../sources.js' */

const OTHER_IMAGE = /\.(heic|heif|gif|bmp|tiff?|avif|svg)$/i;

/** @param {Editor} editor */
export function listenForFiles(editor) {
  addEventListener(
    'dragover',
    (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
  );
  // Before CodeMirror, which would put a file's bytes in the text.
  const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    // A word processor also copies its text as a picture.
    if (!data?.files.length || (event.type === 'paste' && data.types.includes('text/rtf'))) return;
    event.preventDefault();
    if (event.target instanceof Element && event.target.closest('.results')) return;
    event.stopPropagation();
    takeFiles(editor, data, event.type === 'drop');
  };
  addEventListener('drop', (event) => take(event, event.dataTransfer), true);
  addEventListener('paste', (event) => take(event, event.clipboardData), true);
}

/**
 * @param {Editor} editor
 * @param {DataTransfer | File[]} origin
 */
export async function takeFiles(editor, origin, isDrop = false) {
  const { module, subject } = editor;
  editor.say('');
  /** @type {Files} */
  let files = [];
  try {
    const entries = await list(origin);
    if (await hasResults(entries)) return await showGathered(entries);
    if (await isBackup(entries)) return editor.say(words.isBackup);
    files = await readEntries(entries);
    const images = module.imagesAlone(files);
    if (images.length > 0 && !(isDrop && subject.isAnotherWork?.(images)))
      for (const image of images) await subject.addImage(image);
    else if (files.length > 0 && files.every((it) => OTHER_IMAGE.test(it.name)))
      editor.say(fill(words.notAnImage, files[0]));
    else return await openAsDraft(withImages(editor, files), 'dropped');
  } catch (error) {
    const sentence = files.length > 0 && Reflect.get(words.refusals, codeOf(error) ?? '');
    editor.say(sentence ? fill(sentence, { name: namesOf(files) }) : messageOf(error));
  }
  editor.refresh();
}

/**
 * The dropped files, with their text first. A text that comes alone may be the open draft's, changed
 * elsewhere, so it is given that draft's images.
 * @param {Editor} editor
 * @param {Files} dropped
 */
function withImages({ draft, module }, dropped) {
  const { kind, files } = module.forEditing(dropped);
  if (files.length > 1 || kind !== draft.kind) return files;
  const [folder, text] = [draft.name.replace(/[^/]*$/, ''), textOf(files[0]).toLowerCase()];
  const name = folder + files[0].name.replace(/.*\//, '');
  const isWanted = (/** @type {Files[0]} */ it) =>
    plainName(it.name) !== plainName(name) &&
    (kind === 'picture' || text.includes(plainName(it.name)));
  // A picture's script and its descriptor each need the other.
  const others = kind === 'picture' ? draft.allFiles() : draft.files;
  return [{ ...files[0], name }, ...others.filter(isWanted)];
}

/** @type {(files: Files, origin: import('./draft.js').Origin) => Promise<void>} */
export async function openAsDraft(files, origin) {
  await handOver(files);
  if (location.hash === `#open=${origin}`) location.reload();
  else location.hash = `open=${origin}`;
}

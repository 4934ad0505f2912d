// The ways to hand an adventure to its readers.

import { encode } from 'uqr';
import { words } from '../i18n/editor.js';
import { codeFor } from '../player/features/classroom/code.js';
import { asText } from '../store/files.js';
import { adventureLink } from '../store/adventure-link.js';
import { showDialog } from '../ui/dialog.js';
import { button, element, svg } from '../ui/dom.js';
import { publish } from '../publish.js';
import { cautionAboutWinning, cautionsAbout } from './cautions.js';
import { openAsDraft } from './intake.js';

/** @import { Adventure } from './adventure.js' */
/** @import { Editor } from './editor.js' */

/** Past this many characters, a tablet's camera hardly reads the code from a screen. */
const LONGEST_SCANNED = 1500;

const say = (/** @type {string} */ text) => element('p', {}, text);

/**
 * Any cautions come first, so that they are read before the class scans the code.
 * @param {Editor} editor
 * @param {Adventure} adventure
 */
export async function showSharing(editor, adventure) {
  const [{ draft }, body, whileChecking] = [editor, element('div'), new AbortController()];
  const isPlayable = await editor.refresh();
  const dialog = showDialog(words.adventure.share, words.close, body);
  const { review, identity } = adventure;
  if (!isPlayable || !review) return body.append(say(words.hasMistakes));
  dialog.addEventListener('close', () => whileChecking.abort());
  // Without the earlier versions there is only one caution the fewer.
  const shared = (await draft.versions.all().catch(() => [])).find((it) => it.facts.isShared);

  async function share() {
    whileChecking.abort();
    draft.keep();
    draft.keepVersion({ isShared: true });
    const code = review?.classroom ? teachersCode(codeFor({ classroom: true, identity })) : [];
    body.replaceChildren(
      ...(await waysToShare(editor)),
      ...code,
      ...(shared ? afresh(editor) : []),
    );
    dialog.querySelector('button')?.focus();
  }

  const cautions = await cautionsAbout(editor, review, shared);
  const list = element('div', { role: 'status' });
  const draw = () => cautions.map((it) => element('p', { class: 'caution' }, it));
  list.append(...draw(), say(words.searching));
  const back = button(words.backToText, () => dialog.close(), 'primary');
  body.append(list, element('div', { class: 'row' }, back, button(words.shareAnyway, share)));
  cautions.push(...(await cautionAboutWinning(adventure, whileChecking.signal)));
  if (whileChecking.signal.aborted) return;
  if (cautions.length > 0) list.replaceChildren(...draw());
  else await share();
}

/** The code starts folded away, since the class may be looking at the screen. @param {string} code */
const teachersCode = (code) => [
  element(
    'details',
    { class: 'aside' },
    element('summary', {}, words.teachersCode),
    element('p', { class: 'code' }, code),
    say(words.aboutCode),
  ),
];

/** Offers to make a rewritten text a separate adventure. @param {Editor} editor */
function afresh(editor) {
  const { draft, used } = editor;
  const [, ...images] = draft.allFiles(used);
  const files = [...asText(draft.text, draft.name).files, ...images];
  const copy = () => openAsDraft(files, 'copy').catch(() => editor.say(words.warnings.unsaved));
  const summary = element('summary', {}, words.isAnother);
  const parts = [say(words.aboutAnother), button(words.makeAnother, copy)];
  return [element('details', { class: 'aside' }, summary, ...parts)];
}

/** @param {Editor} editor */
async function waysToShare(editor) {
  const asFile = [
    element('h3', {}, words.asFile),
    say(words.whatToDo),
    button(words.publish, () => publish(editor.launcher), 'primary'),
  ];
  if (editor.used?.length) return [say(words.photosNeedFile), ...asFile];
  if (location.protocol === 'file:') return [say(words.onlyHere), ...asFile];

  const link = await adventureLink(editor.draft.source);
  const field = element('input', {
    type: 'text',
    readonly: '',
    value: link,
    'aria-label': words.link,
  });
  field.onfocus = () => field.select();
  const status = element('p', { role: 'status' });
  const copy = async () => {
    field.select();
    status.textContent =
      (await navigator.clipboard?.writeText(link).then(
        () => words.copied,
        () => '',
      )) ?? '';
  };
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  const code =
    link.length <= LONGEST_SCANNED ? [say(words.scan), qrCode(link)] : [say(words.tooLongToScan)];
  return [
    ...(isLocal ? [say(words.onlyHere)] : []),
    ...code,
    element('div', { class: 'row' }, field, button(words.copy, copy)),
    status,
    ...asFile,
  ];
}

/** @param {string} text */
function qrCode(text) {
  const { data, size } = encode(text, { border: 4 });
  const d = data
    .flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')))
    .join('');
  const attributes = {
    viewBox: `0 0 ${size} ${size}`,
    role: 'img',
    'aria-label': words.qrCode,
    'shape-rendering': 'crispEdges',
  };
  return element('div', { class: 'qr' }, svg('svg', attributes, svg('path', { d })));
}

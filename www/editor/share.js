// The ways to hand an adventure to its readers.

import { encode } from 'uqr';
import { words } from '../i18n/editor.js';
import { adventureLink } from '../store/adventure-link.js';
import { showDialog } from '../ui/dialog.js';
import { button, element, svg } from '../ui/dom.js';
import { publish } from '../publish.js';

/** Past this many characters, a tablet's camera hardly reads the code from a screen. */
const LONGEST_SCANNED = 1500;

/** @param {import('./editor.js').Editor} editor */
export async function showSharing(editor) {
  const say = (/** @type {string} */ text) => element('p', {}, text);
  const show = (/** @type {HTMLElement[]} */ ...parts) =>
    showDialog(words.adventure.share, words.close, ...parts);
  if (!(await editor.refresh())) return show(say(words.hasMistakes));
  const asFile = [
    element('h3', {}, words.asFile),
    say(words.whatToDo),
    button(words.publish, () => publish(editor.launcher), 'primary'),
  ];
  if (editor.used?.length) return show(say(words.photosNeedFile), ...asFile);
  if (location.protocol === 'file:') return show(say(words.onlyHere), ...asFile);

  const link = await adventureLink(editor.draft.text);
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
  show(
    ...(isLocal ? [say(words.onlyHere)] : []),
    ...code,
    element('div', { class: 'row' }, field, button(words.copy, copy)),
    status,
    ...asFile,
  );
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

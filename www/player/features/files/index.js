// The files that a story asks for, and the transcript and the recording that it writes.

import { words } from '../../../i18n/index.js';
import { requestIn } from '../../requests.js';
import { keepLog } from './logs.js';

/** A Vorple story looks for this file to learn whether its own player is there. */
const VORPLE_HANDSHAKE = /^VpHndshk/;

/** @type {import('../context.js').Feature} */
export function addFiles(context) {
  const { game, info, storyNotice, on, fetchPart, report } = context;
  if (info.kind !== 'story') return;
  keepLog('transcript', context);
  keepLog('recording', context);
  /** @type {import('./panel.js').FilePanel | undefined} */
  let panel;
  const addPanel = async () => {
    const { FilePanel } = await fetchPart(() => import('./panel.js'));
    panel = new FilePanel(context);
    storyNotice.element.before(panel.element);
  };
  on('output', ({ state }) => !panel && requestIn(state, 'save', 'restore') && addPanel());
  on('request', (state) => {
    const request = requestIn(state, 'save', 'restore');
    if (info.vorple || VORPLE_HANDSHAKE.test(request?.name ?? '')) report(words.vorple);
    panel?.request(request);
  });
  on('focus', () => panel?.focus());
  on('file', (bytes) => {
    if (!panel || !requestIn(game.state(), 'restore')) return false;
    panel.send(bytes);
    return true;
  });
}

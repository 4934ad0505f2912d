// The files that a story asks for, and the transcript and the recording that it writes.

import { requestIn } from '../../requests.js';
import { keepLog } from './logs.js';

/** @type {import('../context.js').Feature} */
export function addFiles(context) {
  const { game, info, storyNotice, on, fetchPart } = context;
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
  on('request', (state) => panel?.request(requestIn(state, 'save', 'restore')));
  on('focus', () => panel?.focus());
  on('file', (bytes) => {
    if (!panel || !requestIn(game.state(), 'restore')) return false;
    panel.send(bytes);
    return true;
  });
}

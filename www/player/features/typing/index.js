// The aids that save typing, for a story that is typed at.

import { Strip } from './strip.js';

/** @type {import('../context.js').Feature} */
export function addTypingAids({ info, aids, screen, storyNotice, on }) {
  if (info.kind !== 'story') return;
  const strip = new Strip(aids);
  storyNotice.element.before(strip.element);
  on('request', (state) => {
    if (state.type === 'busy' || !screen.commandLine) return;
    strip.attach(screen.commandLine);
    strip.request(screen.lines.join('\n'));
  });
  on('tap', (event) => strip.tap(event));
  on('layout', () => strip.draw());
}

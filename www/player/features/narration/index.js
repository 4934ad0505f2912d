// What a screen reader is told of a story that is typed at. An adventure's screen takes the focus.

import { words } from '../../../i18n/index.js';
import { requestIn, requestsOf } from '../../requests.js';
import { asksForStatus } from '../../windows/text/command-line.js';
import { Announcer } from './announcer.js';

/** @type {import('../context.js').Feature} */
export function addNarration({ game, aids, screen, on, hasAttention }) {
  const announcer = new Announcer();
  // What is inside a busy element may go unannounced.
  screen.element.parentElement?.after(announcer.element);
  on('request', (state) => {
    const { lines, menus, text, commandLine } = screen;
    announcer.element.lang = screen.element.lang;
    if (state.type === 'busy' || !commandLine || menus.isWalking) return;
    const page = menus.current && text?.rows.runs.length ? text.pages.pageLines : [];
    const isAtKey = Boolean(requestIn(state, 'key')) && !requestIn(state, 'timer');
    const said = aids.narrate(lines, isAtKey, page);
    if (hasAttention()) announcer.say(said);
  });
  on('press', (event) => {
    const isF2 = event instanceof KeyboardEvent && event.key === 'F2';
    if (!isF2 || !asksForStatus(event, requestsOf(game.state()))) return;
    announcer.say(screen.lines.length > 0 ? screen.lines : [words.noStatus]);
  });
}

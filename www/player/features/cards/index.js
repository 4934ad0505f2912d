// The cards that open over a story: its settings, help and the menu. A newcomer is offered the help.

import { words } from '../../../i18n/index.js';
import { choose, settings } from '../../../store/settings.js';
import { button, element } from '../../../ui/dom.js';
import { iconButton } from '../../../ui/icons.js';
import { Card } from './card.js';

/** After so many moves, a reader is no longer offered help unasked. */
const NEWCOMERS_MOVES = 3;

/** @type {import('../context.js').Feature} */
export function addCards(context) {
  const { info, aids, menu, screen, toolbar, on, fetchPart, place, offers } = context;
  const isStory = info.kind === 'story';
  const options = new Card('settings', words.settings, context, async () =>
    (await fetchPart(() => import('./settings-form.js'))).settingsForm(isStory),
  );
  const help = new Card('help', words.howToPlay, context, async () =>
    (await fetchPart(() => import('./help.js'))).helpFor(aids, isStory, offers('undo')),
  );
  const more = new Card('menu', words.menu, context, async (close) =>
    (await fetchPart(() => import('./menu.js'))).menuOf(menu, offers, close),
  );
  for (const card of [options, help, more]) {
    toolbar.end.append(card.button);
    place('over', card.element);
  }

  if (!settings.isNewcomer) return;
  const welcomed = () => {
    if (!welcome.hidden) choose({ isNewcomer: false });
    welcome.hidden = true;
  };
  const accept = button(words.howToPlay, () => (welcomed(), help.open()));
  const decline = iconButton('close', words.noThanks, () => {
    welcomed();
    context.giveBackFocus(help.button);
  });
  const welcome = element('p', { class: 'welcome quiet' }, words.isNew, accept, decline);
  screen.element.after(welcome);
  let moves = 0;
  on('move', () => ++moves === NEWCOMERS_MOVES && welcomed());
}

// A screen's text, with its links and buttons in place.

import { element } from '../../ui/dom.js';

/**
 * A link that is not among the choices is plain text.
 * @param {import('../../../api/index.js').Run[]} runs
 * @param {import('../../../api/index.js').Choice[]} choices
 * @param {import('../../i18n/adventure.js').Words} words
 * @param {import('./view.js').MakeButton} makeButton
 */
export function renderProse(runs, choices, { typeset }, makeButton) {
  const inText = choices.filter(({ kind }) => kind === 'link' || kind === 'inline');
  const byId = new Map(inText.map((choice) => [choice.id, choice]));
  const prose = new DocumentFragment();
  for (const { text, choice: id = -1 } of runs) {
    const [choice, last] = [byId.get(id), prose.lastChild];
    // Browsers break a line on either side of a button, which would strand a comma or an "l’".
    if (choice) {
      const span = element(
        'span',
        { class: 'unbroken' },
        makeButton({ ...choice, label: text }, choice.kind),
      );
      const joined = last instanceof Text && last.data.slice(-3).match(/[^ \n\p{Cs}]*$/u);
      if (joined) span.prepend(last.splitText(last.length - joined[0].length));
      prose.append(span);
    } else {
      const whole = typeset(text);
      const joined = last instanceof Element ? (whole.match(/^[^ \n]{0,3}/u)?.[0] ?? '') : '';
      if (last instanceof Element) last.append(joined);
      const [first, ...paragraphs] = whole.slice(joined.length).split('\n\n');
      prose.append(first);
      for (const paragraph of paragraphs) prose.append(element('div', { class: 'gap' }), paragraph);
    }
  }
  return prose;
}

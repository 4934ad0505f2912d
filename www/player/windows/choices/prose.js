// A screen's text, with its links and buttons in place.

import { element } from '../../../ui/dom.js';
import { imageOf } from '../text/pictures.js';

/**
 * A link that is not among the choices is plain text.
 * @param {import('../runs.js').Piece[]} runs
 * @param {import('../../../../api/index.js').Choice[]} choices
 * @param {import('../../../i18n/adventure.js').Words} words
 * @param {import('./view.js').MakeButton} makeButton
 */
export function renderProse(runs, choices, { typeset }, makeButton) {
  const inText = choices.filter(({ kind }) => kind === 'link' || kind === 'inline');
  const byId = new Map(inText.map((choice) => [choice.id, choice]));
  const prose = new DocumentFragment();
  for (const { text, style, picture, choice: id = -1 } of runs) {
    const [choice, last] = [byId.get(id), prose.lastChild];
    const styled = (/** @type {string | Node} */ it) =>
      style?.italic ? element('em', {}, it) : it;
    if (picture) prose.append(picture);
    // Browsers break a line on either side of a button, which would strand a comma or an "l’".
    if (choice) {
      const span = element(
        'span',
        { class: 'unbroken' },
        styled(makeButton({ ...choice, label: text }, choice.kind)),
      );
      const joined = last instanceof Text && last.data.slice(-3).match(/[^ \n\p{Cs}]*$/u);
      if (joined) span.prepend(last.splitText(last.length - joined[0].length));
      prose.append(span);
    } else {
      const whole = typeset(text);
      const link = last instanceof HTMLSpanElement && !style?.italic ? last : undefined;
      const joined = link ? (whole.match(/^[^ \n]{0,3}/u)?.[0] ?? '') : '';
      link?.append(joined);
      const [first, ...paragraphs] = whole.slice(joined.length).split('\n\n').map(styled);
      prose.append(first);
      for (const paragraph of paragraphs) prose.append(element('div', { class: 'gap' }), paragraph);
    }
  }
  return prose;
}

/**
 * The picture has its shape before it is decoded, so that the text does not move.
 * @param {import('../../../../api/index.js').Picture} picture
 * @param {{ resource(name: string): Blob | undefined }} game
 */
export function pictureFor({ resource, description, width, height }, game) {
  const image = imageOf(() => game.resource(resource), description);
  return Object.assign(image, { className: 'plate', width, height });
}

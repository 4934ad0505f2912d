// The form for the reader's settings.

import { element } from '../../ui/dom.js';
import { CHOICES, SIZES, choose, settings } from '../../storage/settings.js';
import { words } from '../../i18n/index.js';

/** @param {boolean} isStory An adventure has no typing to save. */
export function settingsForm(isStory) {
  const aids = /** @type {const} */ (['hasShortcuts', 'hasCompletion', 'hasTapping']);
  return [
    radios('theme'),
    slider(),
    radios('typeface'),
    radios('width'),
    ...(isStory ? aids.map(checkbox) : []),
  ];
}

/** @param {keyof typeof CHOICES} name */
function radios(name) {
  const options = CHOICES[name].map((value) => {
    const input = element('input', { type: 'radio', name, value });
    input.checked = settings[name] === value;
    input.addEventListener('change', () => choose({ [name]: value }));
    return element('label', { 'data-choice': value }, input, words.choice[value]);
  });
  return element(
    'fieldset',
    { class: name },
    element('legend', {}, words.setting[name]),
    ...options,
  );
}

function slider() {
  const input = Object.assign(element('input', { type: 'range' }), SIZES);
  const figure = element('span', { 'aria-hidden': 'true' });
  const show = () => {
    input.valueAsNumber = settings.size;
    const percent = (settings.size / 100).toLocaleString(words.language, { style: 'percent' });
    figure.textContent = input.ariaValueText = percent;
  };
  input.addEventListener('input', () => {
    choose({ size: input.valueAsNumber });
    show();
  });
  show();
  return element(
    'label',
    { class: 'size' },
    element('span', {}, words.setting.size),
    input,
    figure,
  );
}

/** @param {'hasShortcuts' | 'hasCompletion' | 'hasTapping'} name */
function checkbox(name) {
  const input = element('input', { type: 'checkbox' });
  input.checked = settings[name];
  input.addEventListener('change', () => choose({ [name]: input.checked }));
  return element('label', { class: 'switch' }, input, words.setting[name]);
}

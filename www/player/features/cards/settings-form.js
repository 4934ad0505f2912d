// The form for the reader's settings.

import { element } from '../../../ui/dom.js';
import { CHOICES, SIZES, choose, settings } from '../../../store/settings.js';
import { words } from '../../../i18n/index.js';

/** @typedef {'hasShortcuts' | 'hasCompletion' | 'hasTapping' | 'readsAloud' | 'isShared'} Switch */

/** @param {boolean} isStory An adventure has no typing to save. */
export function settingsForm(isStory) {
  /** @type {Switch[]} */
  const switches = isStory ? ['hasShortcuts', 'hasCompletion', 'hasTapping'] : ['isShared'];
  const speech = checkbox('readsAloud');
  speech.hidden = !('speechSynthesis' in window);
  return [
    radios('theme'),
    slider(),
    radios('typeface'),
    radios('spacing'),
    radios('width'),
    speech,
    ...switches.map(checkbox),
  ];
}

/** @param {keyof typeof CHOICES} name */
function radios(name) {
  const options = CHOICES[name].map((value) => {
    const [checked, onchange] = [settings[name] === value, () => choose({ [name]: value })];
    const input = element('input', { type: 'radio', name, value, checked, onchange });
    return element('label', { 'data-choice': value }, input, words.choice[value]);
  });
  const legend = element('legend', {}, words.setting[name]);
  return element('fieldset', { class: name }, legend, ...options);
}

function slider() {
  const input = element('input', { type: 'range', ...SIZES, value: settings.size });
  input.oninput = () => (choose({ size: input.valueAsNumber }), show());
  const figure = element('span', { 'aria-hidden': 'true' });
  const show = () => {
    const percent = (settings.size / 100).toLocaleString(words.language, { style: 'percent' });
    figure.textContent = input.ariaValueText = percent;
  };
  show();
  const label = element('span', {}, words.setting.size);
  return element('label', { class: 'size' }, label, input, figure);
}

/** @param {Switch} name */
function checkbox(name) {
  const input = element('input', { type: 'checkbox', checked: settings[name] });
  input.onchange = () => choose({ [name]: input.checked });
  return element('label', { class: 'switch' }, input, words.setting[name]);
}

// Buttons that have an icon, for where their words would not fit.

import { element, svg } from './dom.js';

/** Strokes on a square of 24. */
const PATHS = {
  undo: 'M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3',
  redo: 'm15 5 5 5-5 5m5-5H9a5 5 0 0 0 0 10h3',
  history: 'M12 3a9 9 0 1 0 .01 0M12 7v5l3 2',
  map: 'm3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14m6-12v14',
  settings: 'm2 19 5.5-14L13 19m-9-5h7m11-3v8m0-4a3.5 4 0 1 0 0 .01',
  help: 'M12 3a9 9 0 1 0 .01 0M9.5 9.5A2.5 2.5 0 1 1 13 11.8q-1 .5-1 1.7m0 3.5v.01',
  menu: 'M4 7h16M4 12h16M4 17h16',
  close: 'm6 6 12 12m0-12L6 18',
  zoomIn: 'M5 12h14m-7-7v14',
  zoomOut: 'M5 12h14',
  showAll: 'M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5m6-5h4v4h-4z',
  enlarge: 'M14 4h6v6m0-6-6 6m-4 10H4v-6m0 6 6-6',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h1m-1 6h1m-1 6h1',
  deleteWord: 'M9 5h12v14H9l-6-7zm3 4 5 6m0-6-5 6',
  mute: 'M3 9h4l5-4v14l-5-4H3zm13 0 5 6m0-6-5 6',
  speak: 'M3 9h4l5-4v14l-5-4H3zm13 0a4 4 0 0 1 0 6m2.5-9a8 8 0 0 1 0 12',
  reader: 'M12 4a4 4 0 1 0 .01 0M4 21a8 7 0 0 1 16 0',
  storyAlone: 'M4 4h16v16H4zm4 5h8m-8 3h8m-8 3h5',
  text: 'M4 6h16M4 10h16M4 14h16M4 18h9',
  keyboard: 'M2 6h20v12H2zm4 4h.01M10 10h.01M14 10h.01M18 10h.01M7 14h10',
};

/**
 * @param {HTMLElement} button One with an icon.
 * @param {keyof typeof PATHS} icon
 */
export function redrawIcon(button, icon) {
  button.querySelector('path')?.setAttribute('d', PATHS[icon]);
}

/**
 * The style sheet shows the icon or the label.
 * @param {keyof typeof PATHS} icon
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(icon, label, action) {
  const drawing = svg(
    'svg',
    { viewBox: '0 0 24 24', 'aria-hidden': true },
    svg('path', { d: PATHS[icon] }),
  );
  const attributes = { type: 'button', class: 'with-icon', 'data-icon': icon, title: label };
  return element('button', { ...attributes, onclick: action }, drawing, element('span', {}, label));
}

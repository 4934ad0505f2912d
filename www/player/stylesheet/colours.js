// Makes the player's own controls match an author's windows. A sheet from a disk or from another
// origin cannot be read, so the browser is asked what it has done to a hidden window.

import { element } from '../../ui/dom.js';

/** `stylesheet.css` gives the probe this colour. */
const UNSET = 'rgb(1, 2, 3)';
const CLEAR = 'rgba(0, 0, 0, 0)';
const STYLES =
  'normal input emphasized preformatted header subheader alert note blockquote user1 user2';
/** Two colours that differ by less than this in lightness, from 0 to 1, are not meant for each other. */
const LEGIBLE = 0.25;

/** A main window as GlkOte has it, with Inform's rock and Bocfel's. */
export function makeProbe() {
  /** @type {(className: string, ...children: HTMLElement[]) => HTMLElement} */
  const div = (className, ...children) => element('div', { class: className }, ...children);
  const runs = STYLES.split(' ').map((it) => element('span', { class: `Style_${it}` }));
  const line = div('BufferLine', ...runs, element('a', { href: '#' }));
  const main = div(
    'WindowFrame BufferWindow WindowRock_201 WindowRock_1',
    div('BufferWindowInner', line),
  );
  return element('div', { class: 'probe', hidden: '' }, main);
}

/**
 * @param {HTMLElement} frame
 * @param {HTMLElement} probe
 * @param {HTMLElement[]} around From the innermost.
 */
export function matchColours(frame, probe, around) {
  const [main, inner, , ...runs] = [...probe.querySelectorAll('*')].map((it) =>
    getComputedStyle(it),
  );
  const page = around.map((it) => getComputedStyle(it));
  const own = (/** @type {string | undefined} */ colour) => (colour === UNSET ? undefined : colour);
  const link = own(runs.pop()?.color);
  const hasWindows = main.backgroundColor !== UNSET;
  const behind =
    [main, ...page].map((it) => it.backgroundColor).find(isOpaque) ?? 'rgb(255, 255, 255)';
  let paper = hasWindows ? behind : undefined;
  let ink = own(runs[0].color) ?? (hasWindows ? page[0].color : undefined);
  if (paper && ink && !isLegible(ink, paper)) {
    // One of the two is only the browser's default, or lies under an image.
    if (ink === 'rgb(0, 0, 0)' && !own(runs[0].color)) ink = undefined;
    else paper = undefined;
  }
  const isDark = paper ? lightness(paper) < 0.5 : ink && lightness(ink) > 0.5;
  const padding = parseFloat(main.paddingLeft) + parseFloat(inner.paddingLeft);
  const values = {
    paper,
    ink,
    link,
    input: [own(runs[1].color)].find((it) => it && isLegible(it, behind)),
    face: hasWindows && main.fontFamily !== page.at(-1)?.fontFamily ? main.fontFamily : undefined,
    padding: `${padding}px`,
  };
  for (const [name, value] of Object.entries(values))
    frame.style.setProperty(`--author-${name}`, value ?? null);
  const hasColours = runs.some((it) => it.color !== UNSET || it.backgroundColor !== CLEAR);
  // An author's colours were chosen for a light page, unless the page says otherwise.
  const isStyled = paper || ink || (hasColours && !frame.matches('.is-dark'));
  const states = {
    'author-light': isStyled && !isDark,
    'author-dark': isDark,
    'has-paper': paper,
    'has-ink': ink,
    'see-through': hasWindows && !isOpaque(main.backgroundColor),
    padded: padding > 0,
  };
  for (const [name, isOn] of Object.entries(states)) frame.classList.toggle(name, Boolean(isOn));
}

/** @param {string} colour As the browser has computed it. */
const isOpaque = (colour) => colour !== UNSET && !/^rgba|\//.test(colour);

/** @type {(ink: string, paper: string) => boolean} */
const isLegible = (ink, paper) => Math.abs(lightness(ink) - lightness(paper)) >= LEGIBLE;

/** Roughly, from 0 to 1. @param {string} colour As the browser has computed it. */
function lightness(colour) {
  const [first, second, third] =
    colour
      .replace(/^color\(\S+/, '')
      .match(/-?[\d.]+/g)
      ?.map(Number) ?? [];
  if (/^(ok)?l/.test(colour)) return colour.startsWith('ok') ? first : first / 100;
  return (0.3 * first + 0.6 * second + 0.1 * third) / (colour.startsWith('rgb') ? 255 : 1);
}

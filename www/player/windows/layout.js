// Puts windows where a game's layout says. `layout.css` turns the sizes into lengths.

import { element } from '../../ui/dom.js';

/** @import { Layout, WindowKind } from '../../../pkg/triptych.js' */

/**
 * What is already in its place is not moved, since that would drop its focus and its scrolling.
 * @param {HTMLElement} screen The outermost column.
 * @param {Layout} layout
 * @param {(id: number) => HTMLElement} elementOf
 */
export function layOutWindows(screen, layout, elementOf) {
  /**
   * @param {HTMLElement} parent
   * @param {Layout[]} parts
   */
  const fill = (parent, parts) => {
    const placed = parts.map((it) => place(parent, it));
    for (const old of [...parent.children]) if (!placed.some((it) => it === old)) old.remove();
    for (const [index, it] of placed.entries())
      if (parent.children[index] !== it) parent.insertBefore(it, parent.children[index] ?? null);
  };
  /**
   * @param {HTMLElement} parent
   * @param {Layout} part
   */
  const place = (parent, part) => {
    const placed = part.type === 'window' ? elementOf(part.id) : splitFor(parent, part);
    if (part.type === 'split') {
      placed.className = `split ${part.axis}`;
      fill(placed, part.children);
    }
    const { size } = part;
    const [unit, amount] = typeof size === 'string' ? [size, 1] : Object.entries(size)[0];
    placed.dataset.size = amount === 0 ? 'none' : unit;
    placed.style.setProperty('--amount', String(amount));
    placed.classList.toggle('aside', unit === 'percent' && amount < 50 && !hasStory(part));
    return placed;
  };
  /** @type {(part: Layout) => HTMLElement[]} */
  const windowsOf = (part) =>
    part.type === 'window' ? [elementOf(part.id)] : part.children.flatMap(windowsOf);
  /** @type {Set<Element>} */
  const taken = new Set();
  /** @type {(parent: HTMLElement, part: Layout) => HTMLElement} */
  const splitFor = (parent, part) => {
    const own = windowsOf(part);
    const known = [...parent.querySelectorAll(':scope > div.split')].find(
      (split) => !taken.has(split) && own.some((it) => split.contains(it)),
    );
    const split = known instanceof HTMLElement ? known : element('div');
    taken.add(split);
    return split;
  };
  const width = typeof layout.size === 'object' && 'pixels' in layout.size && layout.size.pixels;
  screen.classList.toggle('framed', Boolean(width));
  screen.style.setProperty('--frame-width', width ? `${width}px` : null);
  const isColumn = layout.type === 'split' && layout.axis === 'column';
  fill(screen, isColumn ? layout.children : [{ ...layout, size: 'rest' }]);
}

/** @type {(part: Layout) => boolean} */
const hasStory = (part) =>
  part.type === 'window' ? part.kind === 'text' : part.children.some(hasStory);

/** @type {Partial<Record<WindowKind, string>>} */
const GLKOTE_NAMES = {
  text: 'Buffer',
  side: 'Buffer',
  caption: 'Buffer',
  grid: 'Grid',
  graphics: 'Graphics',
};

/**
 * Gives a window the classes that it has in GlkOte, for authors' style sheets.
 * @type {(window: HTMLElement, kind: WindowKind, rock: number) => void}
 */
export function nameWindow({ classList }, kind, rock) {
  if (!GLKOTE_NAMES[kind]) return;
  classList.remove(...[...classList].filter((it) => it.startsWith('WindowRock_')));
  classList.add('WindowFrame', `${GLKOTE_NAMES[kind]}Window`, `WindowRock_${rock}`);
}

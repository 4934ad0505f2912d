// A browser passes over `@font-face` in a shadow root, so a sheet's fonts are given to the page.

import { changeAddresses } from '../../../api/css.js';

const [FONT, COMMENT] = [/@font-face\s*\{[^}]*\}/gi, /\/\*.*?\*\//gs];
/** The sheets that the page has been given the fonts of. @type {Set<string>} */
const known = new Set();

/** Adds the fonts of a sheet and its imports. @param {string} address In full. */
export async function addFonts(address) {
  if (known.has(address)) return;
  known.add(address);
  try {
    const response = await fetch(address);
    const css = await changeAddresses(await response.text(), async (written, isImport) => {
      // A sheet that was dropped has no folder, and is left with the names of files that did not come.
      const isRelative = !/^[a-z][\w+.-]*:/i.test(written) && response.url.startsWith('http');
      const full = isRelative ? new URL(written, response.url).href : written;
      if (isImport) addFonts(full);
      return full;
    });
    const fonts = css.replace(COMMENT, '').match(FONT);
    if (!fonts) return;
    const sheet = await new CSSStyleSheet().replace(fonts.join(''));
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  } catch (error) {
    known.delete(address);
    console.warn(`The fonts in the style sheet ${address.slice(0, 200)} could not be read.`, error);
  }
}

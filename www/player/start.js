// The first thing that the player's scripts run: defines <triptych-player>, and places one for
// `data-story`. The build makes it the body of a function, whose own text a published page is given.

/* global triptychIndex, triptychHeld, triptychStart */

import { language } from '../i18n/language.js';
import sentences from '../i18n/unsupported.json' with { type: 'json' };
import { runParts } from './loader.js';

const TAG = 'triptych-player';
/** The newest CSS that the player cannot do without. `tools/browsers.js` has the versions. */
const NEEDED_CSS = '(width: 1lh) and (color: color-mix(in srgb, red, red)) and selector(:has(a))';
/** A module with one SIMD type. */
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

// A server that renders a page may import this too.
if (typeof customElements !== 'undefined') {
  const script = document.currentScript;
  const hasSimd = typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(SIMD));
  // A page with several `data-story` scripts runs this once for each.
  if (!customElements.get(TAG)) {
    const isSupported = hasSimd && CSS.supports(NEEDED_CSS);
    customElements.define(TAG, isSupported ? realPlayer() : apology());
  }
  if (script?.dataset.story) place(script);
}

/** Triptych's own pages run their scripts through the element's loader, to share its modules. */
function realPlayer() {
  const parts = runParts(triptychIndex, triptychHeld, triptychStart);
  const { TriptychPlayer } = parts.run({}, triptychIndex.entry);
  return Object.assign(TriptychPlayer, { [Symbol.for('triptych.parts')]: parts });
}

/** @param {HTMLOrSVGScriptElement} script */
function place(script) {
  const player = document.createElement(TAG);
  for (const [name, value = ''] of Object.entries(script.dataset))
    player.setAttribute(name === 'story' ? 'src' : name, value);
  if (!document.head.contains(script)) script.after(player);
  else if (document.body) document.body.append(player);
  else document.addEventListener('DOMContentLoaded', () => document.body.append(player));
}

/** An element that only says that this browser will not do. */
function apology() {
  return class extends HTMLElement {
    constructor() {
      super();
      const sentence = Object.assign(document.createElement('p'), { lang: language });
      sentence.textContent = sentences[language];
      sentence.style.cssText = 'padding: 1em; text-align: center';
      this.attachShadow({ mode: 'open' }).append(sentence);
    }

    async load() {
      return false;
    }
  };
}

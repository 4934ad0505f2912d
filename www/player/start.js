// The first thing that each of the player's scripts runs: defines <triptych-player>, and places one
// for `data-story`.

import { words } from '../i18n/start.js';
import { sentence } from './box.js';
import { fetchCode } from './code.js';
import { TriptychPlayer } from './element.js';
import { SUPPLY, TAG } from './names.js';

/** The newest CSS that the player cannot do without. `tools/browsers.js` has the versions. */
const NEEDED_CSS = '(width: 1lh) and (color: color-mix(in srgb, red, red)) and selector(:has(a))';
/** A module with one SIMD type. */
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/**
 * Says whether the browser can run the player.
 * @param {import('./code.js').Source} source
 */
export function start(source) {
  // A server that renders a page may import this too.
  if (typeof customElements === 'undefined') return false;
  const script = document.currentScript;
  const hasSimd = typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(SIMD));
  const isSupported = hasSimd && CSS.supports(NEEDED_CSS);
  // A page with several `data-story` scripts runs this once for each.
  if (!customElements.get(TAG))
    customElements.define(TAG, isSupported ? TriptychPlayer : apology());
  if (Reflect.has(Object(customElements.get(TAG)), SUPPLY)) fetchCode(source);
  if (script?.dataset.story) place(script);
  return isSupported;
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
      this.attachShadow({ mode: 'open' }).append(sentence(words.unsupported));
    }

    async load() {
      return false;
    }
  };
}

// The entry of dist/triptych.js: defines <triptych-player>, and places one for `data-story`.

import { TriptychPlayer } from './player.js';

const TAG = 'triptych-player';

// A page with several `data-story` scripts runs this once for each.
if (!customElements.get(TAG)) customElements.define(TAG, TriptychPlayer);

const script = document.currentScript;
if (script?.dataset.story) {
  const player = document.createElement(TAG);
  player.setAttribute('src', script.dataset.story);
  if (!document.head.contains(script)) script.after(player);
  else if (document.body) document.body.append(player);
  else document.addEventListener('DOMContentLoaded', () => document.body.append(player));
}

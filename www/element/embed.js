// The entry of dist/triptych.js: defines <triptych-player>, and places one for `data-story`.

/* global triptychScript */

import { XzReadableStream } from 'xz-decompress';
import { streamOf } from '../../api/base64.js';
import { supply } from '../../api/engine.js';
import { TriptychPlayer } from './player.js';
import packed from 'xz:pkg/triptych_bg.wasm';

supply(() => new Response(new XzReadableStream(streamOf(packed))).arrayBuffer());

const TAG = 'triptych-player';

// A page with several `data-story` scripts runs this once for each.
if (!customElements.get(TAG)) {
  customElements.define(TAG, TriptychPlayer);
  // To publish a story, the page needs this script's text, and as a file it could not fetch that.
  Reflect.set(TriptychPlayer, Symbol.for('triptych.script'), triptychScript);
}

const script = document.currentScript;
if (script?.dataset.story) {
  const player = document.createElement(TAG);
  for (const [name, value = ''] of Object.entries(script.dataset))
    player.setAttribute(name === 'story' ? 'src' : name, value);
  if (!document.head.contains(script)) script.after(player);
  else if (document.body) document.body.append(player);
  else document.addEventListener('DOMContentLoaded', () => document.body.append(player));
}

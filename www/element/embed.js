// The entry of the player's scripts: defines <triptych-player>, and places one for `data-story`.

/* global triptychParts */

import { XzReadableStream } from 'xz-decompress';
import { streamOf } from '../../api/base64.js';
import { unpackWith, useOnly } from '../../api/engine.js';
import { TriptychPlayer } from './player.js';

unpackWith((base64) => new Response(new XzReadableStream(streamOf(base64))).arrayBuffer());
useOnly(triptychParts.index.onlyModule);

const TAG = 'triptych-player';

// A page with several `data-story` scripts runs this once for each.
if (!customElements.get(TAG)) customElements.define(TAG, TriptychPlayer);

const script = document.currentScript;
if (script?.dataset.story) {
  const player = document.createElement(TAG);
  for (const [name, value = ''] of Object.entries(script.dataset))
    player.setAttribute(name === 'story' ? 'src' : name, value);
  if (!document.head.contains(script)) script.after(player);
  else if (document.body) document.body.append(player);
  else document.addEventListener('DOMContentLoaded', () => document.body.append(player));
}

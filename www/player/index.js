// The first of the player's parts: sets the engine up, and gives the element's class.

/* global triptychParts */

import { XzReadableStream } from 'xz-decompress';
import { streamOf } from '../../api/base64.js';
import { unpackWith, useOnly } from '../../api/engine.js';
import { words } from '../i18n/index.js';

export { TriptychPlayer } from './element.js';

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

useOnly(triptychParts.index.onlyModule);
unpackWith(async (base64) => {
  try {
    return await new Response(new XzReadableStream(streamOf(base64))).arrayBuffer();
  } catch (cause) {
    // The decoder is WebAssembly too, and a stream hides why it failed.
    const isAllowed = await WebAssembly.compile(EMPTY_MODULE).catch(() => false);
    throw isAllowed ? cause : new Error(words.noWebAssembly, { cause });
  }
});

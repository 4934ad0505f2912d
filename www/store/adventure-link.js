// An address that holds a whole adventure. The format is in docs/reference/stored-formats.md.

import { streamOf } from '../../api/base64.js';
import { base64Of, urlSafe } from '../base64.js';

const VERSION = '1.';
/** A linked source has the same size limit as any other. */
const LONGEST = 4 << 20;

/** @param {string} source */
export async function adventureLink(source) {
  const packed = await new Response(
    new Blob([source]).stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const data = urlSafe(await base64Of(packed));
  return new URL(`index.html#adventure=${VERSION}${data}`, location.href).href;
}

/**
 * Rejects if it is cut short or damaged, or holds anything but text.
 * @param {string} data
 */
export async function sourceInLink(data) {
  if (!data.startsWith(VERSION)) throw new RangeError();
  const base64 = data.slice(VERSION.length).replaceAll('-', '+').replaceAll('_', '/');
  const reader = streamOf(base64)
    .pipeThrough(new DecompressionStream('deflate'))
    .pipeThrough(new TextDecoderStream('utf-8', { fatal: true }))
    .getReader();
  let source = '';
  for (let piece; (piece = (await reader.read()).value); source += piece)
    // Every zip has a zero byte.
    if (source.length + piece.length > LONGEST || piece.includes('\0')) throw new RangeError();
  return source;
}

// Turns a story's sound file into samples.

import { instantiate } from '../../../../api/engine.js';
import { fetched } from '../../../../api/parts.js';
import { breathe } from '../../../lifetime.js';

/** How many frames are decoded before the browser is given a turn. */
const FRAMES_AT_ONCE = 32_768;
/** A sound is held whole, and a tracker module may be written never to end. */
const LONGEST_SECONDS = 600;

/** No browser plays a tracker module, and rendering one takes a while. @param {Blob} file */
export const isTrackerModule = (file) => file.type === 'audio/x-mod';

/**
 * Safari decodes Ogg Vorbis only from version 18.4, so what a browser refuses is tried on our module.
 * @param {AudioContext} context
 * @param {Blob} file
 */
export async function decodeSound(context, file) {
  if (isTrackerModule(file)) return decodeWithModule(context, file);
  const decoded = context.decodeAudioData(await file.arrayBuffer());
  return file.type === 'audio/ogg' ? decoded.catch(() => decodeWithModule(context, file)) : decoded;
}

/**
 * @param {AudioContext} context
 * @param {Blob} file
 */
async function decodeWithModule(context, file) {
  const { Decoder } = await instantiate(await fetched(import('../../../../pkg/sound.js')));
  const decoder = Decoder.open(new Uint8Array(await file.arrayBuffer()));
  if (!decoder) throw new Error('The sound is damaged.');
  const { rate, channels } = decoder;
  const [pieces, most] = [/** @type {Int16Array[]} */ ([]), LONGEST_SECONDS * rate];
  let frames = 0;
  while (frames === pieces.length * FRAMES_AT_ONCE && frames < most && context.state !== 'closed') {
    const piece = decoder.read(FRAMES_AT_ONCE);
    pieces.push(piece);
    frames += Math.floor(piece.length / channels);
    await breathe();
  }
  const buffer = context.createBuffer(channels, frames, rate);
  for (let channel = 0; channel < channels; channel++) {
    const samples = buffer.getChannelData(channel);
    let frame = 0;
    for (const piece of pieces)
      for (let at = channel; at < piece.length; at += channels)
        samples[frame++] = piece[at] / 0x8000;
  }
  return buffer;
}

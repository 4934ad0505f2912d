// One of a Glulx story's sound channels. It is told its whole state, and does what has changed.

/** @import { Playing, SoundChannel } from '../../../../api/index.js' */

const FULL_VOLUME = 0x10000;
/** A story may ask for more, at the risk of the reader's ears. */
const LOUDEST = 2;

export class ChannelPlayer {
  #gain;
  #prepare;
  #onEnd;
  /** @type {SoundChannel | undefined} */
  #state;
  /** @type {AudioBuffer | undefined} */
  #buffer;
  /** @type {AudioBufferSourceNode | undefined} */
  #source;
  /** The seconds that were heard before the last pause, and the audio clock's time since then. */
  #heard = 0;
  #since = 0;
  /** The last change of volume: from what, to what, and its start and end by the audio clock. */
  #ramp = [0, 0, 0, 0];
  #fadeTimer = 0;

  /**
   * @param {AudioNode} output
   * @param {(name: string) => Promise<{ buffer: AudioBuffer, start: number }>} prepare
   * @param {(id: number) => void} onEnd Called when a sound or a fade ends.
   */
  constructor(output, prepare, onEnd) {
    this.#gain = new GainNode(output.context, { gain: 0 });
    this.#gain.connect(output);
    this.#prepare = prepare;
    this.#onEnd = onEnd;
  }

  /** @param {SoundChannel} state */
  set(state) {
    const old = this.#state;
    this.#state = state;
    if (state.volume !== old?.volume || state.fade?.id !== old.fade?.id) this.#setVolume(state);
    if (state.sound?.id !== old?.sound?.id) this.#load(state.sound);
    else if (state.paused) this.#hold();
    else this.#play();
  }

  close() {
    clearTimeout(this.#fadeTimer);
    this.#state = undefined;
    this.#hold();
    this.#gain.disconnect();
  }

  /** @param {SoundChannel} state */
  #setVolume({ volume, fade }) {
    const [{ gain, context }, [from, to, start, end]] = [this.#gain, this.#ramp];
    const now = context.currentTime;
    const [before, target] = [fade?.from ?? volume, volume].map((it) =>
      Math.min(it / FULL_VOLUME, LOUDEST),
    );
    const present = now < end ? from + ((to - from) * (now - start)) / (end - start) : before;
    this.#ramp = [present, target, now, now + (fade?.milliseconds ?? 0) / 1000];
    gain.cancelScheduledValues(now).setValueAtTime(fade ? present : target, now);
    clearTimeout(this.#fadeTimer);
    if (!fade) return;
    gain.linearRampToValueAtTime(target, this.#ramp[3]);
    this.#fadeTimer = window.setTimeout(() => this.#onEnd(fade.id), fade.milliseconds);
  }

  /** @param {Playing | undefined} sound */
  async #load(sound) {
    this.#hold();
    [this.#buffer, this.#heard] = [undefined, 0];
    const isWanted = () => this.#state?.sound?.id === sound?.id;
    // A sound that the same step replaces is not worth decoding.
    await undefined;
    const ready = sound && isWanted() ? await this.#prepare(sound.resource) : undefined;
    if (!isWanted()) return;
    this.#buffer = ready?.buffer;
    this.#play(ready?.start);
  }

  /** @param {number} start By the audio clock. */
  #play(start = 0) {
    const [{ sound, paused } = {}, buffer, { context }] = [this.#state, this.#buffer, this.#gain];
    if (!sound || paused || !buffer || this.#source) return;
    const source = new AudioBufferSourceNode(context, { buffer, loop: sound.times !== 1 });
    [this.#source, this.#since] = [source, Math.max(start, context.currentTime)];
    source.connect(this.#gain);
    source.addEventListener('ended', () => this.#source === source && this.#onEnd(sound.id));
    source.start(start, this.#heard % buffer.duration);
    const left = (sound.times ?? Infinity) * buffer.duration - this.#heard;
    if (source.loop && left < Infinity) source.stop(this.#since + Math.max(left, 0));
  }

  #hold() {
    if (this.#source) this.#heard += Math.max(0, this.#gain.context.currentTime - this.#since);
    this.#source?.stop();
    this.#source = undefined;
  }
}

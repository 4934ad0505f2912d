// Plays a story's sounds. Until the player has pressed something a browser holds its audio clock
// still, so a sound that was started earlier is heard from its beginning then.

import { ChannelPlayer } from './channel.js';
import { decodeSound, isTrackerModule } from './decode.js';

/** @import { Channel, Game, SoundChannel, Update } from '../../../../api/index.js' */
/** @typedef {Extract<Update, { type: 'sound' }>} Sound */
/** @typedef {{ sound: Sound, source?: AudioBufferSourceNode }} Entry */

const BLEEP = { seconds: 0.1, gain: 0.15, high: 880, low: 220 };
/** A sound that cannot be played is this long a silence, so that its story still hears it end. */
const STAND_IN_SECONDS = 1;
const MAX_QUEUED = 16;
/** Sounds that are to start together are given a time this far ahead, which none can miss. */
const LEAD_SECONDS = 0.02;

export class Speaker {
  /** @type {{ context: AudioContext, output: GainNode } | undefined} */
  #audio;
  /** What is playing on each channel, and what is to follow. @type {Record<Channel, Entry[]>} */
  #queues = { effect: [], music: [] };
  /** A Glulx story's channels, by id. @type {Map<number, ChannelPlayer>} */
  #channels = new Map();
  /** The sounds that the step being drawn has started. @type {Promise<AudioBuffer>[]} */
  #decoding = [];
  /** When those sounds are to start, by the audio clock. @type {Promise<number> | undefined} */
  #startTime;
  #isMuted = false;
  #bleepEnds = 0;
  #game;
  #listeners;

  /**
   * @param {Pick<Game, 'resource'>} game
   * @param {{ onEnd: (id: number) => void, onFailure: (error: unknown) => void }} listeners
   */
  constructor(game, listeners) {
    this.#game = game;
    this.#listeners = listeners;
  }

  /** To be called while the player presses something. */
  wake() {
    // After a call or a locked screen, iOS has the state `interrupted`.
    if (this.#audio && this.#audio.context.state !== 'running') this.#audio.context.resume();
  }

  sleep() {
    if (this.#audio?.context.state === 'running') this.#audio.context.suspend();
  }

  /** Stops all sound, because play has gone to another moment of the game. */
  reset() {
    this.#silence('effect');
    this.#silence('music');
    for (const channel of this.#channels.values()) channel.close();
    this.#channels.clear();
  }

  close() {
    this.reset();
    this.#audio?.context.close();
    this.#audio = undefined;
  }

  /** @param {boolean} isMuted Sounds go on unheard, so that the story's timing is the same. */
  mute(isMuted) {
    this.#isMuted = isMuted;
    if (this.#audio) this.#audio.output.gain.value = isMuted ? 0 : 1;
  }

  /** @param {Update} update */
  perform(update) {
    if (update.type === 'bleep') this.#bleep(update.high);
    if (update.type === 'sound') this.#play(update);
    if (update.type === 'sound-channel') this.#setChannel(update);
    if (update.type === 'silence') this.#silence(update.channel);
  }

  /** @param {boolean} isHigh */
  #bleep(isHigh) {
    const { context, output } = this.#open();
    // A run of bleeps is heard as a few.
    if (this.#bleepEnds > context.currentTime + 3 * BLEEP.seconds) return;
    const start = Math.max(context.currentTime, this.#bleepEnds);
    this.#bleepEnds = start + 1.5 * BLEEP.seconds;
    const tone = new OscillatorNode(context, { frequency: isHigh ? BLEEP.high : BLEEP.low });
    const envelope = new GainNode(context, { gain: BLEEP.gain });
    tone.connect(envelope).connect(output);
    envelope.gain.setTargetAtTime(0, start + 0.7 * BLEEP.seconds, 0.1 * BLEEP.seconds);
    tone.start(start);
    tone.stop(this.#bleepEnds);
  }

  /** @param {Sound} sound */
  #play(sound) {
    if (!sound.queued) this.#silence(sound.channel);
    const queue = this.#queues[sound.channel];
    if (queue.length === MAX_QUEUED) queue.pop();
    queue.push({ sound });
    if (queue.length === 1) this.#start(queue);
    // The one that is playing now stops at the end of its round.
    else if (queue[0].source) queue[0].source.loop = false;
  }

  /** @param {SoundChannel} state */
  #setChannel(state) {
    const { context, output } = this.#open();
    const prepare = (/** @type {string} */ name) => this.#prepare(context, name);
    const channel =
      this.#channels.get(state.id) ?? new ChannelPlayer(output, prepare, this.#listeners.onEnd);
    this.#channels.set(state.id, channel);
    channel.set(state);
    if (state.sound || state.fade || state.volume > 0) return;
    channel.close();
    this.#channels.delete(state.id);
  }

  /**
   * Decodes a channel's sound. Those of one step, such as `play_multi` gives, get one time to start.
   * @param {AudioContext} context
   * @param {string} name
   */
  async #prepare(context, name) {
    const file = this.#game.resource(name) ?? new Blob();
    const buffer = this.#decode(context, file);
    if (isTrackerModule(file)) return { buffer: await buffer, start: 0 };
    this.#decoding.push(buffer);
    const start = (this.#startTime ??= this.#timeToStart(context));
    return { buffer: await buffer, start: await start };
  }

  /** @param {AudioContext} context */
  async #timeToStart(context) {
    // The rest of the step adds its sounds meanwhile.
    await undefined;
    this.#startTime = undefined;
    await Promise.all(this.#decoding.splice(0));
    return context.currentTime + LEAD_SECONDS;
  }

  /** @param {Channel} channel */
  #silence(channel) {
    const [playing] = this.#queues[channel].splice(0);
    playing?.source?.stop();
  }

  /** @param {Entry[]} queue */
  async #start(queue) {
    const [entry] = queue;
    // A sound that the same step replaces is not worth decoding.
    await undefined;
    if (queue[0] !== entry) return;
    const { id, resource, volume, times } = entry.sound;
    const { context, output } = this.#open();
    const buffer = await this.#decode(context, this.#game.resource(resource));
    if (queue[0] !== entry) return;
    const loop = times !== 1 && queue.length === 1;
    const source = (entry.source = new AudioBufferSourceNode(context, { buffer, loop }));
    source.connect(new GainNode(context, { gain: volume / 8 })).connect(output);
    source.addEventListener('ended', () => {
      if (queue[0] !== entry) return;
      queue.shift();
      if (queue.length > 0) this.#start(queue);
      else this.#listeners.onEnd(id);
    });
    source.start();
    if (times && loop) source.stop(context.currentTime + times * buffer.duration);
  }

  #open() {
    if (this.#audio) return this.#audio;
    const context = new AudioContext();
    const output = new GainNode(context, { gain: this.#isMuted ? 0 : 1 });
    output.connect(context.destination);
    return (this.#audio = { context, output });
  }

  /**
   * @param {AudioContext} context
   * @param {Blob} file
   */
  async #decode(context, file = new Blob()) {
    try {
      return await decodeSound(context, file);
    } catch (error) {
      this.#listeners.onFailure(error);
      return context.createBuffer(1, STAND_IN_SECONDS * context.sampleRate, context.sampleRate);
    }
  }
}

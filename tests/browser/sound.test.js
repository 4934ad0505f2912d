// Sound on the page, through the browser's own decoders and clock.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  button,
  downloadWith,
  drop,
  openMenu,
  settled,
  type,
  useBrowser,
} from '../support/browser.js';
import { fixture } from '../support/files.js';
import { enter } from '../support/keys.js';
import { MUSIC, SOUNDS, blorbFile } from '../support/media.js';
import { untilStored } from '../support/storage.js';

const rig = await useBrowser();

/** Notes what is started, and the gain before the loudspeaker. */
function listen() {
  const { connect } = AudioNode.prototype;
  [window.heard, window.starts] = [[], []];
  for (const [{ prototype }, describe] of [
    [OscillatorNode, (it) => `${it.frequency.value} Hz`],
    [AudioBufferSourceNode, (it) => `${it.buffer.duration.toFixed(1)} s`],
  ]) {
    const { start } = prototype;
    prototype.start = function (...when) {
      window.heard.push(describe(this));
      window.starts.push({ when: when[0], buffer: this.buffer });
      start.apply(this, when);
    };
  }
  AudioNode.prototype.connect = function (next) {
    if (next instanceof AudioDestinationNode) window.loudness = this.gain;
    return connect.call(this, next);
  };
}

async function open(t, story = 'sound/story.z5', resources = SOUNDS) {
  const page = await rig.open(t);
  await page.evaluate(listen);
  await drop(page, fixture(story), blorbFile(t, resources));
  await settled(page);
  return page;
}

const ended = (page, count) =>
  page
    .locator('.book')
    .getByText('Ended.')
    .nth(count - 1)
    .waitFor();

test('bleeps, AIFF and Ogg are played, and their routines run at the end', async (t) => {
  const page = await open(t);
  await type(page, 'bleep', 'twice');
  await ended(page, 1);
  await type(page, 'music');
  await page.keyboard.type('half a line');
  await ended(page, 2);
  assert.deepEqual(await page.evaluate('heard'), ['880 Hz', '220 Hz', '0.1 s', '0.2 s']);
  assert.equal(await page.locator('.command-line input').inputValue(), 'half a line');
});

test('two sounds of one turn are played one after the other', async (t) => {
  const page = await open(t);
  await type(page, 'both');
  await page.waitForFunction('heard.length === 2');
  assert.deepEqual(await page.evaluate('heard'), ['0.1 s', '0.0 s']);
});

test('Mute silences sounds, and they still end', async (t) => {
  const page = await open(t);
  const mute = page.getByRole('button', { name: 'Mute' });
  assert.equal(await mute.count(), 0);
  await type(page, 'bleep');
  assert.equal(await page.evaluate('loudness.value'), 1);
  await mute.click();
  await type(page, 'twice');
  await ended(page, 1);
  assert.equal(await page.evaluate('loudness.value'), 0);
});

test('Mute is remembered, and its icon is crossed out only when it is on', async (t) => {
  const page = await open(t);
  const icon = () => button(page, 'Mute').locator('path').getAttribute('d');
  await enter(page, 'bleep');
  const withSound = await icon();
  await button(page, 'Mute').click();
  assert.notEqual(await icon(), withSound);
  await untilStored(page, ({ place }) => place[0]?.facts.moves === 1);
  await page.addInitScript(listen);
  await page.reload();
  await settled(page);
  await type(page, 'bleep');
  assert.equal(await page.evaluate('loudness.value'), 0);
  assert.equal(await button(page, 'Mute').getAttribute('aria-pressed'), 'true');
});

/** The loudest sample of the first sound that was started. */
const peak = (page) => page.evaluate('Math.max(...starts[0].buffer.getChannelData(0))');
const decoderFetches = (page) =>
  page.evaluate(
    () => performance.getEntries().filter((it) => /parts.sound-.*wasm/.test(it.name)).length,
  );

test('a tracker module is played, by a decoder that is fetched only then', async (t) => {
  const page = await open(t, 'sound/story.z5', MUSIC);
  await enter(page, 'bleep');
  assert.equal(await decoderFetches(page), 0);
  await enter(page, 'module');
  await ended(page, 1);
  assert.deepEqual((await page.evaluate('heard')).slice(2), ['0.5 s']);
  await page.evaluate('starts.splice(0, 2)');
  assert.ok((await peak(page)) > 0.02);
  assert.equal(await decoderFetches(page), 1);
});

test('a published page carries the decoder that its sounds need', async (t) => {
  const page = await open(t, 'sound/story.z5', MUSIC);
  await openMenu(page);
  await button(page, 'For authors').click();
  rig.site.set('/alone/game.html', readFileSync(await downloadWith(page, 'Publish')));
  const alone = await rig.open(t, '/alone/game.html');
  await settled(alone);
  await alone.evaluate(listen);
  await enter(alone, 'module');
  await ended(alone, 1);
  assert.deepEqual(await alone.evaluate('heard'), ['0.5 s']);
});

test('Ogg that the browser refuses is decoded as the browser would have', async (t) => {
  const [usual, older] = [await open(t), await open(t)];
  await older.evaluate(() => {
    BaseAudioContext.prototype.decodeAudioData = () => Promise.reject(new Error('No Ogg here.'));
  });
  for (const page of [usual, older]) {
    await enter(page, 'music');
    await ended(page, 1);
    assert.deepEqual(await page.evaluate('heard'), ['0.2 s']);
  }
  assert.ok(Math.abs((await peak(usual)) - (await peak(older))) < 0.02);
  assert.deepEqual([await decoderFetches(usual), await decoderFetches(older)], [0, 1]);
});

test('sounds that are played together get one time to start', async (t) => {
  const page = await open(t, 'events/habits.ulx');
  await enter(page, 'chord');
  await page.waitForFunction('starts.length === 2');
  const [first, second] = await page.evaluate('starts.map((it) => it.when)');
  assert.ok(first > 0 && first === second, `${first} and ${second}`);
});

test('a new channel’s first fade starts from its volume', async (t) => {
  const page = await open(t, 'events/habits.ulx');
  await page.evaluate(() => {
    window.levels = [];
    for (const name of ['setValueAtTime', 'linearRampToValueAtTime']) {
      const real = AudioParam.prototype[name];
      AudioParam.prototype[name] = function (level, time) {
        window.levels.push(level);
        return real.call(this, level, time);
      };
    }
  });
  await enter(page, 'volume');
  await page.waitForFunction('heard.length === 1');
  assert.deepEqual((await page.evaluate('levels')).slice(-2), [1, 0.25]);
});

test('a format that cannot be played is reported once, and the story carries on', async (t) => {
  const page = await open(t);
  const report = page.getByText('cannot be played here');
  await type(page, 'module');
  await ended(page, 1);
  assert.ok(await report.isVisible());
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await type(page, 'module');
  await ended(page, 2);
  assert.ok(!(await report.isVisible()));
});

test('a sound that the browser holds back is played once a key is pressed', async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    // Automation counts as a gesture, so the browser's refusal is acted out.
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
        this.suspend();
      }
    };
  });
  await type(page, 'twice');
  await page.waitForFunction('heard.length === 1 && audio.state === "suspended"');
  assert.equal(await page.locator('.book').getByText('Ended.').count(), 0);
  await page.keyboard.press('a');
  await ended(page, 1);
});

test('a story that is opened again alone leaves its sounds on the shelf', async (t) => {
  const page = await open(t);
  await untilStored(page, ({ card }) => card.length > 0);
  await page.goto('/index.html');
  await drop(page, fixture('sound/story.z5'));
  await settled(page);
  await type(page, 'bleep');
  await untilStored(page, ({ place }) => place[0]?.facts.moves > 0);
  await page.goto('/index.html');
  await page.evaluate(listen);
  await page.locator('.card').click();
  await settled(page);
  await type(page, 'twice');
  await ended(page, 1);
  assert.match((await page.evaluate('heard')).join(), /\d s/);
});

test('sound that iOS has interrupted carries on at the next key', async (t) => {
  const page = await open(t);
  await type(page, 'bleep');
  await page.waitForFunction(() => window.heard.length > 0);
  await page.evaluate(() => {
    Object.defineProperty(BaseAudioContext.prototype, 'state', { get: () => 'interrupted' });
    AudioContext.prototype.resume = () => (window.isResumed = true);
  });
  await page.keyboard.press('a');
  assert.equal(await page.evaluate(() => window.isResumed), true);
});

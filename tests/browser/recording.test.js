// Transcripts that a page asks to be sent to its server.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { assertAccessible } from '../support/axe.js';
import {
  button,
  fromMenu,
  saveAs,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import { fixture, reissued } from '../support/files.js';
import { options, pageWith, script } from '../support/parchment.js';
import { until } from '../support/webdriver.js';

const rig = await useBrowser();
const CELLAR = readFileSync(fixture('cellar/story.z5'));
/** What Quixe 2.2.6 posts for the story. */
const QUIXE = JSON.parse(readFileSync(fixture('cellar/quixe-records.json')));
rig.site.set('/cellar.ulx', readFileSync(fixture('cellar/story.ulx')));

/** What has been posted to each path. */
const posted = new Map();
rig.server.prependListener('request', async (request) => {
  if (request.method === 'POST') posted.get(request.url).push(await json(request));
});

/** `records(n)` waits until so many have come. */
async function open(t, values, { query = '', head = '', name, ours } = {}) {
  const path = `/${posted.size}`;
  const all = posted.set(`${path}/transcribe`, []).get(`${path}/transcribe`);
  const given = { default_story: 'story.z5', recording_url: `${path}/transcribe`, ...values };
  rig.site.set(`${path}/transcribe`, 'OK').set(`${path}/story.z5`, CELLAR);
  rig.site.set(`${path}/play.html`, pageWith(head + options(given, name), { ours }));
  const page = await rig.open(t, `${path}/play.html${query}`);
  await settled(page);
  return {
    page,
    path,
    all,
    records: (count) => until(async () => all.length >= count).then(() => all),
  };
}

test('the simple records are Quixe’s', async (t) => {
  const values = {
    default_story: '/cellar.ulx',
    recording_format: 'simple',
    recording_label: 'Cellar',
  };
  const { page, records } = await open(t, values, { name: 'game_options', ours: '/triptych.js' });
  await type(page, ...QUIXE.slice(1).map((it) => it.input));
  const all = await records(QUIXE.length);
  assert.deepEqual(
    all.map(({ input, output }) => ({ input, output })),
    QUIXE,
  );
  for (const { format, label, sessionId, timestamp, outtimestamp } of all) {
    assert.deepEqual([format, label, sessionId], ['simple', 'Cellar', all[0].sessionId]);
    assert.ok(timestamp > 1e12 && outtimestamp >= timestamp);
  }
});

test('a remark is recorded as the line that was typed, and the story does not answer it', async (t) => {
  const { page, records } = await open(t, { recording_format: 'simple' });
  await type(page, '* the carpet', 'xyzzy');
  const [, remark, next] = await records(3);
  assert.deepEqual([remark.input, remark.output], ['* the carpet', '* the carpet\n\n>']);
  assert.match(next.output, /^xyzzy\nThe answer is 42/);
});

test('the glkote records have each event and its update, and nothing of a saved file', async (t) => {
  const { page, records } = await open(
    t,
    { default_story: '/cellar.ulx' },
    { name: 'game_options' },
  );
  await saveAs(page, 'private');
  const all = await records(3);
  assert.deepEqual(
    all.map(({ format, input, output }) => [format, input.type, input.gen, output.gen]),
    [
      ['glkote', 'init', 0, 1],
      ['glkote', 'line', 1, 2],
      ['glkote', 'specialresponse', 2, 3],
    ],
  );
  assert.deepEqual(
    all[0].output.windows.map((it) => [it.type, it.rock]),
    [
      ['grid', 202],
      ['buffer', 201],
    ],
  );
  assert.equal(all[1].output.specialinput.filetype, 'save');
  assert.doesNotMatch(JSON.stringify(all), /private/);
});

test('a reload goes on in the same session, and neither it, a replay nor a note is sent', async (t) => {
  const { page, path, records } = await open(t, {});
  await type(page, 'take lamp');
  await fromMenu(page, 'Notes');
  await page.locator('.papers textarea').pressSequentially('my secret');
  await records(2);
  await page.reload();
  await settled(page);
  await type(page, 'n');
  await records(3);
  rig.site.set(`${path}/story.z5`, reissued(CELLAR));
  await page.reload();
  await page.getByText('Pots hang').first().waitFor();
  await settled(page);
  await type(page, 'open box');
  await button(page, 'Undo').click();
  const all = await records(5);
  assert.deepEqual(
    all.map((it) => it.input),
    ['', 'take lamp', 'n', 'open box', ''],
  );
  assert.match(all[2].output, /^n\n\nKitchen\n/);
  assert.equal(all[4].output, '\n[The reader has gone to another turn.]\n>');
  assert.equal(new Set(all.slice(0, 3).map((it) => it.sessionId)).size, 1);
  assert.doesNotMatch(JSON.stringify(all), /secret/);
});

test('the reader is told, and their refusal lasts until they take it back', async (t) => {
  const { page, records } = await open(t, {});
  await page.getByText(`are sent to ${new URL(rig.origin).host}`).waitFor();
  await assertAccessible(page);
  await records(1);
  await button(page, 'Stop sending my play').click();
  await type(page, 'take lamp');
  await page.reload();
  await settled(page);
  await type(page, 'n');
  await fromMenu(page, 'Send my play');
  await type(page, 'open box');
  assert.deepEqual(
    (await records(2)).map((it) => it.input),
    ['', 'open box'],
  );
});

test('version 1 of the stored choices gives its session', async (t) => {
  const stored = readFileSync(fixture('../formats/state-1/recording.json'), 'utf8');
  const head = script(`localStorage['triptych-recording-1'] = ${JSON.stringify(stored)}`);
  const all = posted.set('/transcribe', []).get('/transcribe');
  await open(t, { recording_url: '/transcribe' }, { head });
  await until(async () => all.length > 0);
  assert.equal(all[0].sessionId, '1798761600000-fixture');
});

for (const [reason, values, how] of [
  ['the page does not ask', { recording_url: undefined }],
  ['the address has feedback=0', {}, { query: '?feedback=0' }],
  ['the cookie is set', {}, { head: script('document.cookie = "transcript_recording_opt_out=1"') }],
  [
    'the page’s own cookie is set',
    { recording_cookie: 'no' },
    { head: script('document.cookie = "no=1"') },
  ],
]) {
  test(`nothing is sent, and no recorder is fetched, if ${reason}`, async (t) => {
    const { page } = await open(t, values, how);
    await type(page, 'n');
    const fetched = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map((it) => it.name)
        .join(),
    );
    assert.match(fetched, /parts\/story-/);
    assert.doesNotMatch(fetched, /transcribe|parts\/glkote-/);
    assert.equal(await page.getByText('are sent to').count(), 0);
  });
}

test('a server that fails, or never answers, does not disturb play', async (t) => {
  const { page, path, records } = await open(t, {});
  await records(1);
  rig.site.delete(`${path}/transcribe`);
  await type(page, 'take lamp', 'n');
  await records(3);
  await page.route('**/transcribe', () => {});
  await type(page, 'open box', 'take key');
  assert.match(await storyText(page), /take key\s+Taken/);
  assert.equal(await page.locator('.notice p:not(:empty)').count(), 0);
});

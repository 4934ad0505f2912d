// The element's attributes, methods and events, and pages that are unkind to it.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { serveSite } from '../../tools/site.js';
import { button, settled, storyText, type, useBrowser } from '../support/browser.js';
import { LIGHTHOUSE, SAMPLE, SAMPLE_WALKTHROUGH, SAMPLE_WIN, fixture } from '../support/files.js';
import { start } from '../support/play.js';

const rig = await useBrowser();
rig.site.set('/sample.z5', readFileSync(SAMPLE));
rig.site.set('/saves.z5', readFileSync(fixture('saves/story.z5')));
rig.site.set('/lighthouse.adv', readFileSync(`${LIGHTHOUSE}/en.adv`));

const LISTEN = `<script>events = [];
  for (const type of ['ready', 'turn', 'end', 'error'])
    document.addEventListener(type, ({ detail }) => events.push({ type, ...detail }), true)</script>`;

async function host(t, html) {
  rig.site.set('/host.html', `<!doctype html><script src="triptych.js"></script>${LISTEN}${html}`);
  const page = await rig.open(t, '/host.html');
  return [page, page.locator('triptych-player')];
}

const events = (page) => page.evaluate('events.splice(0)');
const send = (player, text) => player.evaluate((it, command) => it.send(command), text);
const styleOf = (locator, name) => locator.evaluate((it, key) => getComputedStyle(it)[key], name);

/** A server that answers as the test says. */
async function serve(t, answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

test('a script plays a story to its end, hears of each turn, and restarts it', async (t) => {
  const [page, player] = await host(t, '<triptych-player src="sample.z5"></triptych-player>');
  const turns = await player.evaluate(
    (it, all) => Promise.all(all.map((one) => it.send(one))),
    SAMPLE_WALKTHROUGH,
  );
  assert.deepEqual(
    turns.map(({ command }) => command),
    SAMPLE_WALKTHROUGH,
  );
  assert.deepEqual([turns[0].place, turns[0].moves], ['The Orchard', 1]);
  assert.match(turns[0].reply, /^The Orchard\n.*low enough to take\.$/s);
  assert.ok(turns.at(-1).reply.includes(SAMPLE_WIN));
  turns.push(await send(player, 'quit'));
  await assert.rejects(send(player, 'look'), /The game has ended/);
  const [ready, opening, ...rest] = await events(page);
  assert.deepEqual(
    [ready.type, ready.kind, opening.type, opening.moves],
    ['ready', 'story', 'turn', 0],
  );
  assert.deepEqual(rest, [
    ...turns.map((it) => ({ type: 'turn', ...it })),
    { type: 'end', ...turns.at(-1) },
  ]);
  assert.equal((await player.evaluate((it) => it.restart())).reply, opening.reply);
});

test('an adventure takes a name and labels, and refuses what is not there', async (t) => {
  const [, player] = await host(t, '<triptych-player src="lighthouse.adv"></triptych-player>');
  for (const text of ['Ada', 'ok']) await send(player, text);
  await assert.rejects(send(player, 'Fly'), /no “Fly” to press/);
  assert.equal((await send(player, 'North')).place, 'The garden');
});

test('a 404, a CORS refusal and a bad file are each explained and reported', async (t) => {
  const elsewhere = await serve(t, (_, response) => response.end(readFileSync(SAMPLE)));
  const [page, player] = await host(t, '<triptych-player></triptych-player>');
  for (const [address, code, cause] of [
    ['missing.z5', 'unreadable', /answered 404/],
    [`${elsewhere}/a.z5`, 'unreadable', /CORS/],
    ['index.html', 'unsupported', /index\.html/],
  ]) {
    assert.equal(await player.evaluate((it, src) => it.load(src), address), false);
    const message = await player.getByRole('alert').textContent();
    assert.match(message, cause);
    assert.deepEqual(await events(page), [{ type: 'error', code, message }]);
  }
  await assert.rejects(send(player, 'look'), /No story or adventure/);
});

test('a slow download shows how far it has come', async (t) => {
  const story = readFileSync(SAMPLE);
  let finish;
  const slow = await serve(t, (_, response) => {
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-length': story.length });
    response.write(story.subarray(0, story.length / 2));
    finish = () => response.end(story.subarray(story.length / 2));
  });
  const [, player] = await host(t, `<triptych-player src="${slow}/a.z5"></triptych-player>`);
  await player.locator('progress[value="0.5"]').waitFor();
  finish();
  await settled(player);
  assert.equal(await player.getByRole('progressbar').count(), 0);
});

test('nothing is fetched for a player far off screen, unless it is eager', async (t) => {
  const far = '<p style="height: 5000px"></p><triptych-player src="sample.z5"></triptych-player>';
  const [page, players] = await host(
    t,
    `${far}<triptych-player src="saves.z5" loading="eager"></triptych-player>`,
  );
  await settled(players.last());
  const fetched = () =>
    performance
      .getEntriesByType('resource')
      .map((it) => it.name.match(/\w+\.z5/)?.[0])
      .filter(Boolean);
  assert.deepEqual(await page.evaluate(fetched), ['saves.z5']);
  await players.first().scrollIntoViewIfNeeded();
  await settled(players.first());
});

test('calls that were made before `load` never reach the new game', async (t) => {
  const [page, player] = await host(t, '<triptych-player src="sample.z5"></triptych-player>');
  await settled(page);
  const turn = await player.evaluate(async (it) => {
    const calls = Array.from({ length: 300 }, () => it.send('wait'));
    await Promise.allSettled([...calls, it.load('saves.z5')]);
    return it.send('look');
  });
  assert.equal(turn.moves, 1);
});

test('`send` rejects when the reader presses Stop, and `restart` then works', async (t) => {
  rig.site.set('/loop.ulx', readFileSync(fixture('events/window-loop.ulx')));
  const [page, player] = await host(t, '<triptych-player src="loop.ulx"></triptych-player>');
  const code = player.evaluate((it) => it.send('go').catch((error) => error.code));
  await button(page, 'Stop').click();
  assert.equal(await code, 'unexpected-input');
  assert.match((await player.evaluate((it) => it.restart())).reply, /Type anything/);
});

test('a removed player frees its memory, and carries on if it is put back', async (t) => {
  rig.site.set(
    '/host.html',
    `<script>
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...all) => (window.crate = await instantiate(...all));
    </script><script src="triptych.js"></script><body>`,
  );
  const page = await rig.open(t, '/host.html');
  const sizes = await page.evaluate(async () => {
    const found = [];
    // The players are all still referred to, so it is not the garbage collector that frees them.
    for (window.players = []; window.players.length < 40;) {
      const player = document.body.appendChild(document.createElement('triptych-player'));
      player.setAttribute('storage', 'none');
      player.setAttribute('src', 'sample.z5');
      await player.send('west');
      player.remove();
      window.players.push(player);
      await new Promise((resolve) => setTimeout(resolve, 10));
      found.push(window.crate.exports.memory.buffer.byteLength);
    }
    return found;
  });
  assert.equal(sizes.at(-1), sizes[4]);
  const turn = await page.evaluate(() =>
    document.body.appendChild(window.players[0]).send('take pear'),
  );
  assert.deepEqual([turn.place, turn.moves], ['The Orchard', 2]);
});

test('storage names keep games apart, and none keeps nothing', async (t) => {
  const tags = ['a', 'b', 'none'].map(
    (it) => `<triptych-player src="sample.z5" height="200" storage="${it}"></triptych-player>`,
  );
  const [page, players] = await host(t, tags.join(''));
  for (const [index, way] of ['west', 'north', 'east'].entries())
    await send(players.nth(index), way);
  await page.waitForTimeout(300);
  await page.goto('/host.html?again');
  const places = await players.evaluateAll((all) =>
    Promise.all(all.map(async (it) => (await it.send('look')).place)),
  );
  assert.deepEqual(places, ['The Orchard', 'The Harbour', 'The Gallery']);
});

test('moves do not follow a player from one storage name to another', async (t) => {
  const [, player] = await host(
    t,
    '<triptych-player src="sample.z5" storage="a"></triptych-player>',
  );
  await send(player, 'west');
  const placeUnder = (name) =>
    player.evaluate(async (it, storage) => {
      it.setAttribute('storage', storage);
      await it.load('sample.z5');
      return (await it.send('look')).place;
    }, name);
  assert.equal(await placeUnder('b'), 'The Gallery');
  assert.equal(await placeUnder('a'), 'The Orchard');
});

test('a seed gives the numbers that the module gives, also after a restart', async (t) => {
  const [, player] = await host(
    t,
    '<script src="triptych.js" data-story="saves.z5" data-seed="7"></script>',
  );
  const expected = (await start(fixture('saves/story.z5'), { seed: 7 }))
    .send('n')
    .text.match(/roll \d+/)[0];
  for (const round of ['first', 'second']) {
    assert.ok((await send(player, 'n')).reply.includes(expected), round);
    await player.evaluate((it) => it.restart());
  }
});

test('the reader’s own theme wins over the site’s', async (t) => {
  const [page, player] = await host(
    t,
    '<triptych-player src="sample.z5" theme="dark" style="--triptych-paper: rgb(1, 2, 3)"></triptych-player>',
  );
  const paper = () => styleOf(player.locator('.frame'), 'backgroundColor');
  await settled(player);
  assert.equal(await paper(), 'rgb(1, 2, 3)');
  await button(page, 'Settings').click();
  await page.getByLabel('Light').click();
  assert.equal(await paper(), 'rgb(251, 248, 241)');
});

test('it plays on another origin, under hostile styles and a policy that adds only wasm-unsafe-eval', async (t) => {
  const other = await serveSite();
  t.after(() => other.server.close().closeAllConnections());
  const policy = `default-src 'self'; script-src ${rig.origin} 'wasm-unsafe-eval'; require-trusted-types-for 'script'`;
  other.site.set('/sample.z5', readFileSync(SAMPLE));
  other.site.set(
    '/hostile.css',
    `* { color: red !important; font: 40px/3 cursive !important; direction: rtl; text-transform: uppercase;
      --paper: red; --ink: red; --rows: column-reverse; --panes: row-reverse; --stretch: 0.1 }
    div, p, span, button, input, svg, section { display: none !important }`,
  );
  other.site.set(
    '/host.html',
    `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="hostile.css"><triptych-player src="sample.z5" height="400"></triptych-player>
    <script src="${rig.origin}/triptych.js"></script>`,
  );
  const page = await rig.open(t, 'about:blank');
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener('securitypolicyviolation', (it) =>
      window.violations.push(it.violatedDirective),
    );
  });
  await page.goto(`${other.origin}/host.html`);
  await settled(page);
  await type(page, ...SAMPLE_WALKTHROUGH);
  assert.ok((await storyText(page)).includes(SAMPLE_WIN));
  const line = page.locator('.pages p').last();
  const look = await Promise.all(
    ['color', 'direction', 'textTransform', 'width'].map((it) => styleOf(line, it)),
  );
  assert.deepEqual(look, ['rgb(38, 34, 28)', 'ltr', 'none', '640px']);
  assert.equal(await styleOf(page.locator('body'), 'color'), 'rgb(255, 0, 0)');
  assert.equal((await page.locator('triptych-player').boundingBox()).height, 400);
  assert.deepEqual(await page.evaluate('violations'), []);
});

test('each example in the docs does as it says', async (t) => {
  const page = await rig.open(t, '/examples/');
  const example = async (id) => {
    await page.locator(`#${id} triptych-player`).scrollIntoViewIfNeeded();
    await page.locator(`#${id} :is(.session[aria-busy=false], canvas[aria-label*=boot])`).waitFor();
    return page.locator(`#${id}`);
  };
  await type(await example('plain'), 'north');
  await page.locator('#plain .illustration canvas[width="720"]').waitFor();
  const small = await example('small');
  assert.deepEqual(await small.getByRole('button').filter({ hasNotText: 'More' }).allInnerTexts(), [
    'Undo',
    'Redo',
  ]);
  assert.equal(await styleOf(small.locator('.frame'), 'height'), '300px');
  assert.equal(await styleOf(small.locator('.frame'), 'backgroundColor'), 'rgb(243, 231, 205)');
  const prose = (await example('styled')).locator('.prose');
  assert.deepEqual(
    [await styleOf(prose, 'color'), await styleOf(prose, 'fontFamily')],
    ['rgb(232, 241, 245)', 'system-ui'],
  );
  assert.notEqual(await styleOf(prose, 'letterSpacing'), 'normal');
  const driven = await example('driven');
  for (const [label, where] of [
    ['Fetch the pear', 'The Orchard, move 2'],
    ['Restart', 'The Gallery, move 0'],
  ]) {
    await button(driven, label).click();
    await driven.locator('output', { hasText: where }).waitFor();
  }
  await example('picture');
  assert.equal(await page.locator('section:has(> template)').count(), 6);
});

test('`pick` chooses among the games of a zip, and changing it starts another', async (t) => {
  const games = { 'panel.z5': readFileSync(SAMPLE), 'light.adv': rig.site.get('/lighthouse.adv') };
  rig.site.set('/two.zip', Buffer.from(zipSync(games)));
  const [page, player] = await host(
    t,
    '<triptych-player src="two.zip" pick="panel.z5"></triptych-player>',
  );
  assert.equal((await send(player, 'west')).place, 'The Orchard');
  await player.evaluate((it) => it.setAttribute('pick', 'light.adv'));
  await page.getByText('What is your first name?').waitFor();
});

for (const width of [340, 620]) {
  test(`in a box of ${width} by 300 in a tall window, half is left for the text`, async (t) => {
    const box = (src) => `<triptych-player src="${src}" height="300" style="width: ${width}px">`;
    const html = ['sample.z5', 'lighthouse.adv'].map((it) => `${box(it)}</triptych-player>`);
    const [, players] = await host(t, html.join(''));
    await send(players.first(), 'look');
    for (const text of ['Ada', 'Ok']) await send(players.last(), text);
    for (const player of await players.all()) {
      const { height } = await player.locator('[part~=text]').boundingBox();
      assert.ok(height >= 150, `it has ${height}`);
    }
  });
}

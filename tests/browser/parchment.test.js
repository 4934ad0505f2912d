// A page that was written for Parchment or Quixe, with only its script tags changed.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { serveSite } from '../../tools/site.js';
import { settled, storyText, type, useBrowser } from '../support/browser.js';
import { SAMPLE, fixture } from '../support/files.js';
import { base64Of, options, pageWith, quixeScript, script } from '../support/parchment.js';

const rig = await useBrowser();
const [CELLAR, STYLES] = [fixture('cellar/story.ulx'), fixture('events/styles.ulx')];
const [story, bytes] = [base64Of(CELLAR), readFileSync(CELLAR)];
const IMAGE = readFileSync(fixture('../formats/picture-1/red.png'));
rig.site
  .set('/cellar.ulx', bytes)
  .set('/other.z5', readFileSync(SAMPLE))
  .set('/game.t3', 'T3-image\r\n\x1a\0\0\0')
  .set('/pictures/one.png', IMAGE)
  .set('/interpreter/old.ulx.js', `processBase64Zcode('${story}')`)
  .set('/interpreter/new.ulx.js', `ParchmentResource({base64: 1, data: '${story}'})`)
  .set('/interpreter/quixe.ulx.js', quixeScript(CELLAR));
const JSONP = { jsonp: 'ParchmentResource', lib_path: 'interpreter/' };
const quixe = (values) => options(values, 'game_options');

let count = 0;
function open(t, head, { query = '', context, ...shape } = {}) {
  rig.site.set(`/play-${++count}.html`, pageWith(head, shape));
  return rig.open(t, `/play-${count}.html${query}`, context);
}

async function assertPlays(page, title = /The Cellar Door/) {
  await settled(page);
  assert.match(await storyText(page), title);
}

for (const [form, head, shape] of [
  ['the competition’s page', options({ default_story: ['cellar.ulx'], lib_path: '/static/' })],
  ['the whole script', options({ story: 'cellar.ulx' }), { ours: '/triptych.js' }],
  ['Inform’s template for Parchment', options({ default_story: ['interpreter/old.ulx.js'] })],
  [
    'the newer template',
    options({ ...JSONP, story: { url: 'new.ulx.js', resource_map: '[RESOURCEMAP]' } }),
  ],
  ['Inform’s template for Quixe', `${quixe({})}<script src="interpreter/quixe.ulx.js"></script>`],
  [
    'Quixe 1',
    quixe({}) +
      script(`Event.observe(window, 'load', () => GiLoad.load_run(null, '${story}', 'base64'))`),
  ],
  [
    'Quixe with an address',
    quixe({ default_story: 'cellar.ulx' }) + script('onload = () => GiLoad.load_run()'),
  ],
  [
    'Quixe with a loader',
    script(`game_options = { story_loader: (run) => run(new Uint8Array([${[...bytes]}])) }`),
  ],
  [
    'Parchment’s single file',
    `${options({ story: { url: 'embedded:a.ulx' } })}<script type="text/plain;gzip" id="a.ulx">${gzipSync(bytes).toString('base64')}</script>`,
  ],
  ['a catalogue’s link', '', { query: '?story=interpreter/old.ulx.js' }],
  ['a page with no port', options({ story: 'cellar.ulx' }), { body: '' }],
]) {
  test(`${form} plays, fills its port and has the keyboard`, async (t) => {
    const page = await open(t, head, shape);
    await assertPlays(page);
    await page.locator('.command-line input:focus').waitFor();
    await page.keyboard.type('n\n');
    await page.getByText('Pots hang').first().waitFor();
    assert.equal(
      (await page.locator('triptych-player').boundingBox()).height,
      page.viewportSize().height,
    );
    assert.equal(await page.locator('#loadingpane').count(), 0);
  });
}

test('a link overrules the page only where it does in Quixe, and its script is never run', async (t) => {
  const query = '?story=other.z5';
  await assertPlays(await open(t, options({ story: 'cellar.ulx' }), { query }));
  await assertPlays(
    await open(t, quixe({ default_story: 'cellar.ulx', use_query_story: false }), { query }),
  );
  await assertPlays(
    await open(t, quixe({ default_story: 'cellar.ulx' }), { query }),
    /night guard/,
  );
  rig.site.set('/run.js', 'document.title = "run"');
  const page = await open(t, options({}), { query: '?story=run.js' });
  await page.locator('.notice .dismiss').waitFor();
  assert.equal(await page.title(), 'Play');
});

test('a resource map gives its pictures, in Quixe’s form and in Inform’s', async (t) => {
  const map = {
    1: { image: 1, url: 'pictures\\one.png', alttext: 'Red' },
    2: { image: 2, url: 'gone.png' },
  };
  rig.site
    .set('/styles.ulx', readFileSync(STYLES))
    .set('/interpreter/styles.js', `ParchmentResource({base64: 1, data: '${base64Of(STYLES)}'})`)
    .set(
      '/interpreter/jsresourcemap.js',
      'ParchmentResource({data: [{id: 1, url: "pictures/one.png", alttext: "Red"}]})',
    );
  for (const head of [
    options(map, 'StaticImageInfo') +
      quixe({ default_story: 'styles.ulx', image_info_map: 'StaticImageInfo' }),
    options({ ...JSONP, story: { url: 'styles.js', resource_map: 'map.json' } }),
  ]) {
    const page = await open(t, head);
    await settled(page);
    await type(page, 'p');
    await page.getByRole('img', { name: 'Red' }).waitFor();
  }
});

test('a proxy is used only if the page names one', async (t) => {
  const { server, origin } = await serveSite();
  t.after(() => server.close().closeAllConnections());
  const far = `${origin}/cellar.ulx?a=1&b=2`;
  rig.site.set('/proxy', bytes);
  const asked = [];
  rig.server.on('request', ({ url }) => url.startsWith('/proxy') && asked.push(url));
  const direct = await open(t, options({ story: far }));
  await direct.locator('.notice', { hasText: origin }).waitFor();
  await assertPlays(await open(t, options({ story: 'cellar.ulx', proxy_url: '/proxy' })));
  assert.deepEqual(asked, []);
  await assertPlays(await open(t, options({ story: far, proxy_url: '/proxy' })));
  assert.deepEqual(asked, [`/proxy?${new URLSearchParams({ url: far })}`]);
});

test('another system’s story goes to the fallback, and with none the reader is told', async (t) => {
  const query = '?story=game.t3';
  await (await open(t, options({}), { query })).getByText('TADS 3').waitFor();
  rig.site.set('/other/index.html', '<title>Other</title>');
  const page = await open(t, options({ fallback_url: '/other/?a=1' }), { query });
  await page.waitForURL(`/other/?${new URLSearchParams({ a: 1, story: `${rig.origin}/game.t3` })}`);
});

test('the theme comes from the options or the cookie', async (t) => {
  const context = { colorScheme: 'light' };
  for (const head of [
    options({ story: 'cellar.ulx', theme: 'dark' }),
    options({ story: 'cellar.ulx' }) + script('document.cookie = "parchment_theme=dark"'),
  ]) {
    const page = await open(t, head, { context });
    await settled(page);
    assert.equal(await page.locator('html').first().getAttribute('data-theme'), 'dark');
    await page.locator('.frame.is-dark').waitFor();
  }
});

test('Parchment’s front page comes back after a failure and takes a file, and `auto_launch: 0` waits to be told', async (t) => {
  const body =
    '<div id="gameport"><div id="about"><input id="file-upload" type="file"></div><div id="windowport"></div></div>';
  const front = await open(t, options({}), { body, query: '?story=absent.z5' });
  await front.locator('#about').getByText('404').waitFor();
  await front.locator('#file-upload').setInputFiles(CELLAR);
  await assertPlays(front);
  const waiting = await open(t, options({ story: 'cellar.ulx', auto_launch: 0 }));
  await waiting.locator('.around .frame').waitFor();
  assert.equal(await waiting.locator('.session').count(), 0);
  await waiting.evaluate('parchment.launch()');
  await assertPlays(waiting);
});

test('a download that fails is told in the reader’s language, however late that comes', async (t) => {
  rig.site.set('/blank.html', '').set('/missing.html', pageWith(options({ story: 'missing.z5' })));
  const page = await rig.open(t, '/blank.html', { locale: 'fr-FR' });
  await page.route('**/parts/fr-*', (route) => setTimeout(() => route.continue(), 1000));
  await page.goto('/missing.html');
  assert.match(await page.locator('.notice').getByText('missing.z5').innerText(), /^Impossible/);
});

// A configurable picture on a site, and in the editor.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { assertAccessible } from '../support/axe.js';
import { button, downloadWith, drop, expectPixel, useBrowser } from '../support/browser.js';
import { field, textOf, write } from '../support/editor.js';
import { VAN, fixture, scratch } from '../support/files.js';
import { png } from '../support/pictures.js';

const rig = await useBrowser();
const LAMP = fixture('../formats/picture-1');
const [TEAL, GOLD, GREEN] = [
  [0, 128, 128, 255],
  [255, 215, 0, 255],
  [0, 255, 0, 255],
];
/** Where the van's body and roof are white, and the middle of a wheel. */
const [BODY, ROOF, HUB] = [
  [420, 330],
  [420, 138],
  [240, 400],
];
const SPORT_HUB = [0xc8, 0x37, 0x2d, 255];

async function embed(t, attributes, prepare = () => {}) {
  const log = `<script>heard = []; for (const type of ['change', 'draw', 'error'])
    document.querySelector('triptych-player').addEventListener(type, (it) => heard.push([type, it.detail]))</script>`;
  rig.site.set(
    '/site.html',
    `<body style="--brand: gold"><triptych-player ${attributes}></triptych-player>${log}<script src="loader.js"></script>`,
  );
  const page = await rig.open(t, 'about:blank');
  await prepare(page);
  await page.goto('/site.html');
  const heard = (type) =>
    page.evaluate(
      (wanted) => window.heard.filter((it) => it[0] === wanted).map((it) => it[1]),
      type,
    );
  return { page, heard, player: page.locator('triptych-player') };
}

test('the examples page has a configurator, in under 25 lines', async (t) => {
  const page = await rig.open(t, '/examples/index.html');
  const section = page.locator('#configurator');
  await section.scrollIntoViewIfNeeded();
  for (const name of ['Sport', 'Gold']) await section.getByRole('radio', { name }).check();
  await section.getByText('A van in #ffd700, on sport wheels.').waitFor();
  await section.getByRole('img', { name: 'The Van: Wheels Sport, Surfboard' }).waitFor();
  assert.ok(`${rig.site.get('/examples/van/van.json')}`.split('\n').length < 25);
  assert.equal(await section.locator('textarea, button').count(), 0);
});

test('the properties, the events and toBlob follow the visitor and the page', async (t) => {
  const { page, player, heard } = await embed(
    t,
    'src="examples/van/van.json" controls="options" colors="roof=rgb(0 255 0)"',
  );
  await expectPixel(page, ...BODY, TEAL);
  await expectPixel(page, ...ROOF, GREEN);
  await page.getByRole('radio', { name: 'Sport' }).check();
  await page.getByRole('switch', { name: 'Surfboard' }).click();
  await expectPixel(page, ...HUB, SPORT_HUB);
  const chosen = {
    options: { wheels: 'sport', rack: false },
    colors: { body: '#008080', roof: '#00ff00' },
  };
  assert.deepEqual(await player.evaluate(({ options, colors }) => ({ options, colors })), chosen);
  assert.deepEqual((await heard('change')).slice(1), [chosen]);
  assert.ok((await heard('draw')).length >= 2);

  const bytes = await player.evaluate(async (it) => {
    Object.assign(it, { options: {}, colors: { body: 'var(--brand)' } });
    return [...new Uint8Array(await (await it.toBlob()).arrayBuffer())];
  });
  const { data, width } = PNG.sync.read(Buffer.from(bytes));
  const pixel = ([x, y]) => [...data.subarray(4 * (y * width + x)).subarray(0, 4)];
  assert.deepEqual([BODY, ROOF].map(pixel), [GOLD, [255, 0xf8, 0xe7, 255]]);
  for (const name of ['Steel', 'Gold'])
    assert.ok(await page.getByRole('radio', { name, exact: true }).isChecked());
  assert.deepEqual([(await heard('change')).length, await heard('error')], [2, []]);
});

test('only the layers that show are fetched before the first drawing, and the rest after it', async (t) => {
  const [early, all] = [[], []];
  const { page } = await embed(
    t,
    'src="examples/van/van.json" statuses="wheels=sport rack=false"',
    (it) =>
      it.route('**/*.png', async (route) => {
        const name = route.request().url().replace(/.*\//, '');
        if (await it.evaluate('heard.length === 0')) early.push(name);
        await route.continue();
        all.push(name);
      }),
  );
  await expectPixel(page, ...HUB, SPORT_HUB);
  while (all.length < 7) await page.waitForTimeout(20);
  assert.deepEqual(early.sort(), ['body.png', 'roof.png', 'trim.png', 'wheels_sport.png']);
  assert.equal(new Set(all).size, 7);
});

test('an author’s mistake goes to the console and the error event, and not to visitors', async (t) => {
  rig.site.set('/bad.json', '{ "version": 2, "layers": [{ "image": "a.png", "tint": "x" }] }');
  rig.site.set('/lacking.json', '{ "version": 2, "layers": [{ "image": "gone.png" }] }');
  for (const [attributes, says] of [
    ['src="bad.json"', /“x” is not among the colors/],
    ['src="lacking.json"', /“gone.png” could not be fetched/],
    ['src="absent.json"', /404/],
    ['src="examples/van/van.json" statuses="wheels=gold"', /may be steel, sport, whitewall/],
    ['src="examples/van/van.json" color="gld"', /“gld” is not a colour/],
  ]) {
    const logged = [];
    const { page, heard } = await embed(t, `${attributes} controls="options"`, (it) =>
      it.on('console', (line) => logged.push(line.text())),
    );
    await page.waitForFunction(() => window.heard.some(([type]) => type === 'error'));
    for (const message of [(await heard('error'))[0].message, logged.join()])
      assert.match(message, says);
    assert.equal(await page.getByText(says).count(), 0);
  }
});

test('a picture is made in the editor, which loses nothing', async (t) => {
  const page = await rig.open(t, '/write.html#new=picture', {
    viewport: { width: 1280, height: 900 },
  });
  await page.getByRole('radio', { name: 'Gold' }).check();
  await page.getByRole('radio', { name: 'Sport' }).check();
  await assertAccessible(page);
  const star = join(scratch(t), 'star.png');
  writeFileSync(star, png(1, 1, GREEN));
  await page.locator('.tools > input').setInputFiles(star);
  await expectPixel(page, 0, 0, GREEN);
  await expectPixel(page, ...BODY, GOLD);

  const text = await textOf(page);
  await write(page, text.replace('"tint": "roof"', '"tint": "rooof"'));
  await page.getByRole('button', { name: /Line 12.*“rooof” is not among the colors/ }).waitFor();
  await page.getByText('The picture is from before this mistake.').waitFor();
  assert.ok(await button(page, 'Download PNG').isDisabled());
  await button(page, 'Publish').click();
  await page.getByRole('dialog').getByText('The text has a mistake.').waitFor();
  await page.keyboard.press('Escape');
  await write(page, text.replace('The Van', 'Mine'));
  await page.getByRole('heading', { name: 'Mine' }).waitFor();
  await button(page, 'Script').click();
  await page.getByText('TINT_BITMAP layer "roof"').waitFor();

  rig.site.set('/van.html', readFileSync(await downloadWith(page, 'Publish')));
  const published = await rig.open(t, '/van.html');
  for (const [place, color] of [
    [[0, 0], GREEN],
    [BODY, GOLD],
    [HUB, SPORT_HUB],
  ])
    await expectPixel(published, ...place, color);

  await page.reload();
  await expectPixel(page, 0, 0, GREEN);
  await expectPixel(page, ...BODY, GOLD);
  await expectPixel(page, ...HUB, SPORT_HUB);
  const zip = unzipSync(readFileSync(await downloadWith(page, 'Download')));
  assert.deepEqual(Object.keys(zip).sort(), [...readdirSync(VAN), 'star.png'].sort());
});

test('images that are dropped alone open in the editor, as layers', async (t) => {
  const page = await rig.open(t);
  await drop(
    page,
    ...readdirSync(VAN)
      .filter((it) => it.endsWith('.png'))
      .map((it) => join(VAN, it)),
  );
  await field(page).getByText('wheels_{wheels}.png').waitFor();
  await page.getByRole('radio', { name: 'Steel' }).check();
  await page.getByRole('radio', { name: 'Sport' }).check();
  await expectPixel(page, ...HUB, SPORT_HUB);
});

test('a folder of layers is a new picture, on the landing page or on the sample', async (t) => {
  const folder = scratch(t);
  for (const name of ['.DS_Store', 'Thumbs.db', 'README'])
    writeFileSync(join(folder, name), 'Hello');
  for (const name of ['body', 'handle'])
    writeFileSync(join(folder, `mug_${name}.png`), png(1, 1, GREEN));
  for (const address of ['/', '/write.html#new=picture']) {
    const page = await rig.open(t, address);
    if (address !== '/') await expectPixel(page, ...BODY, TEAL);
    await drop(page, folder);
    await page.getByRole('switch', { name: 'Handle' }).waitFor();
    assert.deepEqual(
      await page
        .locator('.files span')
        .allInnerTexts()
        .then((it) => it.sort()),
      ['mug_body.png', 'mug_handle.png'],
    );
  }
});

test('what a picture refuses reads back as the default that it shows', async (t) => {
  const { page, player } = await embed(
    t,
    'src="examples/van/van.json" statuses="wheels=sport" colors="roof=lime"',
  );
  await expectPixel(page, ...ROOF, GREEN);
  const read = await player.evaluate((it) => {
    Object.assign(it, {
      options: { wheels: 'gold', rack: 'no' },
      colors: { body: 'Gold', roof: 'lme', door: 'red' },
    });
    return { options: it.options, colors: it.colors };
  });
  assert.deepEqual(read, {
    options: { wheels: 'steel', rack: true },
    colors: { body: '#ffd700', roof: '#fff8e7' },
  });
  await expectPixel(page, ...ROOF, [255, 0xf8, 0xe7, 255]);
  await page.waitForFunction(() => window.heard.at(-1)[0] === 'draw');
  await player.getByRole('img', { name: 'Wheels Steel, Surfboard' }).waitFor();
});

test('a form sends the choices that show, and its reset takes them back', async (t) => {
  const player =
    '<triptych-player name="van" src="examples/van/van.json" controls="options" statuses="rack=false">';
  rig.site.set(
    '/shop.html',
    `<form>${player}</triptych-player><button>Order</button><input type="reset"></form><script src="loader.js"></script>`,
  );
  const page = await rig.open(t, 'about:blank');
  await page.route('**/wheels_whitewall.png', (it) => it.abort());
  await page.goto('/shop.html');
  const radio = (name) => page.getByRole('radio', { name, exact: true });
  await radio('Gold').check();
  await page.getByRole('switch').check();
  await button(page, 'Reset').click();
  await expectPixel(page, ...BODY, TEAL);
  await radio('Sport').check();
  await expectPixel(page, ...HUB, SPORT_HUB);
  await radio('Whitewall').click();
  await page.getByText('An image for that choice could not be fetched.').waitFor();
  await radio('Sport').and(page.locator(':checked')).waitFor();
  await button(page, 'Order').click();
  await page.waitForURL(/\?/);
  assert.deepEqual(Object.fromEntries(new URL(page.url()).searchParams), {
    'van[options][wheels]': 'sport',
    'van[options][rack]': 'false',
    'van[colors][body]': '#008080',
    'van[colors][roof]': '#fff8e7',
  });
});

test('a script that arrives with a mistake is mended in the editor, beside its descriptor', async (t) => {
  const path = join(scratch(t), 'lamp.bvm');
  const text = readFileSync(join(LAMP, 'lamp.bvm'), 'utf8');
  writeFileSync(path, text.replace('STATUS', 'STATSU'));
  const page = await rig.open(t);
  await drop(page, path, ...['lamp.json', 'red.png', 'blue.png'].map((it) => join(LAMP, it)));
  await page.getByRole('alert').getByText('perhaps STATUS is meant').waitFor();
  assert.ok(await button(page, 'Download PNG').isDisabled());
  await button(page, 'Edit').click();
  await page.locator('.cm-lintRange-error').getByText('STATSU').waitFor();
  await write(page, text.replace('"base"', '"bass"'));
  await page.getByRole('button', { name: /there is no image “bass”/ }).waitFor();
  await button(page, 'Edit lamp.json').click();
  await field(page).getByText('"images"').waitFor();
  await expectPixel(page, 1, 1, GREEN);
});

test('on the page, a dropped image keeps the switches and the colour, and another picture does not', async (t) => {
  const page = await rig.open(t);
  await drop(page, VAN);
  await page.getByRole('radio', { name: 'Gold' }).check();
  const rack = join(scratch(t), 'rack.png');
  writeFileSync(rack, png(1, 1, GREEN));
  await drop(page, rack);
  await expectPixel(page, 0, 0, GREEN);
  await expectPixel(page, ...BODY, GOLD);
  await drop(page, LAMP);
  await page.getByRole('switch', { name: 'lit' }).waitFor();
  assert.equal(await page.locator('.alert').innerText(), '');
});

// Pictures, on the page and embedded.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { downloadWith, drop, useBrowser } from '../support/browser.js';
import { CAR, fixture, scratch } from '../support/files.js';
import { script } from '../support/pictures.js';

const rig = await useBrowser();
const LAMP = fixture('../formats/picture-1');
const [GREEN, CLEAR] = [
  [0, 255, 0, 255],
  [0, 0, 0, 0],
];
for (const name of readdirSync(LAMP)) rig.site.set(`/art/${name}`, readFileSync(join(LAMP, name)));

/** Waits until the canvas has this pixel, to within `leeway` levels. */
async function expectPixel(page, x, y, expected, leeway = 0) {
  const canvas = await page.locator('canvas').elementHandle();
  await page.waitForFunction(
    (it) =>
      it.canvas
        .getContext('2d')
        .getImageData(it.x, it.y, 1, 1)
        .data.every((value, at) => Math.abs(value - it.expected[at]) <= it.leeway),
    { canvas, x, y, expected, leeway },
  );
}

async function openLamp(t, options) {
  const page = await rig.open(t, undefined, options);
  await drop(page, LAMP);
  await expectPixel(page, 1, 1, GREEN);
  return page;
}

test('the sample car follows its switches and the picker, and downloads as it looks', async (t) => {
  const page = await rig.open(t);
  await page.getByRole('button', { name: 'The Car' }).click();
  await expectPixel(page, 500, 350, [0x1e, 0x88, 0xa8, 255]);
  // While the picker is dragged there are only `input` events.
  await page.locator('[type=color]').evaluate((picker) => {
    picker.value = '#c08000';
    picker.dispatchEvent(new Event('input'));
  });
  await expectPixel(page, 500, 350, [0xc0, 0x80, 0, 255]);
  await page.getByRole('switch', { name: 'rear_door' }).click();
  const seat = [0xd9, 0xb3, 0x82, 255];
  await expectPixel(page, 445, 330, seat);
  assert.equal(
    await page.getByRole('img', { name: 'The Car: rear_door, front_door, lights' }).count(),
    1,
  );

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download PNG' }).click();
  const { width, height, data } = PNG.sync.read(readFileSync(await (await download).path()));
  assert.deepEqual(
    [width, height, ...data.subarray(4 * (330 * width + 445)).subarray(0, 4)],
    [1280, 560, ...seat],
  );
});

test('a small picture is enlarged by whole screen pixels', async (t) => {
  const page = await openLamp(t, { deviceScaleFactor: 1.5 });
  const canvas = page.locator('canvas');
  const scale = ((await canvas.boundingBox()).width * 1.5) / 2;
  assert.ok(scale > 100 && Math.abs(scale - Math.round(scale)) < 0.02, `${scale}`);
  assert.equal(await canvas.evaluate((it) => getComputedStyle(it).imageRendering), 'pixelated');
});

test('the script reruns as it is typed; a problem points at its line, and the picture stays', async (t) => {
  const page = await openLamp(t);
  const editor = page.getByRole('textbox', { name: 'Script' });
  const original = await editor.inputValue();
  const selection = () =>
    editor.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd));
  for (const [text, message, selected] of [
    [original.replace('STATUS lit', 'STATUS lit up'), 'Line 5, column 12: expected the end', 'up'],
    [script('DUP; a: JMP a'), 'Line 2: the script is still running', 'a: JMP a'],
    [script('a: CALL a 0'), 'Line 1: the stack is past', 'a: CALL a 0'],
    [
      script(
        'DEFINE_BITMAP a 4000 4000; STORE "base"; FETCH_BITMAP_INTO a; b: BLEND_BITMAP a INTO a; JMP b',
      ),
      'Line 4: the script is past',
      'b: BLEND_BITMAP a INTO a',
    ],
    [
      original.replace('"base"', '"bass"'),
      'Line 4: there is no image “bass”',
      'FETCH_BITMAP_INTO out',
    ],
  ]) {
    await editor.fill(text);
    await page.getByRole('button', { name: message }).click();
    assert.equal(await selection(), selected);
    await expectPixel(page, 1, 1, GREEN);
  }
  await editor.fill(original.replace('STATUS lit', 'STATUS glowing'));
  await expectPixel(page, 1, 1, CLEAR);
  assert.equal(await page.locator('.problems li').count(), 0);
  await page.getByRole('switch', { name: 'glowing' }).click();
  await expectPixel(page, 1, 1, GREEN);
});

test('JPEG and WebP are decoded by the browser, once each', async (t) => {
  const page = await rig.open(t);
  const folder = scratch(t);
  for (const [type, color] of [
    ['jpeg', '#c80000'],
    ['webp', '#0000c8'],
  ]) {
    const address = await page.evaluate(
      (it) => {
        const canvas = document.createElement('canvas');
        Object.assign(canvas.getContext('2d'), { fillStyle: it.color }).fillRect(0, 0, 300, 150);
        return canvas.toDataURL(`image/${it.type}`);
      },
      { type, color },
    );
    writeFileSync(join(folder, `${type}.${type}`), Buffer.from(address.split(',')[1], 'base64'));
  }
  writeFileSync(
    join(folder, 'a.bvm'),
    script(
      'DEFINE_BITMAP a 9 9; STATUS s; SELECT "webp" "jpeg"; FETCH_BITMAP_INTO a; RETURN_BITMAP a',
    ),
  );
  await page.evaluate(() => {
    const decode = createImageBitmap;
    window.decodes = 0;
    window.createImageBitmap = (blob) => (window.decodes++, decode(blob));
  });
  await drop(page, ...readdirSync(folder).map((name) => join(folder, name)));
  for (const expected of [
    [200, 0, 0, 255],
    [0, 0, 200, 255],
    [200, 0, 0, 255],
    [0, 0, 200, 255],
  ]) {
    await expectPixel(page, 4, 4, expected, 3);
    await page.getByRole('switch').click();
  }
  assert.equal(await page.evaluate('decodes'), 2);
});

test('embedded, it is only the picture, and follows attributes and properties', async (t) => {
  rig.site.set(
    '/host.html',
    `<!doctype html><triptych-player src="art/lamp.json" color="#102030"></triptych-player><script src="triptych.js"></script>`,
  );
  const page = await rig.open(t, '/host.html');
  const player = page.locator('triptych-player');
  await expectPixel(page, 1, 1, [0x10, 0x20, 0x30, 255]);
  assert.equal((await player.boundingBox()).height, 2);
  assert.equal(await player.locator('button, input, textarea').count(), 0);
  await page.getByRole('img', { name: 'Lamp: lit' }).waitFor();

  for (const [change, expected] of [
    [(it) => it.setAttribute('statuses', 'other lit=false'), CLEAR],
    [(it) => it.removeAttribute('statuses'), [0x10, 0x20, 0x30, 255]],
    [(it) => (it.color = null), GREEN],
    [(it) => (it.statuses = { lit: false }), CLEAR],
    [
      (it) => Object.assign(it, { statuses: { lit: true }, color: '#ffffff' }).id,
      [255, 255, 255, 255],
    ],
  ]) {
    await player.evaluate(change);
    await expectPixel(page, 1, 1, expected);
  }
  await player.evaluate((it) => it.setAttribute('alt', 'The porch light'));
  await page.getByRole('img', { name: 'The porch light' }).waitFor();
  await player.evaluate((it) => (it.color = 'red'));
  await page.getByRole('alert').getByText('#rrggbb').waitFor();
});

test('a script that arrives with a mistake opens in the editor, to be mended', async (t) => {
  const path = join(scratch(t), 'a.bvm');
  const text = script(
    'DEFINE_BITMAP a 1 1; STATUS on; SELECT "red" ""; FETCH_BITMAP_INTO a; RETURN_BITMAP a',
  );
  writeFileSync(path, text.replace('STATUS', 'STATSU'));
  const page = await rig.open(t);
  await drop(page, path, join(LAMP, 'red.png'));
  await page.getByRole('button', { name: 'perhaps STATUS is meant' }).waitFor();
  await page.locator('triptych-player').evaluate((it) => (it.statuses = { on: true }));
  await page.getByRole('textbox', { name: 'Script' }).fill(text);
  await expectPixel(page, 0, 0, [255, 0, 0, 255]);
});

test('an embedded picture fits the height that it is given', async (t) => {
  for (const name of readdirSync(CAR)) rig.site.set(`/${name}`, readFileSync(join(CAR, name)));
  rig.site.set(
    '/fit.html',
    '<!doctype html><script src="triptych.js"></script><triptych-player src="car.json" style="height: 200px">',
  );
  const page = await rig.open(t, '/fit.html');
  await expectPixel(page, 500, 350, [0x1e, 0x88, 0xa8, 255]);
  assert.equal((await page.locator('canvas').boundingBox()).height, 200);
});

test('a new image joins the picture, and the script keeps its edits, also when published', async (t) => {
  const page = await rig.open(t);
  const folder = scratch(t);
  const zip = join(folder, 'lamp.zip');
  const inside = (name) => [`lamp/${name}`, readFileSync(join(LAMP, name))];
  writeFileSync(zip, zipSync(Object.fromEntries(['lamp.bvm', 'blue.png'].map(inside))));
  await drop(page, zip);
  const edited = 'DEFINE_BITMAP a 2 2\nSTORE "star"\nFETCH_BITMAP_INTO a\nRETURN_BITMAP a';
  await page.getByRole('textbox', { name: 'Script' }).fill(edited);
  const star = Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from(GREEN) });
  writeFileSync(join(folder, 'star.png'), PNG.sync.write(star));
  await drop(page, join(folder, 'star.png'));
  await expectPixel(page, 0, 0, GREEN);

  await page.getByRole('textbox', { name: 'Script' }).fill(`${edited}\n# Again`);
  rig.site.set('/published.html', readFileSync(await downloadWith(page, 'Publish')));
  const published = await rig.open(t, '/published.html');
  await expectPixel(published, 0, 0, GREEN);
  assert.match(await published.getByRole('textbox', { name: 'Script' }).inputValue(), /Again$/);
});

test('leaving an edited script is asked about', async (t) => {
  const page = await openLamp(t);
  const isAsked = () =>
    page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  assert.equal(await isAsked(), false);
  await page.getByRole('textbox', { name: 'Script' }).press('#');
  assert.equal(await isAsked(), true);
});

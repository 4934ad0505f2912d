// Pictures, on the page and embedded.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { button, drop, expectPixel, useBrowser } from '../support/browser.js';
import { CAR, fixture, scratch } from '../support/files.js';
import { script } from '../support/pictures.js';
import { cli } from '../support/play.js';

const rig = await useBrowser();
const LAMP = fixture('../formats/picture-1');
const [GREEN, CLEAR] = [
  [0, 255, 0, 255],
  [0, 0, 0, 0],
];
for (const name of readdirSync(LAMP)) rig.site.set(`/art/${name}`, readFileSync(join(LAMP, name)));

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

async function embedEditor(t, src) {
  rig.site.set(
    '/editor.html',
    `<script src="triptych.js" data-story="${src}" data-controls="editor"></script>`,
  );
  return rig.open(t, '/editor.html');
}

test('an embedded script reruns as it is typed; a problem points at its line, and the old picture is marked', async (t) => {
  const page = await embedEditor(t, 'art/lamp.json');
  await expectPixel(page, 1, 1, GREEN);
  const download = page.waitForEvent('download');
  await button(page, 'Download script').click();
  assert.equal((await download).suggestedFilename(), 'lamp.bvm');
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
    const marks = [
      await page.locator('.stale').isVisible(),
      await button(page, 'Download PNG').isDisabled(),
    ];
    assert.deepEqual(marks, Array(2).fill(!message.includes('no image')));
    await expectPixel(page, 1, 1, GREEN);
  }
  await editor.fill(original.replace('STATUS lit', 'STATUS glowing'));
  await expectPixel(page, 1, 1, CLEAR);
  assert.equal(await page.locator('.problems li').count(), 0);
  await page.getByRole('switch', { name: 'glowing' }).click();
  await expectPixel(page, 1, 1, GREEN);
});

test('JPEG and WebP are decoded by the browser, once each, and by render', async (t) => {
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

  for (const [status, channel] of [
    ['s=false', 0],
    ['s', 2],
  ]) {
    const out = join(scratch(t), 'out.png');
    assert.equal(cli(['render', folder, '-o', out, '--status', status]).stderr, '');
    assert.ok(Math.abs(PNG.sync.read(readFileSync(out)).data[channel] - 200) <= 3);
  }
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
  await expectPixel(page, 1, 1, [255, 0, 0, 255]);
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

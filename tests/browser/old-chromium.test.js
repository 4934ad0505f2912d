// Chromium 112 refuses to compile or instantiate a module of more than 4 KB synchronously on the
// main thread. These tests give today's Chromium the same limit.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, drop, expectPixel, settled, storyText, useBrowser } from '../support/browser.js';
import { PRIMES } from '../support/compiling.js';
import { write } from '../support/editor.js';
import { CAR, LIGHTHOUSE, SAMPLE, fixture } from '../support/files.js';
import { enter, untilPrinted } from '../support/keys.js';

const rig = await useBrowser();
rig.site.set('/blank.html', '');

/** Runs in the page. The asynchronous functions go on working for modules of any size. */
function limitSynchronousWasm() {
  const LIMIT = 4096;
  const { Module, Instance, compile } = WebAssembly;
  const small = new WeakSet();
  const measured = (module, bytes) => {
    if (bytes.byteLength <= LIMIT) small.add(module);
    return module;
  };
  const refuse = (name) => {
    throw new RangeError(
      `WebAssembly.${name} is disallowed on the main thread, if the buffer size is larger than 4KB.`,
    );
  };
  WebAssembly.compile = async (bytes) => measured(await compile(bytes), bytes);
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) =>
      bytes.byteLength > LIMIT ? refuse('Compile') : measured(new Module(bytes), bytes),
  });
  WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, [module, imports]) =>
      small.has(module) ? new Instance(module, imports) : refuse('Instance'),
  });
}

async function open(t, address = '/index.html') {
  const page = await rig.open(t, '/blank.html');
  await page.context().addInitScript(limitSynchronousWasm);
  await page.goto(address);
  return page;
}

/** Waits for `wanted`, and fails at once if the page reports the refusal instead. */
async function assertAppears(page, wanted) {
  const refusal = page.getByText('disallowed on the main thread');
  await wanted.or(refusal).first().waitFor();
  assert.deepEqual(await refusal.allTextContents(), []);
}

async function play(t, path) {
  const page = await open(t);
  await drop(page, path);
  await assertAppears(page, page.locator('.session[aria-busy=false]'));
  return page;
}

for (const [machine, name] of [
  ['Z-machine', 'story.z5'],
  ['Glulx', 'story.ulx'],
]) {
  test(`a ${machine} story plays`, async (t) => {
    const page = await play(t, fixture(`cellar/${name}`));
    await enter(page, 'north');
    assert.match(await storyText(page), /Pots hang from the beams/);
  });
}

test('a Glulx story that is busy enough to be compiled plays', async (t) => {
  const page = await play(t, fixture('primes/story.ulx'));
  for (const reply of PRIMES) {
    await enter(page, 'count');
    await untilPrinted(page, reply);
  }
});

test('an adventure plays', async (t) => {
  const page = await play(t, join(LIGHTHOUSE, 'en.adv'));
  await page.locator('.next input').click();
  await page.keyboard.type('Ada\n');
  await button(page, 'Ok').click();
  await button(page, 'North').waitFor();
});

test('a picture is drawn', async (t) => {
  const page = await open(t);
  await drop(page, CAR);
  await assertAppears(page, page.locator('canvas[width]'));
  await expectPixel(page, 500, 350, [0x1e, 0x88, 0xa8, 255]);
});

test('the editor plays what is written in it', async (t) => {
  const page = await open(t, '/write.html');
  await assertAppears(page, page.locator('.session[aria-busy=false]'));
  await write(page, 'adventure: Shed\nlanguage: en\nroom shed: The Shed\n> Rakes everywhere.');
  await page.locator('triptych-player').getByText('Rakes everywhere.').first().waitFor();
  await settled(page);
});

test('several games are added to the library', async (t) => {
  const page = await open(t);
  await drop(page, SAMPLE, fixture('manor/story.z3'), fixture('cellar/story.ulx'));
  await assertAppears(page, button(page, 'Done'));
  assert.match(await page.getByRole('dialog').innerText(), /Games added: 3\./);
});

// A crash inside the WebAssembly costs one player no more than the move that it was making.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { button, settled, storyText, type, useBrowser } from '../support/browser.js';
import { LIGHTHOUSE, SAMPLE } from '../support/files.js';

const rig = await useBrowser({ args: ['--js-flags=--wasm-max-mem-pages=1024'] });
rig.site.set('/sample.z5', readFileSync(SAMPLE));
rig.site.set('/en.adv', readFileSync(`${LIGHTHOUSE}/en.adv`));
rig.site.set('/huge.bvm', 'DEFINE_BITMAP a 8192 8192\nRETURN_BITMAP a');

async function beside(t, src) {
  rig.site.set(
    '/host.html',
    `<!doctype html><script src="triptych.js"></script>
     <triptych-player src="sample.z5" storage="other" height="300"></triptych-player>
     <triptych-player height="400"></triptych-player>`,
  );
  const page = await rig.open(t, '/host.html');
  const [other, player] = await page.locator('triptych-player').all();
  await settled(other);
  await type(other, 'west');
  await player.evaluate((it, address) => {
    window.codes = [];
    it.addEventListener('error', ({ detail }) => window.codes.push(detail.code));
    return it.load(address);
  }, src);
  return { page, player, other };
}

/** The crate reads the clock as it notes a move, so this traps halfway through a step. */
const sendAndTrap = (player, text) =>
  player.evaluate((it, move) => {
    const { now } = Date;
    Date.now = () => {
      Date.now = now;
      throw new WebAssembly.RuntimeError('unreachable');
    };
    return it.send(move).catch(({ code }) => code);
  }, text);

async function checkOutcome({ page, player, other }) {
  await player.getByRole('alert').getByText('run out of memory, or into a bug').waitFor();
  assert.deepEqual(await page.evaluate(() => window.codes), ['internal']);
  await type(other, 'take pear');
  assert.match(await storyText(other), /The Orchard.*take pear/s);
}

test('a story carries on from its autosave, or starts over', async (t) => {
  const { player, ...rest } = await beside(t, 'sample.z5');
  const send = (text) => player.evaluate((it, move) => it.send(move), text);
  await send('north');
  assert.equal(await sendAndTrap(player, 'south'), 'internal');
  await checkOutcome({ player, ...rest });
  await button(player, 'Carry on').click();
  await settled(player);
  const { place, moves } = await send('look');
  assert.deepEqual([place, moves], ['The Harbour', 2]);

  await sendAndTrap(player, 'south');
  await button(player, 'Start over').click();
  await settled(player);
  assert.equal((await send('look')).moves, 1);
});

test('so does an adventure', async (t) => {
  const { player, ...rest } = await beside(t, 'en.adv');
  await player.evaluate((it) => it.send('Ada'));
  assert.equal(await sendAndTrap(player, 'Ok'), 'internal');
  await checkOutcome({ player, ...rest });
  await button(player, 'Carry on').click();
  await player.getByText('Ada').waitFor();
});

test('a picture that really runs out of memory says so', async (t) => {
  await checkOutcome(await beside(t, 'huge.bvm'));
});

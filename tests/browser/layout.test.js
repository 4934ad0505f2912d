// Small players and large text, in all three engines.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { find } from '../../tools/programs.js';
import { serveSite } from '../../tools/site.js';
import { fixture } from '../support/files.js';
import { PICTURES } from '../support/media.js';
import { driveAny, until } from '../support/webdriver.js';

/** Is put in each page. */
function helpers() {
  window.player = document.querySelector('triptych-player');
  window.all = (css) => [...window.player.shadowRoot.querySelectorAll(css)];
  window.isShown = (css) => window.all(css).some((it) => it.getClientRects().length > 0);
  /** Whether its middle is what a reader sees there, near its top and near its foot. */
  window.isSeen = (target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    const at = (part) =>
      window.player.shadowRoot.elementFromPoint(x + width / 2, y + part * height);
    return [0.25, 0.75].every((part) => target.contains(at(part)));
  };
}

for (const name of ['Chromium', 'Firefox', 'WebKit']) {
  const skip = name === 'WebKit' && !find('webkit') && 'there is no WebKitWebDriver';
  test(`layout in ${name}`, { skip }, async (t) => {
    const { site, server, origin } = await serveSite();
    t.after(() => server.close().closeAllConnections());
    const { ask, run, type } = await driveAny(t, name);
    const settle = () => until(() => run(() => window.isShown('.session[aria-busy=false]')));
    const frame = () => run(() => new Promise((it) => requestAnimationFrame(() => setTimeout(it))));
    const press = async (css) => (await run((it) => window.all(it)[0].click(), css), frame());
    const textOf = (css) =>
      run(
        (it) =>
          window
            .all(it)
            .map((one) => one.textContent)
            .join('|'),
        css,
      );
    let pages = 0;
    site.set('/story.blb', PICTURES);

    async function open(story, [width, height], size = 100) {
      const isSix = story.endsWith('z6');
      site.set(`/${story}`, readFileSync(fixture(story)));
      site.set(
        `/${++pages}.html`,
        `<!doctype html><body style="margin: 0">
        <script>localStorage.setItem('triptych-settings-1', '{"size":${size},"isNewcomer":false,"hasShortcuts":true}')</script>
        <script src="loader.js"></script>
        <triptych-player src="${story}" storage="none" ${isSix ? 'resources="story.blb"' : ''}
          style="width: ${width}px; height: ${height}px"></triptych-player>
        <script>(${helpers})()</script>`,
      );
      await ask('/url', { url: `${origin}/${pages}.html` });
      await settle();
      await run(() => window.player.focus());
      await frame();
    }

    await t.test('a narrow player keeps what is written up to column 80', async () => {
      await open('column-80/story.z5', [360, 500]);
      assert.match(await textOf('.cells'), /Time: {2}7:07pm/);
      assert.ok(await run(() => window.all('.top')[0].scrollWidth <= 360));
    });

    await t.test('a gauge in the status line is as full as it was drawn', async () => {
      await open('gauge/story.z5', [700, 500]);
      const part = await run(() => {
        const node = window
          .all('.top span')
          .findLast((it) => it.textContent.includes('[====')).firstChild;
        const width = (length) => {
          const [range, start] = [new Range(), node.data.indexOf('=')];
          range.setStart(node, start);
          range.setEnd(node, start + length);
          return range.getBoundingClientRect().width;
        };
        return width(4) / width(20);
      });
      assert.equal(part.toFixed(2), '0.20');
    });

    for (const size of [
      [700, 520],
      [780, 400],
      [360, 260],
    ]) {
      await t.test(`a tall form takes every key, and shows where (${size})`, async () => {
        await open('form/story.z5', size);
        await type('x');
        await until(async () => (await textOf('.cells')).includes('Name:'));
        await frame();
        assert.equal(await run(() => window.isShown('.more')), false);
        await type('abc');
        await until(async () => (await textOf('.cells')).includes('c'));
        assert.match(await textOf('.cells'), /Name: abc/);
        assert.ok(await run(() => window.isSeen(window.all('.cell-caret')[0].parentElement)));
      });
    }

    /** The texts of those that are seen on some page, as More is pressed. */
    async function readAll(css) {
      const seen = new Set();
      for (let count = 0; count < 100; count++) {
        const now = await run(
          (it) =>
            window
              .all(it)
              .filter(window.isSeen)
              .map((one) => one.textContent),
          css,
        );
        for (const text of now) seen.add(text);
        if (!(await run(() => window.isShown('.more')))) return seen;
        await press('.more');
      }
      assert.fail('More never went');
    }

    for (const [size, percent] of [
      [[512, 240], 100],
      [[640, 300], 200],
    ]) {
      await t.test(`paging steps over no line (${size} at ${percent}%)`, async () => {
        await open('lines/story.z5', size, percent);
        assert.equal((await readAll('.pages p')).size, 40);
      });
    }

    await t.test('More scrolls a menu that is too tall', async () => {
      await open('hints/story.z5', [360, 440]);
      await run(() => window.player.send('topics'));
      await frame();
      assert.equal((await readAll('.item')).size, 22);
    });

    await t.test('larger text enlarges fixed pitch, and cuts off no part of a menu', async () => {
      const fixedSize = () =>
        run(() => parseFloat(getComputedStyle(window.all('.fixed')[0]).fontSize));
      await open('hints/story.z5', [360, 560]);
      const usual = await fixedSize();
      await open('hints/story.z5', [360, 560], 200);
      assert.equal(((await fixedSize()) / usual).toFixed(1), '2.0');
      for (const command of ['hints', 'q', 'topics']) {
        await run((it) => window.player.send(it), command);
        const isWhole = () =>
          window.all('.top, .scroller').every((it) => it.scrollWidth <= it.clientWidth);
        assert.ok(await run(isWhole), command);
      }
    });

    await t.test(
      'version 6 on a phone has its text once, its drop capital and its keys',
      async () => {
        await open('drop-capital/story.z6', [360, 560]);
        await until(() => run(() => window.isShown('.canvas[aria-busy=false]')));
        const whitePixels = () => {
          const [canvas] = window.all('.canvas canvas');
          const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          return data.filter((blue, at) => at % 4 === 2 && blue > 60).length;
        };
        assert.equal(await run(whitePixels), 0);
        const [count, gap] = await run(() => {
          const [picture, text] = ['.figure', '.pages span'].map(
            (it) => window.all(it)[0].getClientRects()[0],
          );
          return [
            window.all('.figure').length,
            Math.hypot(text.left - picture.right, text.top - picture.top),
          ];
        });
        assert.ok(count === 1 && gap < 12, `${count} pictures, ${gap} pixels from the text`);
        assert.match(await textOf('.strip button'), /\|Y\|N\|/);
        await press('.toolbar [aria-pressed=true]');
        await until(() => run(whitePixels));
      },
    );

    await t.test('the notice that a story is slow moves nothing', async () => {
      await open('screen/story.z5', [700, 500]);
      const height = () => run(() => window.all('.story')[0].clientHeight);
      const before = await height();
      await type('loop\n');
      await until(async () => (await textOf('.session .notice')).includes('long time'));
      assert.equal(await height(), before);
    });
  });
}

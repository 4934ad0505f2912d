import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { find } from '../../tools/programs.js';
import { serveSite } from '../../tools/site.js';
import { PRIMES, servePrimes } from '../support/compiling.js';
import { SAMPLE_WALKTHROUGH, SAMPLE_WIN, fixture } from '../support/files.js';
import { serveStylesheet } from '../support/stylesheet.js';
import { DRIVERS, drive, until } from '../support/webdriver.js';

for (const [name, driver] of Object.entries(DRIVERS)) {
  const skip = name === 'WebKit' && !find('webkit') && 'there is no WebKitWebDriver';
  test(`the main flows in ${name}`, { skip }, async (t) => {
    const { site, server, origin } = await serveSite();
    t.after(() => server.close().closeAllConnections());
    site.set('/manor.z5', readFileSync(fixture('manor/story.z5')));
    const { ask, run, look, click, type } = await drive(t, driver);
    const visit = (path) => ask('/url', { url: origin + path });

    await t.test(
      'a story is played with keys and shortcuts, mapped, undone, resumed and won',
      async () => {
        await visit('/');
        await run(() => (localStorage['triptych-settings-1'] = '{"hasShortcuts":true}'));
        await visit('/');
        await click('#sample');
        await click('.strip button', 'W');
        await click('.toolbar button', 'Map');
        await look('.room.here', 'Orchard');
        await type('take pe');
        await click('.strip button', 'pear');
        await type('\neast\nnorth\n');
        await look('.room.here', 'Harbour');
        await click('.toolbar button', 'Undo');
        await look('.room.here', 'Gallery');
        await click('.toolbar button', 'History');
        await look('.turns li', 'You are here');
        await ask('/refresh', {});
        await look('.notice', 'after move 3');
        await type(`${SAMPLE_WALKTHROUGH.slice(3).join('\n')}\n`);
        await look('.pages p', SAMPLE_WIN);
      },
    );

    await t.test('a word and a menu are clicked, and a theme is chosen', async () => {
      await visit('/?story=manor.z5');
      await click('.pages span', 'Hall');
      const text = () =>
        document.querySelector('triptych-player').shadowRoot.querySelector('.command-line input')
          .value;
      assert.equal(await run(text), 'hall ');
      await type('\nmenu\n');
      await click('.item', 'Credits');
      await look('.pages p', 'You chose item 2.');
      await click('.toolbar button', 'Settings');
      await click('.popup label', 'Sepia');
      assert.equal(
        await run(() => getComputedStyle(document.body).backgroundColor),
        'rgb(243, 231, 205)',
      );
    });

    await t.test('an adventure is played', async () => {
      await visit('/');
      await look('.card');
      await click('#lighthouse');
      await click('.leaf input');
      await type('Ada\n');
      await click('.leaf .ok');
      await click('.compass button.north');
      await look('.leaf h2', 'The garden');
    });

    await t.test('the library is backed up, and a removed game is restored from that', async () => {
      await visit('/');
      await run(() => {
        window.confirm = () => true;
        const { createObjectURL } = URL;
        URL.createObjectURL = (it) => createObjectURL((window.lastDownload = it));
        HTMLAnchorElement.prototype.click = () => (window.backup = window.lastDownload);
      });
      await click('.upkeep button', 'Back up');
      await click('dialog button', 'Done');
      await click('.shelf .remove');
      await look('.upkeep', 'Games: 2.');
      await run(() => {
        const [picker, given] = [document.querySelector('#backup'), new DataTransfer()];
        given.items.add(new File([window.backup], 'backup.zip'));
        Object.assign(picker, { files: given.files }).dispatchEvent(new Event('change'));
      });
      await look('dialog', 'Games added: 1.\nGames with new moves: 1.');
    });

    await t.test('a Glulx story is compiled under the documented policy, and resumed', async () => {
      servePrimes(site);
      for (const reply of PRIMES) {
        await visit('/primes.html');
        await click('.command-line input');
        await type('count\n');
        await look('.pages p', reply);
        assert.ok((await run(() => window.modules.run)) > 0);
      }
    });

    await t.test(
      'an author’s sheet reaches the windows alone, and gives way to the reader',
      async () => {
        serveStylesheet(site);
        const colours = () => {
          const root = document.querySelector('triptych-player').shadowRoot;
          const styles = ['.frame .Style_user1', '.toolbar'].map((it) =>
            getComputedStyle(root.querySelector(it)),
          );
          return [styles[0].fontSize, ...styles.map((it) => it.color)];
        };
        for (const [settings, expected] of [
          ['{}', ['20px', 'rgb(255, 200, 0)', 'rgb(230, 230, 250)']],
          ['{"theme":"sepia","size":200}', ['30px', 'rgb(61, 45, 26)', 'rgb(61, 45, 26)']],
        ]) {
          await run((it) => (localStorage['triptych-settings-1'] = it), settings);
          await visit('/styled.html');
          await look('.frame .Style_user1', 'In user1.');
          assert.deepEqual(await run(colours), expected);
        }
        await run(() => localStorage.removeItem('triptych-settings-1'));
      },
    );

    await t.test('with the site gone, the page opens and draws a picture', async () => {
      await until(() => run(() => navigator.serviceWorker.controller !== null));
      server.close().closeAllConnections();
      await visit('/');
      await look('.card');
      await click('#car');
      await look('canvas[aria-label]:not([width="0"])');
    });
  });
}

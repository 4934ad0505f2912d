// Testers' remarks and files, and an author's new builds.

import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../tools/commands.js';
import { assertAccessible } from '../support/axe.js';
import {
  button,
  commandText,
  downloadWith,
  drop,
  fromMenu,
  openMenu,
  openStory,
  settled,
  storyText,
  useBrowser,
} from '../support/browser.js';
import { rebuiltCellar } from '../support/cellar.js';
import { fixture, scratch } from '../support/files.js';
import { cli } from '../support/play.js';

const rig = await useBrowser();
const CELLAR = fixture('cellar/story.z5');
const caseFile = (name) => join(root, 'tests/formats/cases-1', name);
/** Each of these replies is on a branch of its own in the tests below. */
const THREE = [
  ['smeling', 'smelling'],
  ['Cold and heavy', 'Warm and heavy'],
  ['lokced', 'locked'],
];

/** Types with real keys. `Undo` presses the button. */
async function play(page, ...lines) {
  for (const line of lines) {
    if (line === 'Undo') {
      const before = await storyText(page);
      await button(page, 'Undo').click();
      await page.waitForFunction(
        ([book, text]) => book.innerText !== text,
        [await page.locator('.book').elementHandle(), before],
      );
    } else {
      await page.locator('.command-line input').pressSequentially(`${line}\n`);
    }
    await settled(page);
  }
}

async function fromHistory(page, name, path) {
  await button(page, 'History').click();
  copyFileSync(await downloadWith(page, name), path);
  await button(page.locator('.history'), 'Close').click();
  return path;
}

/** The old and the new words of each change, once there are so many. */
async function changesIn(page, count) {
  await button(page, `Changes (${count})`).click();
  const words = (all) =>
    all.map((it) => [...it.querySelectorAll('del, ins')].map((word) => word.textContent));
  return (await page.locator('.changes li').evaluateAll(words)).sort();
}
const THREE_SHOWN = [
  ['Cold', 'Warm'],
  ['lokced.', 'locked.'],
  ['smeling', 'smelling'],
];

test('two testers’ files show their remarks, and the three replies that a build changes', async (t) => {
  const folder = scratch(t);
  const ann = await openStory(rig, t, CELLAR);
  await play(ann, 'x lamp', '* smeling is <b>misspelt', 'Undo', 'n', 'open box', 'x key');
  const exported = await fromHistory(ann, 'Export', join(folder, 'ann.triptych'));
  const bob = await openStory(rig, t, CELLAR);
  await play(bob, 'push die', 'take lamp', 'd', 'open door', '* which key?', 'Undo', 'Undo', 'n');
  const text = await fromHistory(bob, 'Download text', join(folder, 'bob.txt'));
  assert.match(
    readFileSync(text, 'utf8'),
    /^The Cellar Door\nRelease 1, serial number 260101\nPlayed .*20\d\d.* Minutes of play: 1\.\n/,
  );
  assert.match(
    readFileSync(text, 'utf8'),
    /> open door\nIt is lokced\.\n\n> \* which key\?\n\n\[<< Moves undone: 1\]/,
  );

  const author = await openStory(rig, t, CELLAR);
  await drop(author, exported, text);
  await author.getByText('Replies that changed: 0.').waitFor();
  const remarks = () =>
    author
      .locator('.changes .remark')
      .allTextContents()
      .then((it) => it.sort());
  assert.deepEqual(await remarks(), ['* smeling is <b>misspelt', '* which key?']);
  await assertAccessible(author);

  const build = rebuiltCellar(t, ...THREE);
  await drop(author, build);
  await button(author.locator('.notice'), 'Changes').click();
  assert.deepEqual(await changesIn(author, 3), THREE_SHOWN);
  const colours = ['del', 'ins'].map((tag) =>
    author
      .locator(`.changes ${tag}`)
      .first()
      .evaluate((it) => getComputedStyle(it).backgroundColor),
  );
  assert.notEqual(...(await Promise.all(colours)));
  await assertAccessible(author);
  for (const [remark, reply] of [
    ['which key', 'It is locked.'],
    ['misspelt', 'smelling of oil'],
  ]) {
    await button(author, 'Remarks (2)').click();
    await button(author.locator('.changes li', { hasText: remark }), 'Play from here').click();
    await author.locator('.book').getByText(reply).waitFor();
    await fromMenu(author, 'Tests');
    await author.locator('.changes[aria-busy=false]').waitFor();
  }

  const { stdout, status } = cli(['test', build, exported, text]);
  const printed = [...stdout.matchAll(/\[-(.*?)-\]\{\+(.*?)\+\}/g)].map((it) => it.slice(1));
  assert.deepEqual([printed.sort(), status], [THREE_SHOWN, 1]);
  assert.equal(cli(['test', CELLAR, exported, text]).status, 0);

  await changesIn(author, 3);
  await button(author, 'Accept the new replies').click();
  await author.getByText('This build gives every reply').waitFor();
  await drop(author, CELLAR);
  await author.locator('.notice').getByText('Replies that changed: 3.').waitFor();
  await button(author.locator('.notice'), 'Changes').click();
  await button(author, 'Files (2)').click();
  await button(author.locator('.changes li', { hasText: 'bob.txt' }), 'Remove').click();
  await button(author, 'Remarks (1)').waitFor();
});

test('a new build is compared on every branch, after a reload and from the library too', async (t) => {
  const page = await openStory(rig, t, CELLAR);
  await play(page, 'x lamp', 'Undo', 'take lamp', 'd', 'open door', 'Undo', 'Undo');
  await play(page, 'n', 'open box', 'x key');
  rig.site.set('/story.z5', readFileSync(rebuiltCellar(t, ...THREE)));
  await page.reload();
  await page.getByText('Moves replayed: 4. Replies that changed: 3.').waitFor();
  await button(page.locator('.notice'), 'Changes').click();
  assert.deepEqual(await changesIn(page, 3), THREE_SHOWN);

  // Only the first build has the other two branches.
  await page.goto('/index.html');
  await page
    .getByRole('button', { name: /^The Cellar Door/ })
    .first()
    .waitFor();
  await drop(page, rebuiltCellar(t, ['smeling', 'reeking'], THREE[1]));
  await button(page, 'Replay my moves on it').click();
  await button(page.locator('.notice'), 'Changes').click();
  assert.deepEqual(await changesIn(page, 1), [['smeling', 'reeking']]);
});

test('a remark costs no move, outlasts an undo and a reload, and is in the story’s transcript', async (t) => {
  for (const story of [CELLAR, fixture('cellar/story.ulx')]) {
    const page = await openStory(rig, t, story);
    const long = `* ${'a very long remark '.repeat(16)}ends here`;
    await play(page, 'script', 'restart', long, 'n');
    await page.locator('.book .remark', { hasText: 'ends here' }).waitFor();
    // The parser has taken `n` for the answer to its question, and so has seen nothing between.
    assert.doesNotMatch(await storyText(page), /Kitchen|yes or no/);
    await play(page, '\\* sent');
    assert.match(await storyText(page), />\* sent\s+\[Comment recorded/);
    const transcript = readFileSync(await downloadWith(page, 'Download the transcript'), 'utf8');
    assert.ok(
      transcript.includes(`restart? ${long}\n\nAre you sure you want to restart? n\n`),
      transcript,
    );
    await play(page, 'Undo', 'Undo', 'Undo');
    await page.reload();
    for (const name of ['History', 'Remarks']) await button(page, name).click();
    assert.equal(
      await page.locator('.history [role=group] > ol:not(.turns) .remark').textContent(),
      long,
    );
  }
});

test('a remark can be put on an earlier turn, goes with an export, and can be deleted', async (t) => {
  const page = await openStory(rig, t, CELLAR);
  await play(page, 'x lamp', 'n');
  await button(page, 'History').click();
  const turn = page.locator('.turns li', { hasText: 'dented' });
  await button(turn, 'Add a remark').click();
  await assertAccessible(page);
  await page.keyboard.type('a typo\n');
  await turn.getByText('* a typo').waitFor();
  assert.match(
    readFileSync(await downloadWith(page, 'Download text'), 'utf8'),
    /oil\.\n\n> \* a typo\n\n> n\n/,
  );
  assert.doesNotMatch(
    readFileSync(await downloadWith(page, 'Download this branch'), 'utf8'),
    /typo/,
  );
  const exported = join(scratch(t), 'mine.triptych');
  copyFileSync(await downloadWith(page, 'Export'), exported);

  const elsewhere = await rig.open(t);
  await drop(elsewhere, exported);
  await elsewhere.getByText('The playthrough has been imported.').waitFor();
  // Importing it again adds no second remark.
  await button(elsewhere, 'History').click();
  await elsewhere.locator('.history input[type=file]').setInputFiles(exported);
  await elsewhere.locator('.history:visible').waitFor({ state: 'hidden' });
  for (const name of ['History', 'Remarks']) await button(elsewhere, name).click();
  for (const name of ['Delete', 'Delete for good']) await button(elsewhere, name).click();
  await elsewhere.getByText('There are no remarks yet.').waitFor();
});

test('a remark that is being typed is kept by whatever is pressed next, but for Escape', async (t) => {
  const page = await openStory(rig, t, CELLAR);
  await play(page, 'x lamp', 'n');
  await button(page, 'History').click();
  const begin = async (text) => {
    await button(page.locator('.turns li', { hasText: 'dented' }), 'Add a remark').click();
    await page.keyboard.type(text);
  };
  await begin('never mind');
  await page.keyboard.press('Escape');
  await begin('by its button');
  await page.locator('.remark-form button').click();
  await begin('by a download');
  assert.match(readFileSync(await downloadWith(page, 'Download text'), 'utf8'), /by a download/);
  await begin('by closing');
  await button(page.locator('.history'), 'Close').click();
  for (const name of ['History', 'Remarks']) await button(page, name).click();
  const listed = page.locator('.history ol:not(.turns) .remark');
  await listed.first().waitFor();
  assert.deepEqual(await listed.allTextContents(), [
    '* by its button',
    '* by a download',
    '* by closing',
  ]);
});

test('a transcript is never typed in, whether it is dropped or pasted', async (t) => {
  const page = await openStory(rig, t, CELLAR, { permissions: ['clipboard-write'] });
  const opening = await storyText(page);
  await page.evaluate(
    (it) => navigator.clipboard.writeText(it),
    readFileSync(caseFile('frotz.txt'), 'utf8'),
  );
  await page.locator('.command-line input').press('Control+v');
  await page.getByText('none of it has been typed').waitFor();
  const broken = join(scratch(t), 'broken.regtest');
  writeFileSync(broken, '* a\n> look\nHall\n>{include} b\n');
  await drop(
    page,
    ...['frotz.txt', 'glulxe.txt', 'Skein.skein', 'tester.triptych'].map(caseFile),
    broken,
  );
  await page.getByText('“broken.regtest”, line 4: There is no test “b”.').waitFor();
  await page.getByText('Replies that changed: 0.').waitFor();
  await button(page, 'Remarks (3)').waitFor();
  await page.keyboard.press('Escape');
  assert.deepEqual([await storyText(page), await commandText(page)], [opening, '']);
});

test('a reader’s menu has one entry for authors, and a reader fetches nothing of the tests', async (t) => {
  const page = await openStory(rig, t, CELLAR);
  await openMenu(page);
  const shown = () => page.locator('.for-menu > :last-child button:visible').allTextContents();
  assert.deepEqual((await shown()).slice(-3), ['Back up this game', 'For authors', 'Start over']);
  await button(page, 'For authors').click();
  assert.deepEqual((await shown()).slice(-4, -1), ['Tests', 'Inspect', 'Publish']);

  rig.site.set('/embed.html', '<script src="loader.js" data-story="story.z5"></script>');
  const [embed, fetched] = [await rig.open(t, '/embed.html'), []];
  await settled(embed);
  await play(embed, 'x lamp', '* a typo');
  rig.site.set('/story.z5', readFileSync(rebuiltCellar(t, ...THREE)));
  embed.on('request', (it) => fetched.push(it.url()));
  await embed.reload();
  await embed.getByText('Moves replayed: 1.').waitFor();
  await play(embed, 'n');
  assert.deepEqual(
    ['story-', 'tester'].map((it) => fetched.join().includes(it)),
    [true, false],
  );
});

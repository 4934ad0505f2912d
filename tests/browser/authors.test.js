import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { execFileSync } from 'node:child_process';
import { root } from '../../tools/commands.js';
import { find } from '../../tools/programs.js';
import { assertAccessible } from '../support/axe.js';
import {
  button,
  drop,
  openStory,
  settled,
  storyText,
  type,
  useBrowser,
} from '../support/browser.js';
import {
  LIGHTHOUSE,
  SAMPLE,
  SAMPLE_WALKTHROUGH,
  SAMPLE_WIN,
  fixture,
  scratch,
} from '../support/files.js';

const rig = await useBrowser();

function save(t, name, contents) {
  const path = join(scratch(t), name);
  writeFileSync(path, contents);
  return path;
}

/** The sample, compiled again with some of its source replaced. */
function rebuild(t, ...edits) {
  const source = edits.reduce(
    (text, [old, now]) => text.replace(old, now),
    readFileSync(join(root, 'samples/third-panel.inf'), 'utf8'),
  );
  const story = join(scratch(t), 'third-panel.z5');
  execFileSync(find('inform'), ['-v5', '-w', save(t, 'source.inf', source), story]);
  return story;
}

/** The sample has no banner, so it is known only by its file's name. */
async function dropSample(page, story) {
  await drop(page, story);
  await button(page, 'Replay my moves on it').click();
}

const noticeSays = (page, text) => page.getByRole('alert').getByText(text).waitFor();

test('a new build replays the moves, and shows each reply that changed beside the old', async (t) => {
  const page = await openStory(rig, t, SAMPLE);
  await type(page, 'west', 'take pear', 'east', 'north', 'east');
  await button(page, 'Undo').click();
  const pause = 'Look();\n    @read_char 1 -> moves; moves = 0;\n    for (::) {';
  await dropSample(
    page,
    rebuild(t, ['linseed oil', '<b>turpentine'], ['Look();\n    for (::) {', pause]),
  );
  await page.getByText('Moves replayed on the new build: 5. Replies that changed: 1.').waitFor();
  const change = page.locator('.changes li');
  const parts = await Promise.all(
    ['b', 'del', 'ins'].map((it) => change.locator(it).textContent()),
  );
  assert.deepEqual(parts, ['take pear', 'linseed oil.', '<b>turpentine.']);
  await assertAccessible(page);

  await button(page, 'Close').click();
  await type(page, 'give pear to fisherman');
  assert.match(await storyText(page), /Have the bucket/);
});

test('an adventure is replayed by its labels, as far as they go', async (t) => {
  const source = readFileSync(join(LIGHTHOUSE, 'en.adv'), 'utf8');
  const page = await openStory(rig, t, join(LIGHTHOUSE, 'en.adv'));
  await page.locator('.next input').fill('Ada');
  await page.keyboard.press('Enter');
  for (const label of ['Ok', 'North']) await button(page, label).click();
  await drop(page, save(t, 'en.adv', source.replace('The wind is tossing', 'A gale is tossing')));
  await page.locator('.changes ins', { hasText: 'A gale' }).waitFor();
  await button(page, 'Play from here').click();
  assert.match(await page.locator('.prose').innerText(), /^A gale/);
  await drop(page, save(t, 'list.txt', 'Zoé\nok\nFly\nNorth'));
  await button(page, 'Play them from the beginning').click();
  await noticeSays(page, 'Commands played from the beginning: 2. It stopped before “Fly”.');
});

test('another story with the same file name is not taken for a new build', async (t) => {
  const page = await openStory(rig, t, fixture('manor/story.z5'));
  await type(page, 'south');
  await drop(page, fixture('tongues/story.z5'));
  await page.locator('.book').getByText('Une épée').waitFor();
  await type(page, 'nord');
  assert.doesNotMatch(await storyText(page), /south/);
});

const DRAFT = `adventure: Draft
language: en
room hall: The Hal
> A cold hall, with a [lamp] on a nail.
exit north: yard
on [lamp]: go hall
room yard: The yard
> Grass.
exit south: hall`;

async function playDraft(t, ...labels) {
  const page = await rig.open(t);
  await drop(page, save(t, 'draft.adv', DRAFT));
  await settled(page);
  for (const label of labels) await button(page, label).click();
  return { page, redraft: (old, now) => drop(page, save(t, 'draft.adv', DRAFT.replace(old, now))) };
}

test('during an Ok, the bag says to press that first', async (t) => {
  const page = await rig.open(t);
  const source =
    'language: en\nobject key\nroom a\n> A [mat].\non [mat]: take key, go a\n> A key!\non [Turn] key: win';
  await drop(page, save(t, 'a.adv', source));
  for (const label of ['mat', 'key']) await button(page, label).click();
  await page.getByText('Press Ok first.').waitFor();
});

test('a corrected title shows at once', async (t) => {
  const { page, redraft } = await playDraft(t, 'North', 'South');
  await redraft('The Hal', 'The Hall');
  await noticeSays(page, 'Moves replayed on the new build: 2.');
  assert.equal(await page.locator('.leaf h2').textContent(), 'The Hall');
});

test('a replay passes an Ok that a build adds, and does without one that it drops', async (t) => {
  const { page, redraft } = await playDraft(t, 'lamp', 'North');
  await redraft('go hall', 'go hall\n> It is stuck.');
  await page.getByText('Moves replayed on the new build: 2. Replies that changed: 1.').waitFor();
  await redraft('Grass', 'Mud');
  await page.locator('.changes ins', { hasText: 'Mud' }).waitFor();
});

test('moves that one draft cut short are all played on the next', async (t) => {
  const { page, redraft } = await playDraft(t, 'North', 'South', 'North');
  await redraft('exit south', 'exit down');
  await page.getByText('Moves left: 2.').waitFor();
  await redraft('Grass', 'Mud');
  await page.getByText('Moves replayed on the new build: 3.').waitFor();
});

test('an earlier draft opens from the shelf where it was left', async (t) => {
  const { page, redraft } = await playDraft(t, 'North');
  await redraft('The Hal', 'The Hall');
  await noticeSays(page, 'Moves replayed on the new build: 1.');
  await button(page, 'South').click();
  await page.getByRole('link', { name: 'Library' }).click();
  await page.locator('.about').click();
  await page.locator('.builds button').first().click();
  await noticeSays(page, 'Resumed where you left off, after move 1.');
});

test('the shelf shows the last draft, and lists the earlier ones', async (t) => {
  const { page, redraft } = await playDraft(t);
  for (const word of ['warm', 'damp']) {
    await redraft('cold', word);
    await page.getByText(`A ${word} hall`).waitFor();
  }
  await button(page, 'North').click();
  await redraft('Grass', 'Mud');
  await button(page, 'Close').click();
  await page.goto('/');
  await page.locator('.card').first().waitFor();
  assert.equal(await page.locator('.card').count(), 1);
  await page.locator('.about').click();
  await page.locator('.builds li').nth(2).waitFor();
  await page.locator('.builds button').first().click();
  await page.getByText('Grass').waitFor();
});

test('the move that a story stopped on is replayed on the next build', async (t) => {
  const page = await rig.open(t);
  await drop(page, rebuild(t, [/\[ Take (\w+).*;/, '$& @div 1 0 -> $1;']));
  await settled(page);
  await type(page, 'west', 'take pear');
  await noticeSays(page, 'zero');
  await dropSample(page, SAMPLE);
  await page.locator('.book').getByText('linseed oil').waitFor();
});

for (const [how, text] of [
  ['plain', SAMPLE_WALKTHROUGH.join('\n')],
  [
    'as Windows saves it, with prompts and remarks',
    `\ufeff# Mine\r\n\r\n> ${SAMPLE_WALKTHROUGH.join('\r\n\r\n>')}\r\n`,
  ],
]) {
  test(`a dropped list of commands plays from the beginning: ${how}`, async (t) => {
    const page = await openStory(rig, t, SAMPLE);
    await type(page, 'north');
    await drop(page, save(t, 'walkthrough.txt', text));
    await button(page, 'Play them from the beginning').click();
    await noticeSays(page, 'Commands played from the beginning');
    assert.ok((await storyText(page)).includes(SAMPLE_WIN));
    await button(page, 'Back to my own game').click();
    await page.locator('.status').getByText('The Harbour').waitFor();
    assert.match(await page.locator('.status').innerText(), /The Harbour\s+Moves: 1$/);
  });
}

test('prose is not taken for commands, and a list that meets an endless loop can be stopped', async (t) => {
  const page = await openStory(rig, t, fixture('screen/story.z5'));
  await drop(
    page,
    save(t, 'notes.txt', 'Remember to ask the fisherman about his bucket and the well.'),
  );
  await noticeSays(page, 'Files kept with this game: 1.');
  assert.equal(await page.locator('p.command').count(), 0);
  await drop(page, save(t, 'list.txt', 'size\nloop\nsize'));
  await button(page, 'Play them from the beginning').click();
  await button(page, 'Stop').click();
  await noticeSays(page, 'It stopped before “loop”.');
  await type(page, 'size');
  assert.equal(await page.locator('p.command').count(), 2);
});

test('the sample’s picture follows play and a rewind', async (t) => {
  const page = await rig.open(t);
  await page.locator('#sample').click();
  await settled(page);
  // The colours are those of samples/panel.svg.
  const shows = (x, y, colour) =>
    page.waitForFunction(
      ([left, top, wanted]) => {
        const canvas = document
          .querySelector('triptych-player')
          .shadowRoot.querySelector('.illustration canvas');
        return (
          canvas?.width &&
          `${canvas.getContext('2d').getImageData(left, top, 1, 1).data}` === `${wanted},255`
        );
      },
      [x, y, colour],
    );
  const [pear, sky] = [
    [242, 194, 48],
    [246, 217, 168],
  ];
  await shows(108, 236, pear);
  await type(page, 'west', 'take pear');
  await shows(108, 236, sky);
  await button(page, 'Undo').click();
  await shows(108, 236, pear);
  await shows(602, 182, [23, 29, 56]);
  await type(page, ...SAMPLE_WALKTHROUGH.slice(1));
  await shows(602, 182, [255, 251, 224]);
});

test('a dropped file replaces its namesake, and the others stay', async (t) => {
  const page = await rig.open(t);
  const [canvas, panel] = [page.locator('.illustration canvas'), join(root, 'samples/panel')];
  await drop(page, SAMPLE, panel);
  await settled(page);
  await type(page, 'west', 'take pear');
  await dropSample(page, rebuild(t, ['linseed oil', 'turpentine']));
  await button(page, 'Close').click();
  await canvas.waitFor();

  const script = 'STATUS "carrying:peer"\nDEFINE_BITMAP a 7 7\nRETURN_BITMAP a';
  await drop(page, save(t, 'panel.bvm', script));
  await canvas.and(page.locator('[width="7"]')).waitFor();
  await noticeSays(page, 'The picture asks about “carrying:peer”');
  assert.match(await storyText(page), /take pear.*turpentine/s);
});

test('all that is wrong with an illustration is told, in order', async (t) => {
  const page = await rig.open(t);
  const script =
    'STATUS "in:peer:x"\nSTATUS "in:apple:x"\nDEFINE_BITMAP a 7 7\nCALL shwo 0\nRETURN_BITMAP a';
  await drop(page, SAMPLE, save(t, 'a.bvm', script));
  await noticeSays(page, /in:peer:x.*in:apple:x.*shwo/);
});

test('a source that is dropped again keeps its illustration, whose mistakes stay in sight', async (t) => {
  const page = await rig.open(t);
  const source = DRAFT.replace('The Hal', "Egypt's Tomb");
  const script = `STATUS "flag:nosuch"\nSTATUS "room:Egypt’s Tomb"\nJMP_TRUE here\nDEFINE_BITMAP a 3 3
    here: DEFINE_BITMAP a 7 7\nRETURN_BITMAP a`;
  const ofWidth = (width) => page.locator(`.illustration canvas[width="${width}"]`).waitFor();
  await drop(page, save(t, 'draft.txt', source), save(t, 'a.bvm', script));
  await ofWidth(7);
  await button(page, 'North').click();
  await drop(page, save(t, 'draft.txt', source.replace('Grass', 'Mud')));
  await button(page, 'Close').click();
  await ofWidth(3);
  await noticeSays(page, 'flag:nosuch');
});

test('a descriptor among the resources brings its files', async (t) => {
  const panel = join(root, 'samples/panel');
  for (const name of readdirSync(panel))
    rig.site.set(`/p/${name}`, readFileSync(join(panel, name)));
  rig.site.set('/s.z5', readFileSync(SAMPLE));
  rig.site.set(
    '/p.html',
    '<script src="triptych.js" data-story="s.z5" data-resources="p/panel.json"></script>',
  );
  await (await rig.open(t, '/p.html')).locator('.illustration canvas[width]').waitFor();
});

test('an adventure credits its author, and takes a name in a frame that may submit no form', async (t) => {
  rig.site.set(
    '/a.adv',
    'adventure: T\nauthor: A. Writer\nroom a: Hall\n> Hello, {first name}.\nexit up: a',
  );
  rig.site.set(
    '/inner.html',
    '<script src="triptych.js"></script><triptych-player></triptych-player>',
  );
  rig.site.set(
    '/outer.html',
    '<iframe sandbox="allow-scripts allow-same-origin" src=inner.html height=600></iframe>',
  );
  const frame = (await rig.open(t, '/outer.html')).frameLocator('iframe');
  const player = frame.locator('triptych-player');
  await player.evaluate((it) => (it.src = 'a.adv'));
  await frame.getByText('A. Writer').waitFor();
  await frame.getByRole('textbox').fill('Ada');
  await button(frame, 'Ok').click();
  await frame.getByText('Hello, Ada.').waitFor();
  assert.equal(await frame.locator('.byline').textContent(), '');

  const misuse = async (it) => {
    const refused = new Promise((resolve) => it.addEventListener('error', resolve));
    await it.load(['a.adv']);
    return [(await refused).detail.code, await it.send().catch(({ code }) => code)];
  };
  assert.deepEqual(await player.evaluate(misuse), ['bad-argument', 'bad-argument']);
});

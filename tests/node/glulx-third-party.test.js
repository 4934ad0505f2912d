// The Glulx and Glk unit tests, and real games against Glulxe.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { needsStories, scratch, thirdParty } from '../support/files.js';
import { glulxe, withoutSpace } from '../support/glulxe.js';
import { cli, start, textOf } from '../support/play.js';

const at = (path) => thirdParty(`glulx/${path}`);
const filesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);

describe('unit tests', needsStories, () => {
  test('a cleared graphics window has only its background', async () => {
    const { send } = await start(at('conformance/graphwintest.gblorb'));
    for (const it of ['fill red 5,6 7x8', 'color yellow']) send(it);
    const { marks } = send('clear').updates.findLast(({ type }) => type === 'canvas');
    assert.deepEqual(
      marks.map((it) => it.paint),
      [{ fill: '#ffff00' }],
    );
  });

  test('accelerated functions do as the story’s own', async () => {
    const { send } = await start(at('conformance/accelfunctest.ulx'));
    // Only their errors are worded differently.
    const results = (speed) =>
      send(`${speed} all`).text.replace(/\[\*\* Programming error.*\*\*\]/g, '[error]');
    // The story itself expects the last case to differ.
    const [slow, fast] = ['slow', 'fast'].map((it) =>
      withoutSpace(results(it)).replace(/\(Butin.*/, ''),
    );
    assert.ok(slow.length > 1000);
    assert.equal(fast.replace('fast', 'slow').replaceAll('ACCELERATED', 'Unaccelerated'), slow);
  });
});

describe('walkthroughs print what Glulxe does', needsStories, () => {
  for (const [file, seed] of [
    ['advent.ulx', 21],
    ['alabaster.gblorb', 1],
    ['ghosterington.gblorb', 5],
    ['zork-i7.ulx', 1],
  ]) {
    test(file, (t) => {
      const read = (ending) =>
        readFileSync(at(`walkthroughs/${file.replace(/\..*/, ending)}`), 'utf8');
      const args = ['play', at(`games/${file}`), '--glulxe-seed', `${seed}`];
      const { stdout, stderr } = cli(args, read('.txt'), { cwd: scratch(t) });
      assert.equal(stderr, '');
      assert.equal(withoutSpace(stdout), withoutSpace(read('.transcript.txt')));
    });
  }

  test('Glulxe’s save restores', () => {
    const input = `restore\n${at('saves/advent.glksave')}\nlook\nscore\ninventory\n`;
    assert.match(
      cli(['play', at('games/advent.ulx')], input).stdout,
      /Alcove.*scored 89.*carrying nothing/s,
    );
  });
});

const VERBS = 'examine,take,drop,open,close,push,search,read,ask about,talk to,enter,eat'.split(
  ',',
);
const ALONE = 'n,s,e,w,u,d,in,out,look,i,z,undo,yes,no,1,score'.split(',');

/** Glulxe's display drops what a window was given just before it is cleared. */
function keptTexts({ updates }) {
  const isCleared = (it, index) =>
    updates.slice(index).some(({ type, window }) => type === 'clear' && window === it.window);
  return updates.filter((it, index) => it.type === 'text' && !isCleared(it, index));
}

const joined = (updates) => textOf(updates.flatMap((it) => it.runs));

/** Plays commands made of the words that the story has shown, and gives them with its text. */
async function improvise(path, count, hasMedia) {
  const { opening, send } = await start(path, { glulxeSeed: 1, rows: 50, textOnly: !hasMedia });
  const texts = keptTexts(opening);
  let [state, reply] = [7, opening];
  const pick = (all) => all[(state = (state * 48271) % 2147483647) % all.length];
  const commands = [];
  while (commands.length < count && ['line', 'key'].includes(reply.wait.type)) {
    const nouns = joined(texts)
      .slice(-600)
      .toLowerCase()
      .match(/\p{L}{4,}/gu) ?? ['me'];
    const isKey = reply.wait.type === 'key';
    const command = isKey
      ? pick([...'  n1'])
      : pick([0, 1])
        ? pick(ALONE)
        : `${pick(VERBS)} ${pick(nouns)}`;
    commands.push(command);
    reply = send(isKey ? { type: 'key', key: command } : command);
    texts.push(...keptTexts(reply));
  }
  return { commands, texts };
}

describe(
  'generated commands get the answers that Glulxe gives',
  { ...needsStories, concurrency: 2 },
  () => {
    // `$MORE_GLULX` names a folder of other games to compare. One that needs graphics has that in its name.
    const folders = [at('games'), process.env.MORE_GLULX].filter(Boolean);
    for (const path of folders.flatMap((it) => filesIn(it).map((name) => join(it, name)))) {
      test(path.split('/').at(-1), async (t) => {
        // Dead Cities loops for ever if it cannot open a graphics window.
        const hasMedia = /dead-cities|graphics/.test(path);
        const { commands, texts } = await improvise(
          path,
          path.includes('alabaster') ? 20 : 100,
          hasMedia,
        );
        const text = joined(texts);
        assert.ok(commands.length >= 5 && text.length > 500, `${commands}: ${text.slice(-200)}`);
        const windows = [...new Set(texts.map((it) => it.window))];
        const isByWindow = windows.length > 1;
        const theirs = (await glulxe(path, scratch(t), { commands, hasMedia, isByWindow })).split(
          '\f',
        );
        const ours = windows.map((id) => joined(texts.filter((it) => it.window === id)));
        assert.deepEqual(
          ...[ours, theirs].map((all) => all.map(withoutSpace).filter(Boolean).sort()),
        );
      });
    }
  },
);

test('Dead Cities is played by its links', needsStories, async () => {
  const { send } = await start(at('games/dead-cities.gblorb'), { seed: 1 });
  const reply = send({ type: 'key', key: ' ' });
  const { window, runs } = reply.of('text').find((it) => it.runs.some(({ choice }) => choice));
  const { text } = send({ type: 'link', id: runs.at(-1).choice, window });
  assert.match(text, /^get off the horse\nYou swing yourself down/);
});

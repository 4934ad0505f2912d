// The field's own test stories and real games, against their published results and Frotz's.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { describe, test } from 'node:test';
import { lines, needsStories, thirdParty } from '../support/files.js';
import { cli, start, textOf } from '../support/play.js';

/** At a key wait, an empty command is Enter. */
function playAll({ send, opening }, commands) {
  let reply = opening;
  return commands.map((text) => {
    reply = send(reply.wait.type === 'key' ? { type: 'key', key: text[0] ?? 'Enter' } : text);
    return reply;
  });
}

describe('conformance', needsStories, () => {
  for (const version of [3, 4, 5, 8]) {
    test(`czech, version ${version}`, async () => {
      // The header section describes the interpreter, and is meant to differ.
      const words = (text) =>
        text
          .replace(/Header \(No tests\).*(?=Print opcodes)/s, '')
          .trim()
          .split(/\s+/);
      const { opening } = await start(thirdParty(`conformance/czech.z${version}`));
      assert.deepEqual(
        words(opening.text),
        words(readFileSync(thirdParty(`conformance/czech.out${version}`), 'utf8')),
      );
    });
  }

  test('praxix', async () => {
    const { send } = await start(thirdParty('conformance/praxix.z5'));
    assert.match(send('all').text, /All tests passed\./);
  });

  test('strictz', () => {
    const { stdout } = cli(['play', thirdParty('conformance/strictz.z5')], 'n\n');
    assert.match(stdout, /Test completed!/);
    assert.doesNotMatch(stdout, /incorrect/i);
  });
});

describe('walkthroughs', needsStories, () => {
  for (const [file, frotzSeed, scriptCommand, win] of [
    ['zork1.z3', 12, 'script', 'Your score is 350 (total of 350 points)'],
    ['advent.z5', 1, 'script', 'you scored 350 out of a possible 350'],
    ['drakmagi.z5', 1, 'utskrift', 'fick du 50 poäng av 50 möjliga'],
    ['library.z5', 1, 'script', 'you scored 30 out of a possible 30'],
    ['snacktime.z8', 1, 'script', 'you scored 50 out of a possible 50'],
  ]) {
    const story = thirdParty(`games/${file}`);
    const walkthrough = thirdParty(`walkthroughs/${file.split('.')[0]}`);

    test(`${file} is won from the command line`, () => {
      const input = readFileSync(`${walkthrough}.txt`);
      const { stdout, stderr } = cli(['play', story, '--frotz-seed', `${frotzSeed}`], input);
      assert.ok(stdout.includes(win));
      assert.equal(stderr, '');
    });

    test(`${file} writes the transcript that Frotz wrote`, async () => {
      const commands = lines(`${walkthrough}.txt`);
      commands.splice(commands.findIndex(Boolean), 0, scriptCommand);
      const replies = playAll(await start(story, { frotzSeed }), commands);
      const transcript = textOf(replies.flatMap((reply) => reply.of('transcript')));
      assert.equal(
        transcript.trimEnd(),
        readFileSync(`${walkthrough}.transcript.txt`, 'utf8').trimEnd(),
      );
    });
  }
});

describe('positions saved by Frotz', needsStories, () => {
  async function restored(file) {
    const name = file.split('.')[0];
    const player = await start(thirdParty(`games/${file}`));
    playAll(player, player.opening.wait.type === 'key' ? ['', 'restore'] : ['restore']);
    const opening = player.send({
      type: 'file',
      bytes: readFileSync(thirdParty(`saves/${name}.qzl`)),
    });
    return { ...player, opening };
  }

  test('zork1', async () => {
    const { opening, send } = await restored('zork1.z3');
    const [{ location, score }] = opening.of('status');
    assert.deepEqual([location, score], ['Dam Lobby', 102]);
    assert.match(send('i').text, /^(?=.*platinum bar)(?=.*torch)/s);
  });

  test('advent', async () => {
    const { opening, send } = await restored('advent.z5');
    assert.match(textOf(opening.of('grid').at(-1).rows[0]), /Alcove +Score: 94/);
    assert.match(send('i').text, /emerald/);
  });

  test('library, which is then won', async () => {
    const replies = playAll(
      await restored('library.z5'),
      lines(thirdParty('walkthroughs/library.txt')).slice(26),
    );
    assert.match(replies.at(-1).text, /you scored 30 out of a possible 30/);
  });
});

describe('every story', needsStories, () => {
  const folders = needsStories.skip ? [] : ['games', 'conformance'];
  const files = folders.flatMap((folder) =>
    readdirSync(thirdParty(folder)).map((name) => `${folder}/${name}`),
  );
  for (const file of files.filter((name) => /(?<!czech)\.(z\d|zblorb)$/.test(name))) {
    test(`${file} reaches its prompt and answers`, async () => {
      const player = await start(thirdParty(file), { seed: 1 });
      assert.match(player.opening.wait.type, /^(line|key)$/);
      const [{ runs, updates }] = playAll(player, [
        player.opening.wait.type === 'key' ? ' ' : 'look',
      ]);
      const grids = updates.flatMap((update) => update.rows?.flat() ?? []);
      const captions = updates.flatMap((update) => update.captions ?? []);
      assert.match(
        textOf([...runs.filter((run) => !run.style?.input), ...grids]) + captions,
        /\w{3}/,
      );
    });
  }
});

describe('Blorbs', needsStories, () => {
  for (const [file, ...expected] of [
    ['risorg.zblorb', 'Risorgimento Represso', 'Michael J. Coyne', 'image/png'],
    ['childsplay.zblorb', "Child's Play", 'Stephen Granade', 'image/jpeg'],
  ]) {
    test(`${file} has its title, author and cover`, async () => {
      const { title, author, cover } = (await start(thirdParty(`games/${file}`))).game.info;
      assert.deepEqual([title, author, cover.type], expected);
    });
  }
});

// The `test` command. What it finds is tested natively, in crates/regression.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import {
  copyFileSync,
  cpSync,
  existsSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { root } from '../../tools/commands.js';
import { CAR, fixture, needsStories, scratch, thirdParty } from '../support/files.js';
import { glulxe } from '../support/glulxe.js';
import { cli, dfrotz } from '../support/play.js';

const [CELLAR, CORRECTED] = ['cellar', 'cellar-v2'].map((it) => fixture(`${it}/story.z5`));
const CASES = join(root, 'tests/formats/cases-1');

function copied(t, name) {
  const path = join(scratch(t), name);
  copyFileSync(join(CASES, name), path);
  return path;
}

test('a change is printed word by word, with its line and the commands that lead to it', (t) => {
  const path = copied(t, 'glulxe.txt');
  const { stdout, status } = cli(['test', fixture('cellar-v2/story.ulx'), path]);
  assert.equal(status, 1);
  assert.ok(
    stdout.includes(`Remark ${path}:10: move 1, > x lamp (Hall)\n  * smeling is misspelt\n`),
  );
  assert.ok(
    stdout.includes(
      `Changed ${path}:7: move 1, > x lamp (Hall)\n  | A dented lamp, [-smeling-]{+smelling+} of oil.\n`,
    ),
  );
  assert.match(
    stdout,
    /> open door \(Cellar\)\n {2}After: x lamp; push die; save; .*; take lamp; d\n/,
  );
  assert.match(stdout, /^Chance .* > push die/m);
  assert.match(stdout, /20 moves, 2 changed, 1 by chance\n\n2 changes. 1 of 1 case failed.\n$/);
});

test('--bless accepts the new replies beside the tester’s file, until they change again', (t) => {
  const path = copied(t, 'tester.triptych');
  const run = (story, ...flags) => cli(['test', story, path, ...flags]).status;
  assert.deepEqual(
    [run(CORRECTED), run(CORRECTED, '--bless'), run(CORRECTED), run(CELLAR)],
    [1, 0, 0, 1],
  );
  assert.deepEqual(readFileSync(path), readFileSync(join(CASES, 'tester.triptych')));
  assert.equal(cli(['test', CORRECTED, path, `${path}.blessed`]).status, 0);
  assert.deepEqual([run(CELLAR, '--bless'), existsSync(`${path}.blessed`)], [0, false]);
  assert.equal(cli(['test', CORRECTED, copied(t, 'cellar.regtest'), '--bless']).status, 1);
});

test('a case that cannot be read is named, and the rest of a folder still runs', (t) => {
  const folder = scratch(t);
  cpSync(CASES, folder, { recursive: true });
  for (const name of ['frotz.txt.blessed', 'README.md']) rmSync(join(folder, name));
  writeFileSync(join(folder, '.DS_Store'), '\0\0');
  assert.match(cli(['test', CELLAR, folder]).stdout, /0 changes. 0 of 6 cases failed.\n$/);
  writeFileSync(join(folder, 'bad.regtest'), '* a\n> look\n{loud} Hall\n');
  const { stdout, status } = cli(['test', CELLAR, folder, join(folder, 'gone.txt')]);
  assert.match(stdout, /FAILED “.*bad.regtest”, line 3: There is no modifier “{loud}”.\n/);
  assert.match(
    stdout,
    /FAILED Cannot use “.*gone.txt”: no such file.*\n\n0 changes. 2 of 8 cases failed/,
  );
  assert.equal(status, 1);
  assert.match(cli(['test', CELLAR]).stderr, /takes a game, and then its cases/);
  assert.match(cli(['test', CAR, folder]).stderr, /A picture has no moves/);
});

test('a tester’s text cannot command the terminal', (t) => {
  const path = join(scratch(t), 'a.txt');
  writeFileSync(path, `>look\n${'Hall.\n'.repeat(200)}\x1b[2J.\n>* \x1b[2J\n>`);
  const { stdout } = cli(['test', CELLAR, path]);
  assert.ok(stdout.includes('[2J') && !stdout.includes('\x1b'), stdout);
});

test('--watch runs again when the build changes, even if it was gone meanwhile', async (t) => {
  const story = join(scratch(t), 'story.z5');
  copyFileSync(CELLAR, story);
  const args = [join(root, 'cli/main.js'), 'test', story, join(CASES, 'played.txt'), '--watch'];
  const watcher = spawn(process.execPath, args, { timeout: 60_000 });
  t.after(() => watcher.kill());
  const steps = [() => rmSync(story), () => copyFileSync(CORRECTED, story), () => watcher.kill()];
  const results = [];
  for await (const line of createInterface({ input: watcher.stdout })) {
    if (/failed\.$|^Cannot/.test(line)) results.push(line.slice(0, 10));
    if (line.startsWith('Watching')) steps.shift()();
  }
  assert.deepEqual(results, ['0 changes.', 'Cannot use', '2 changes.']);
});

test(
  'Frotz’s transcripts pass on their own stories, with and without their seeds',
  needsStories,
  (t) => {
    const seeds = {
      'zork1.z3': 12,
      'advent.z5': 1,
      'drakmagi.z5': 1,
      'library.z5': 1,
      'snacktime.z8': 1,
    };
    for (const [name, seed] of Object.entries(seeds)) {
      const [story, path] = [
        thirdParty(`games/${name}`),
        thirdParty(`walkthroughs/${name.slice(0, -3)}.transcript.txt`),
      ];
      assert.match(cli(['test', story, path]).stdout, /^ok .* \d\d+ moves/m, name);
      assert.match(
        cli(['test', story, path, '--frotz-seed', `${seed}`]).stdout,
        /^ok .* \d\d+ moves$/m,
        name,
      );
    }
    const [story, path] = [thirdParty('games/advent.z5'), join(scratch(t), 'menus.txt')];
    dfrotz(['-s', '777', story], `script\n${path}\ne\nhelp\nn\n\n \nq\nget all\nscript off\n`);
    assert.match(cli(['test', story, path]).stdout, /^ok .* 4 moves$/m);
    assert.equal(cli(['test', thirdParty('games/advent.z4'), path]).status, 1);
  },
);

test('so do Glulxe’s', needsStories, async (t) => {
  for (const name of ['advent.ulx', 'zork-i7.ulx']) {
    const [story, folder] = [thirdParty(`glulx/games/${name}`), scratch(t)];
    const list = readFileSync(
      thirdParty(`glulx/walkthroughs/${name.replace(/\..*/, '.txt')}`),
      'utf8',
    );
    const commands = ['script', ...list.split('\n').slice(0, 100)];
    await glulxe(story, folder, { commands, seed: 99 });
    const { stdout } = cli(['test', story, join(folder, 'script.txt')]);
    assert.match(stdout, /^ok .* \d\d+ moves/m, stdout);
  }
});

test('the Glk unit tests pass as cases', needsStories, () => {
  const folder = thirdParty('glulx/conformance');
  const scripts = readdirSync(folder).filter((it) => it.endsWith('.regtest'));
  assert.ok(scripts.length >= 16);
  for (const path of scripts.map((it) => join(folder, it))) {
    const [, story] = readFileSync(path, 'utf8').match(/\*\* game: (.*)/);
    const { stdout, status } = cli(['test', join(folder, story), path]);
    assert.deepEqual([status, stdout.includes('Chance')], [0, false], stdout);
  }
});

// Runs each self-checking story in tests/stories, here and in dfrotz. See CONTRIBUTING.md.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { root } from '../../tools/commands.js';
import { compilations } from '../../tools/compile-stories.js';
import { find } from '../../tools/programs.js';
import { SAMPLE, SAMPLE_WALKTHROUGH, SAMPLE_WIN, scratch } from '../support/files.js';
import { cli, dfrotz } from '../support/play.js';

const ALL_PASSED = /^[1-9]\d* checks, 0 failed\.$/m;
const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

for (const { story, args } of compilations()) {
  const name = relative(root, story);
  const source = read(args.at(-1));

  test(`${name} is what its source compiles to`, (t) => {
    const fresh = join(scratch(t), 'story');
    execFileSync(find('inform'), [...args, fresh]);
    const [theirs, ours] = [readFileSync(fresh), readFileSync(story)];
    const at = story.endsWith('.ulx') ? 0x2c : 0x3c;
    const compiler = (bytes) => bytes.toString('latin1', at, at + 4);
    if (compiler(theirs) !== compiler(ours)) return t.skip(`it takes Inform ${compiler(ours)}`);
    assert.ok(theirs.equals(ours), 'run `npm run stories`');
  });

  if (!source.includes('Include "check.h"')) continue;
  const input = read(join(dirname(story), 'input.txt'));
  const expected = read(join(dirname(story), 'expected.txt'));

  test(`${name} passes its checks`, () => {
    const { stdout, stderr, status } = cli(['play', story], input);
    assert.match(stdout, ALL_PASSED);
    if (expected) assert.equal(stdout, expected);
    assert.equal(
      stderr.match(/, at “/g)?.length ?? 0,
      Number(source.match(/^! Warnings: (\d+)/m)?.[1] ?? 0),
    );
    assert.equal(status, 0);
  });

  if (/^! Not in dfrotz/m.test(source)) continue;
  test(`${name} passes them in dfrotz too`, () => {
    const output = dfrotz([story], input);
    assert.match(output, ALL_PASSED);
    if (expected) assert.deepEqual(output.trim().split(/\s+/), expected.trim().split(/\s+/));
  });
}

test('the sample can be won, here and in dfrotz', () => {
  const input = `${SAMPLE_WALKTHROUGH.join('\n')}\n`;
  assert.ok(cli(['play', SAMPLE], input).stdout.includes(SAMPLE_WIN));
  assert.ok(dfrotz([SAMPLE], input).includes(SAMPLE_WIN));
});

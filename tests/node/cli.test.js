import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { root } from '../../tools/commands.js';
import { assemble, zchars } from '../support/assemble.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { cli } from '../support/play.js';

const SCREEN = fixture('screen/story.z5');
const SAVES = fixture('saves/story.z5');

test('play prints the main window, and takes a key from the start of a line', () => {
  const { stdout, status } = cli(['play', SCREEN], 'status\nkey\nxyz\nkey\n\n');
  assert.equal(stdout, '>status\n>key\nKey 120.\n>key\nKey 13.\n>\n');
  assert.equal(status, 0);
});

test('commands may come with a BOM, CRLF and no last newline', () => {
  assert.equal(
    cli(['play', SCREEN], '\ufeffkey\r\n\r\nsize').stdout,
    '>key\nKey 13.\n>size\nScreen 80 by 25.\n>\n',
  );
});

test('a folder is searched for its story', (t) => {
  const folder = scratch(t);
  cpSync(SAMPLE, join(folder, 'inner/GAME.DAT'));
  assert.match(cli(['play', folder]).stdout, /The Third Panel/);
  cpSync(SCREEN, join(folder, 'second'));
  assert.match(cli(['play', folder]).stderr, /There are 2 to choose from: .* --pick NAME/);
  assert.equal(cli(['play', folder, '--pick', 'second']).stdout, '>\n');
});

test('--seed repeats a game', () => {
  const play = (seed) => cli(['play', SAVES, '--seed', seed], 'n\n').stdout;
  assert.equal(play('5'), play('5'));
  assert.notEqual(play('5'), play('6'));
});

test('a save or restore that fails is explained, and play goes on', (t) => {
  const { stdout, stderr, status } = cli(['play', SAVES], 'r\nnone.qzl\ns\nno/where\nd\nl\n', {
    cwd: scratch(t),
  });
  assert.match(stdout, /Not restored.*Result 0.*Wrote 1.*Read 3 a/s);
  assert.equal(
    stderr,
    'Cannot use “none.qzl”: no such file or directory.\nCannot use “no/where”: no such file or directory.\n',
  );
  assert.equal(status, 0);
});

test('the transcript and the recording go where they are told', (t) => {
  const cwd = scratch(t);
  cli(['play', SCREEN, '--transcript', 't', '--recording', 'r'], 'script\nrecord\nquit\n', { cwd });
  assert.equal(readFileSync(join(cwd, 't'), 'utf8'), 'Script on.\n>record\nRecording.\n>quit\n');
  assert.equal(readFileSync(join(cwd, 'r'), 'utf8'), 'quit\n');
});

for (const [args, message, input] of [
  [[], /Name a command/],
  [['dance', SAMPLE], /There is no command “dance”/],
  [['play'], /takes one file/],
  [['play', 'missing.z5'], /Cannot use “missing.z5”: no such file/],
  [['play', fixture('check.h')], /“check.h” is a text file/],
  [['play', SAMPLE, '--seed', '1x'], /--seed takes a whole number/],
  [['play', SAMPLE, '--at', '1'], /Unknown option '--at'. See --help.$/m],
  [['play', SCREEN], /divided by zero/, 'crash\n'],
  [['disasm', SAMPLE, '--at', 'fffff'], /There is no instruction at fffff/],
]) {
  test(`a failure exits with 1: ${message.source}`, () => {
    const { stderr, status } = cli(args, input);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /^\s+at /m);
    assert.equal(status, 1);
  });
}

test('disasm lists routines, called or not, in the notation of docs/reference/z-machine.md', (t) => {
  const path = join(scratch(t), 'story');
  const code = [
    '0d 10 2e  2d 00 01  6d 21 00  ae 00 00  e0 1b 0148 ff 12 00  8c ffec  00000000 00000000 0000',
    `02  05 02 03 45  a0 01 c1  b3 ${zchars(6, 5, 25, 5, 7)}  000000`,
    '01  c1 87 01 1234 05 40  b0',
  ];
  writeFileSync(path, assemble({ code: code.join('') }));
  const routine = [
    '0521: inc_chk local1 03 ?~0528',
    '0525: jz local0 ?true',
    '0528: print_ret "a\\"\\n"',
  ];
  const listing = [
    'start',
    '0500: store g00 2e',
    '0503: store sp local0',
    '0506: store [g11] sp',
    '0509: load [sp] ->sp',
    '050c: call_vs 0520 ff g02 ->sp',
    '0513: jump 0500',
    '',
    'routine 0520, 2 locals',
    ...routine,
    '',
    'routine 0530, 1 local',
    '0531: je local0 1234 05 ?~false',
    '0538: rtrue',
  ];
  assert.equal(cli(['disasm', path]).stdout, `${listing.join('\n')}\n`);
  assert.equal(cli(['disasm', path, '--at', '0x525']).stdout, `${routine.slice(1).join('\n')}\n`);
});

test('no command writes over a file that it reads', (t) => {
  const cwd = scratch(t);
  writeFileSync(join(cwd, 'a.bvm'), 'DEFINE_BITMAP a 1 1\nRETURN_BITMAP a');
  cpSync(join(root, 'tests/formats/picture-1/red.png'), join(cwd, 'layer.png'));
  cpSync(SAMPLE, join(cwd, 'story.z5'));
  for (const args of [
    ['export', 'a.bvm', '-o', './a.bvm'],
    ['render', 'a.bvm', '-o', './a.bvm'],
    ['render', 'a.bvm', '-o', 'layer.png'],
    ['render', '.', '-o', 'layer.png'],
    ['export', '.', '-o', 'story.z5'],
    ['play', 'story.z5', '--transcript', 'story.z5'],
    ['play', '.', '--recording', 'story.z5'],
  ]) {
    const read = () => readFileSync(join(cwd, args[3]));
    const before = read();
    assert.match(cli(args, '', { cwd }).stderr, /would replace/, args.join(' '));
    assert.deepEqual(read(), before);
  }
});

test('a render may replace an earlier one, or use it as a layer', (t) => {
  const cwd = scratch(t);
  const render = (script, output) => {
    writeFileSync(join(cwd, 'a.bvm'), script);
    assert.equal(cli(['render', 'a.bvm', '-o', output], '', { cwd }).stderr, '');
    return PNG.sync.read(readFileSync(join(cwd, output))).width;
  };
  for (const width of [1, 2])
    assert.equal(render(`DEFINE_BITMAP a ${width} 1\nRETURN_BITMAP a`, 'out.png'), width);
  const reuse = 'DEFINE_BITMAP a 3 1\nSTORE "out"\nFETCH_BITMAP_INTO a\nRETURN_BITMAP a';
  assert.equal(render(reuse, 'next.png'), 3);
});

test('disasm --at takes a routine’s own address', () => {
  const [, address, code] = cli(['disasm', SAMPLE]).stdout.match(/routine (\w+),.*\n((?:.+\n)+)/);
  assert.equal(cli(['disasm', SAMPLE, '--at', address]).stdout, code);
});

test('--version is the package’s', () => {
  assert.equal(cli(['--version']).stdout, `${JSON.parse(readFileSync('package.json')).version}\n`);
});

test('play asks once for a file that the story adds to, which may be new', (t) => {
  const path = join(scratch(t), 'diary.txt');
  const { stdout } = cli(['play', fixture('events/habits.ulx')], `d\n${path}\n`.repeat(2));
  assert.match(stdout, /Added after 0[^]*Added after 1/);
  assert.equal(readFileSync(path, 'utf8'), '++');
});

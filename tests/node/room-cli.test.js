// play, pack and disasm on adventures.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../tools/commands.js';
import { dats, hex } from '../support/adventures.js';
import { scratch } from '../support/files.js';
import { cli } from '../support/play.js';

const SOURCE = join(root, 'tests/formats/adventure-1/source.adv');

function written(t, files) {
  const folder = scratch(t);
  for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
  return folder;
}

test('play takes labels, however they are typed', () => {
  const { stdout, stderr, status } = cli(
    ['play', SOURCE],
    'Zoé\r\nOK\r\n[cle\u0301]\r\n\r\nsud\r\n nord \r\nouvrir avec la clé\r\n',
  );
  assert.match(
    stdout,
    /^Quel est ton prénom \? Zoé\n\nLa cour\n\nÀ cœur vaillant, Zoé !\n\n\[Ok\]\n> OK\n\nVoici une clé.\n\n\[clé\] \[Sonner\] \[Nord\] \[Aide\] \[Sauvegarder\]\n/,
  );
  assert.match(stdout, /La porte\n\nElle est fermée.*Elle s’ouvre.\n\nBravo, tu as gagné !\n$/s);
  assert.deepEqual([stderr, status], ['There is no “sud” to press here.\n', 0]);
});

test('play numbers labels that read alike', (t) => {
  const folder = written(
    t,
    dats({ rooms: [{ screens: ['[1ici] [2Ici] [1ici]', 'two'], lines: ['0d 02 00 90 02'] }] }),
  );
  assert.match(
    cli(['play', folder], 'ici (2)\n').stdout,
    /\[ici\] \[Ici \(2\)\] \[Sauvegarder\].*two/s,
  );
});

test('pack writes seven files, warns of what DOS lacks, and the six alone still play', (t) => {
  const folder = join(scratch(t), 'new/folder');
  const { stderr, status } = cli(['pack', SOURCE, '-o', folder]);
  assert.equal(status, 0);
  assert.deepEqual(readdirSync(folder).sort(), [
    'CONDGALE.DAT',
    'CONDSAL.DAT',
    'CONDULTI.DAT',
    'INIT.DAT',
    'LABELS.JSON',
    'MSG.DAT',
    'MSGGEN.DAT',
  ]);
  assert.match(
    stderr,
    /^Line 11, column 8: DOS has no “œ” \(U\+0153\), so the DAT files have “oe” for it/m,
  );
  for (const path of ['', 'MSG.DAT', 'LABELS.JSON'])
    assert.match(cli(['play', join(folder, path)], 'Zoé\n').stdout, /À cœur/);
  rmSync(join(folder, 'LABELS.JSON'));
  const { stdout } = cli(['play', folder], 'Zoé\nOk\nclé\n101\naction 200, objet 1\n');
  assert.match(stdout, /A coeur vaillant, Zoé.*Elle s'ouvre.\n\nBravo/s);
  assert.equal(cli(['pack', SOURCE, '-o', folder]).status, 0);
});

test('pack writes nothing for a mistake, and never over an original', (t) => {
  const files = dats({ rooms: [{ screens: ['original'] }], 'INIT.DAT': hex('0600') });
  const folder = written(t, [
    ...files.map((it) => ({ ...it, name: it.name.toLowerCase() })),
    { name: 'bad.txt', bytes: 'room a\n  oops' },
  ]);
  const bad = cli(['pack', join(folder, 'bad.txt'), '-o', join(folder, 'out')]);
  assert.match(bad.stderr, /^“bad.txt” has a mistake. Line 2, column 3: /);
  assert.deepEqual([bad.status, existsSync(join(folder, 'out'))], [1, false]);
  const over = cli(['pack', SOURCE, '-o', folder]);
  assert.match(over.stderr, /holds an adventure that pack did not write/);
  assert.deepEqual([over.status, readFileSync(join(folder, 'msg.dat'))], [1, files[0].bytes]);
  assert.match(cli(['pack', SOURCE]).stderr, /needs -o/);
});

test('disasm lists each room’s texts beside its scripts', (t) => {
  const rooms = [
    {
      screens: ['[1Entre]', ['%m1\\o', '\x82t\x82\r\n']],
      lines: ['0d 01 00 90 02 00', '87 01 02 01 b7 01'],
    },
    {},
  ];
  const init = Buffer.concat([
    hex('0600 0100'),
    Buffer.alloc(76),
    Buffer.from('\x01\0la cl\x82\0', 'latin1'),
  ]);
  const folder = written(t, dats({ rooms, 'INIT.DAT': init }));
  const room = `Room 1
  screen 1: "[1Entre]"
  screen 2: "%m1\\o"
    part 1: "été\\r\\n"
  line 1
    0004: 0d 01 00     if-event 1 0          ; [Entre]
    0007: 90 02        screen 2              ; %m1\\o
    0009: 00           return
  line 2
    000c: 87 01 02 01  set-counter 1 258
    0010: b7 01        (opcode b7 is unknown)
`;
  assert.equal(cli(['disasm', folder, '--at', '1']).stdout, room);
  const { stdout } = cli(['disasm', folder]);
  assert.ok(stdout.includes(`${room}\nRoom 2\n`));
  assert.match(stdout, /INIT.DAT\n {4}0000: 0006 0001 0000.*0052: "la clé"\n$/s);
  assert.match(cli(['disasm', folder, '--at', '3']).stderr, /no room 3/);
});

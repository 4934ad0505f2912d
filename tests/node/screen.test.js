// The screen, the keyboard and the streams (Standard 7, 8 and 10).

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assemble } from '../support/assemble.js';
import { fixture } from '../support/files.js';
import { start, textOf } from '../support/play.js';

const open = (options) => start(fixture('screen/story.z5'), options);
const rowsOf = ({ rows }) => rows.map((runs) => textOf(runs).trimEnd());
const key = (name) => ({ type: 'key', key: name });

test('styles combine, and the typed line is echoed as input', async () => {
  assert.deepEqual((await open()).send('styles').runs, [
    { text: 'styles', style: { name: 'input', input: true } },
    { text: '\n' },
    // The names are those that Bocfel and ZVM give.
    { text: 'bold', style: { name: 'subheader', bold: true } },
    { text: 'both', style: { name: 'alert', bold: true, italic: true } },
    { text: 'reverse', style: { reverse: true } },
    { text: 'fixedfont', style: { name: 'preformatted', fixed: true } },
    { text: 'plain\n>' },
  ]);
});

test('colours are those of 8.3.1, and a background alone gets an ink that shows on it', async () => {
  const { send } = await open();
  assert.deepEqual(send('colours').runs.slice(2, -1), [
    { text: 'red', style: { foreground: '#ef0000' } },
    { text: 'on blue', style: { foreground: '#ffffff', background: '#006bb5' } },
    { text: 'on yellow', style: { foreground: '#000000', background: '#efef00' } },
    { text: 'true', style: { foreground: '#0000ff' } },
  ]);
  assert.deepEqual(send('dark').of('clear'), [
    { type: 'clear', foreground: '#ffffff', background: '#000000' },
  ]);
});

test('the grid takes text, tables, erasing and the cursor', async () => {
  const reply = (await open()).send('grid');
  assert.deepEqual(reply.of('grid').map(rowsOf), [['top   ab', '0123  cd']]);
  assert.match(reply.text, /Cursor 2 9\./);
});

test('the grid cuts off what is past column 80, and grows for a cursor below it', async () => {
  const { send } = await open({ columns: 20 });
  assert.deepEqual(send('wide').of('grid').map(rowsOf), [['x'.repeat(80)]]);
  assert.deepEqual(send('below').of('grid').map(rowsOf), [['x'.repeat(80), '', 'third']]);
  assert.deepEqual(send('fit').of('grid').at(-1).columns, 20, 'a row to the edge wipes the rest');
});

test('after the screen shrinks, the grid is as wide as the story takes it to be', async () => {
  const { send } = await open({ columns: 90 });
  send('fit');
  send({ type: 'resize', columns: 20, rows: 25 });
  assert.deepEqual(send('wide').of('grid').map(rowsOf), [['x'.repeat(90)]]);
  assert.deepEqual(send('fit').of('grid').map(rowsOf), [['y'.repeat(20)]]);
});

test('two quotations in one turn both become boxes, without the status line', async () => {
  const { send } = await open();
  send('status');
  const reply = send('quote');
  const boxes = reply.of('box').map((box) =>
    rowsOf(box)
      .map((row) => row.trim())
      .filter(Boolean),
  );
  assert.deepEqual(boxes, [['First', 'quotation'], ['Second']]);
  assert.deepEqual(reply.of('grid').map(rowsOf), [['Hall', '(upstairs)']]);
});

test('a status line keeps its rows when a quotation shrinks the window under them', async () => {
  const { send } = await open();
  send('status');
  const reply = send('epigraph');
  assert.equal(reply.of('box').length, 1);
  assert.deepEqual(reply.of('grid').map(rowsOf), [['Hall', '(upstairs)']]);
});

test('a line can be typed in the grid', async () => {
  const { send } = await open();
  assert.deepEqual(send('form').wait.cursor, { row: 1, column: 6 });
  const reply = send('Ada');
  assert.deepEqual(reply.of('grid').map(rowsOf), [['', 'Name: Ada']]);
  assert.equal(reply.text, 'Thank you.\n>');
});

test('the header has the size of the screen, as far as a byte goes', async () => {
  const { send } = await open({ columns: 64, rows: 20 });
  assert.match(send('size').text, /Screen 64 by 20/);
  send({ type: 'resize', columns: 1000, rows: 1000 });
  assert.match(send('size').text, /Screen 255 by 254/);
});

test('version 3 has a clock, a one-line room name, and an upper window that splitting clears', async () => {
  const { opening, send } = await start(fixture('status/story.z3'));
  const time = { hours: 13, minutes: 5 };
  assert.deepEqual(opening.of('status'), [{ type: 'status', location: 'Top Floor', time }]);
  assert.deepEqual(opening.of('grid').map(rowsOf), [['sonar']]);
  const reply = send('');
  assert.deepEqual(reply.of('status'), [{ type: 'status', location: '', time }]);
  assert.deepEqual(reply.of('grid').map(rowsOf), [['']]);
});

test('keys have the codes of 3.8', async () => {
  const { send } = await open();
  const codes = {
    A: 65,
    ' ': 32,
    ä: 155,
    '’': 39,
    ж: 63,
    Enter: 13,
    Backspace: 8,
    Escape: 27,
    ArrowLeft: 131,
    F12: 144,
  };
  for (const [name, code] of Object.entries(codes)) {
    assert.deepEqual(send('key').wait, { type: 'key' });
    assert.throws(() => send(key('Shift')), { code: 'unexpected-input' });
    assert.equal(send(key(name)).text, `Key ${code}.\n>`);
  }
});

test('a terminating character ends the line with no newline', async () => {
  const { opening, send } = await open();
  assert.deepEqual(opening.wait.terminators, ['ArrowUp', 'F1']);
  assert.equal(send({ type: 'line', text: 'go', terminator: 'F1' }).text, 'go[ended by 133]\n>');
});

test('255 in the table of terminating characters stands for every function key', async () => {
  const story = readFileSync(fixture('screen/story.z5'));
  story[story.readUInt16BE(0x2e)] = 255;
  const { terminators } = (await start(story)).opening.wait;
  assert.deepEqual(
    [terminators.length, terminators[3], terminators.at(-1)],
    [26, 'ArrowRight', 'Numpad9'],
  );
});

test('preloaded input moves from the text to the line, where it can be replaced', async () => {
  const { send } = await open();
  const { text, wait } = send('edit');
  assert.deepEqual([text, wait.initial], ['edit\nEdit: ', 'go']);
  assert.equal(send('run').text, 'run\nLength 3.\n>');
});

test('an interrupt routine runs at each tick, and can end the read', async () => {
  const { send } = await open();
  assert.deepEqual(send('timer').wait, { type: 'key', timeout: 100 });
  assert.equal(send({ type: 'tick' }).text, 'tick ');
  assert.equal(send(key('x')).text, 'Key 120 after 1 ticks.\n>');
  send('timer');
  assert.equal(
    [1, 2, 3].map(() => send({ type: 'tick' }).text).join(''),
    'tick tick tick Key 0 after 3 ticks.\n>',
  );
});

test('an interrupt routine may itself read', async () => {
  const { send } = await open();
  send('nested');
  assert.deepEqual(send({ type: 'tick' }).wait, { type: 'key' });
  const { text, wait } = send(key('a'));
  assert.deepEqual([text, wait], ['Inner 97. ', { type: 'key', timeout: 100 }]);
  send({ type: 'tick' });
  assert.equal(send(key('q')).text, 'Inner 113. Key 0.\n>');
});

test('a restart from an interrupt routine leaves no trace of it', async () => {
  const { send } = await open();
  send('reset');
  assert.equal(send({ type: 'tick' }).wait.timeout, undefined);
  assert.match(send('undo').text, /Undo 1\./);
});

test('font 3 has the bitmaps of section 16, and characters that look like them', async () => {
  const reply = (await open()).send('lines');
  const [grid] = reply.of('grid');
  assert.deepEqual(rowsOf(grid), ['┌──┐', '│  │', '└──┘']);
  assert.deepEqual(grid.rows[0][1], { text: '──', style: { bitmap: '00000000ff000000' } });
  assert.match(reply.text, /Font 3\./);
});

test('a click in the grid is a key, once the story asks for the mouse', async () => {
  const { send } = await open();
  assert.equal(send('key').wait.mouse, undefined);
  send(key(' '));
  assert.deepEqual(send('mouse').wait.mouse, { x: 0, y: 0, width: 80, height: 2 });
  assert.equal(send({ type: 'click', x: 4, y: 1, double: true }).text, 'Key 254 at 5,2.\n>');
});

test('read_char may lack its first operand', async () => {
  // read_char ->sp; print_num sp; quit
  const { send } = await start(assemble({ code: 'f6 ff 00 e6 bf 00 ba' }));
  assert.equal(send(key('a')).text, '97');
});

for (const [command, first] of [
  ['script', 'Script on.'],
  ['flip', 'Flipped.'],
]) {
  test(`the transcript, started by “${command}”, has the main window and the commands`, async () => {
    const { send } = await open();
    const updates = [command, 'status', 'unscript', 'size'].flatMap((it) =>
      send(it).of('transcript'),
    );
    assert.equal(textOf(updates), `${first}\n>status\n>unscript\n`);
  });
}

test('stream 4 records what input stream 1 replays', async () => {
  const inputs = [
    'a [b]',
    { type: 'line', text: 'é', terminator: 'ArrowUp' },
    'key',
    key('x'),
    'key',
    key('Escape'),
  ];
  const recorder = await open();
  recorder.send('record');
  const replies = inputs.map(recorder.send);
  const recording = textOf(replies.flatMap((reply) => reply.of('recording')));
  assert.equal(recording, 'a [91]b]\né[129]\nkey\nx\nkey\n[27]\n');

  for (const file of [
    recording,
    `\ufeff${recording.replaceAll('\n', '\r\n')}`,
    recording.trimEnd(),
  ]) {
    const { send } = await open();
    assert.deepEqual(send('replay').wait, { type: 'restore', kind: 'commands' });
    const replayed = send({ type: 'file', bytes: Buffer.from(file) });
    assert.equal(replayed.text, `Replaying.\n>${textOf(replies)}`);
    assert.equal(replayed.wait.type, 'line');
  }
});

test('text that is written past the edge of a narrow screen is kept', async () => {
  const { opening } = await start(fixture('column-80/story.z5'), { columns: 64 });
  assert.equal(textOf(opening.of('grid').at(-1).rows[0]), `${' '.repeat(59)}Time:  7:07pm`);
});

// Each opcode, and the order of evaluation, on bytes written out by hand.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'triptych-player';
import { begin, dats, hex } from '../support/adventures.js';
import { advance } from '../support/play.js';

const GAUGE = '%f1 %f2 %c1[1.]';

/** One room, whose home shows flags 1 and 2 and counter 1; the lines answer its link. */
async function pressed(lines, more = {}) {
  const rooms = [{ screens: [GAUGE, 'two[1.]\\o', 'three[1.]'], lines }, ...(more.others ?? [])];
  const { general, ultimate } = more;
  return (await begin(dats({ rooms, global: ['first\\o', 'second'], general, ultimate }))).press(1);
}

const ON = '0d 01 00';

for (const [name, code, expected] of [
  ['95 sets a flag to a byte', '95 01 c8', '200 0 0'],
  ['81 inverts a flag', '95 01 07  81 01  81 02', '0 1 0'],
  ['82 clears a flag', '95 01 07  95 02 01  82 01', '0 1 0'],
  ['87 sets a counter, low byte first', '87 01 34 12', '0 0 4660'],
  ['89 adds', '87 01 05 00  89 01 00 01', '0 0 261'],
  ['89 wraps', '87 01 ff ff  89 01 03 00', '0 0 2'],
  ['8a subtracts', '87 01 05 00  8a 01 02 00', '0 0 3'],
  ['8a wraps', '8a 01 01 00', '0 0 65535'],
  ['01 holds for a set flag', '95 01 02  01 01  95 02 01', '2 1 0'],
  ['01 fails for a clear flag', '01 01  95 02 01', '0 0 0'],
  ['03 holds after 83', '83 05  03 05  95 02 01', '0 1 0'],
  ['03 fails for another object', '83 05  03 06  95 02 01', '0 0 0'],
  ['03 fails after 85', '83 05  85 05  03 05  95 02 01', '0 0 0'],
  ['09 holds when equal', '87 01 02 01  09 01 02 01  95 02 01', '0 1 258'],
  ['09 fails when not', '87 01 02 01  09 01 02 00  95 02 01', '0 0 258'],
  ['0a holds when below', '87 01 04 00  0a 01 05 00  95 02 01', '0 1 4'],
  ['0a fails when equal', '87 01 05 00  0a 01 05 00  95 02 01', '0 0 5'],
  ['0a is unsigned', '87 01 00 80  0a 01 05 00  95 02 01', '0 0 32768'],
  ['0c with a range of 0 stores 0, and counts as true', '95 01 09  0c 00 01  95 02 01', '0 1 0'],
  ['0e fails for a press', '0e 00  95 02 01', '0 0 0'],
  ['80 with another operand than ff does nothing', '80 01  95 02 01', '0 1 0'],
]) {
  test(name, async () => {
    const { text, warnings } = await pressed([`${ON} ${code} 00`]);
    assert.deepEqual([text, warnings], [`${expected}.`, []]);
  });
}

// Counter 1 is 0, so the first of these holds and the second does not.
const [T, F] = ['09 01 00 00', '09 01 01 00'];
for (const [run, holds] of [
  [`${T} 7f ${T}`, true],
  [`${T} 7f ${F}`, false],
  [`${F} 7e ${T}`, true],
  [`${F} 7e ${F}`, false],
  [`${T} 7e ${T} 7f ${F}`, false],
  [`${F} 7f ${F} 7e ${T}`, true],
  [`${F} 7e ${T} ${F}`, false],
  [`${T} ${T} 7f`, true],
  [`${T} ${F} 7f`, false],
  [`${F} ${T} 7e`, true],
  [`${F} ${F} 7e`, false],
  [`${T} ${T} ${F} 7f 7e`, true],
  [`${F} ${T} ${T} 7e`, false],
]) {
  test(`${run.replaceAll(T, 'true').replaceAll(F, 'false')} is ${holds}`, async () => {
    const { text } = await pressed([`${ON} 95 01 01  ${run} 95 02 01`]);
    assert.equal(text, `1 ${Number(holds)} 0.`);
  });
}

test('one run that ends with a connective makes the whole game postfix', async () => {
  const line = `${ON} 95 01 01  ${F} 7e ${T} 95 02 01`;
  assert.equal((await pressed([line], { ultimate: [`${F} ${F} 7e 00`] })).text, '1 0 0.');
});

test('0c gives each number below its range, the same for the same seed', async () => {
  const files = dats({ rooms: [{ screens: ['%f7[1][2]'], lines: [`${ON} 0c 03 07 00`] }] });
  const rolls = async (seed) => {
    const reader = await begin(files, { seed });
    return Array.from({ length: 40 }, () => {
      const roll = reader.press(1).text[0];
      assert.equal(reader.press(2).text[0], roll, 'another event does not roll');
      return roll;
    }).join('');
  };
  assert.deepEqual(new Set(await rolls(1)), new Set('012'));
  assert.equal(await rolls(1), await rolls(1));
  assert.notEqual(await rolls(1), await rolls(2));
});

test('0e 00 holds when a game starts, and no other global event does', async () => {
  const general = ['0e 01 95 02 01 00', '0e 00 89 01 07 00 00'];
  assert.equal((await pressed([], { general })).text, '0 0 7.');
});

test('0d 68 05 is an action on object 5, offered while that is carried', async () => {
  const lines = [`${ON} 83 05 83 06 00`, '0d 68 06 95 02 01 00', '0d 68 05 95 01 01 85 05 00'];
  const reader = await begin(dats({ rooms: [{ screens: [GAUGE], lines }] }));
  assert.deepEqual(reader.labels, ['.']);
  assert.deepEqual(reader.press(1).objects, ['objet 5', 'objet 6']);
  assert.deepEqual(reader.choices.at(-1), {
    id: 0x568,
    label: 'Action 104, objet 5',
    kind: 'action',
    object: 0,
  });
  assert.equal(reader.press('Action 104, objet 5').text, '1 0 0.');
  assert.deepEqual(reader.labels, ['.', 'Action 104, objet 6']);
});

test('80 ff lists what is carried', async () => {
  assert.equal((await pressed([`${ON} 80 ff`])).text, '0 0 0.\n\nTu n’as aucun objet.');
  assert.equal(
    (await pressed([`${ON} 83 02 83 01 80 ff`])).text,
    '0 0 0.\n\nTu as : objet 1, objet 2.',
  );
});

test('90 shows a screen, which stays until another is chosen', async () => {
  assert.equal((await pressed([`${ON} 90 03 90 02 00`])).text, 'two.');
  const reader = await pressed([`${ON} 01 01 95 02 01 00`, `${ON} 95 01 01 90 03 00`]);
  assert.equal(reader.press(1).text, 'three.');
});

test('a bare Ok on a room’s screen sends event 0, then shows the home', async () => {
  const reader = await pressed([`${ON} 90 02 00`, '0d 00 00 95 01 05 00']);
  assert.deepEqual(reader.labels, ['.', 'Ok']);
  assert.equal(reader.press('Ok').text, '5 0 0.');
  assert.equal((await pressed([`${ON} 90 02 00`, '0d 00 00 90 03'])).press('Ok').text, 'three.');
});

test('91 shows a global screen, and Ok goes back without an event', async () => {
  const reader = await pressed([`${ON} 90 03 91 01 00`, '0d 00 00 90 02']);
  assert.equal(reader.text, 'first');
  assert.equal(reader.press('Ok').text, 'three.');
});

test('a global screen with no Ok of its own is no trap', async () => {
  assert.equal((await pressed([`${ON} 91 02 00`])).press('Ok').text, '0 0 0.');
});

test('96 leaves a global screen, or else shows the home', async () => {
  assert.equal((await pressed([`${ON} 90 03 91 01 96 00`])).text, 'three.');
  assert.equal((await pressed([`${ON} 90 03 96 00`])).text, '0 0 0.');
});

test('97 offers only Ok, then carries on in the room’s screen', async () => {
  const reader = await pressed([`${ON} 91 02 97 95 01 01 00`, '0d 65 00 00']);
  assert.deepEqual([reader.text, reader.wait.choices.map(({ kind }) => kind)], ['second', ['ok']]);
  assert.equal(reader.press('Ok').text, '1 0 0.');
});

const CELLAR = { screens: ['cellar %f1 %f2 %c1', 'dark\\o', 'wet\\o'] };

test('8f shows the new room’s home, and the rest of the line runs', async () => {
  assert.equal(
    (await pressed([`${ON} 90 02 8f 02 95 01 01`], { others: [CELLAR] })).text,
    'cellar 1 0 0',
  );
});

test('8f skips the old room’s other lines, then runs the new room’s with no event', async () => {
  const others = [{ ...CELLAR, lines: [`${ON} 95 01 01`, '89 01 01 00'] }];
  const reader = await pressed([`${ON} 8f 02 fd`, `${ON} 95 01 02`], {
    others,
    ultimate: [`${ON} 95 02 01 87 01 09 00`],
  });
  assert.equal(reader.text, 'cellar 0 1 10');
});

test('93 sets the home, before or after 8f, unless the room’s lines pick another', async () => {
  for (const code of ['93 02 8f 02', '8f 02 93 02']) {
    assert.equal((await pressed([`${ON} ${code}`], { others: [CELLAR] })).text, 'dark');
  }
  const others = [{ ...CELLAR, lines: ['0a 01 01 00 89 01 01 00 90 03'] }];
  const reader = await pressed([`${ON} 93 02 8f 02`], { others });
  assert.deepEqual([reader.text, reader.press('Ok').text], ['wet', 'dark']);
  const inEarlierLine = await pressed([`${ON} 93 02 fd`, `${ON} 8f 02`], { others: [CELLAR] });
  assert.equal(inEarlierLine.text, 'cellar 0 0 0');
});

test('a global screen chosen before 8f is shown first', async () => {
  const reader = await pressed([`${ON} 91 01 8f 02`], { others: [CELLAR] });
  assert.deepEqual([reader.text, reader.press('Ok').text], ['first', 'cellar 0 0 0']);
});

test('the lists are tried in the order CONDGALE, room, CONDULTI', async () => {
  const more = { general: [`${ON} 87 01 01 00`], ultimate: [`${ON} 09 01 02 00 87 01 03 00`] };
  assert.equal((await pressed([`${ON} 09 01 01 00 87 01 02 00`], more)).text, '0 0 3.');
});

for (const [name, ending, expected] of [
  ['00 finishes its list', '00', '0 1 0.'],
  ['fd goes on to the next line', 'fd', '1 1 0.'],
  ['fa finishes the pass', 'fa', '0 0 0.'],
  ['fe jumps to a line, whose conditions count', 'fe 03', '0 1 7.'],
]) {
  test(name, async () => {
    const lines = [
      `${ON} ${ending} 87 01 01 00`,
      `${ON} 95 01 01 00`,
      `${F} 87 01 02 00 00`,
      `${ON} 89 01 07 00`,
    ];
    assert.equal((await pressed(lines, { ultimate: [`${ON} 95 02 01`] })).text, expected);
  });
}

test('fe from a game-wide list goes to the room’s line, which then runs only once', async () => {
  assert.equal((await pressed([`${ON} 89 01 01 00`], { general: [`${ON} fe 01`] })).text, '0 0 1.');
});

test('a0 runs the lines that start by testing its counter, then carries on', async () => {
  const lines = [`${ON} 87 01 03 00 a0 01 00 00 89 01 01 00 fa`];
  const ultimate = [
    'fa',
    '09 02 00 00 95 01 09',
    '09 01 03 00 95 01 01',
    '0a 01 09 00 95 02 01 fa',
    '0a 01 09 00 95 02 09',
  ];
  assert.equal((await pressed(lines, { ultimate })).text, '1 1 4.');
});

test('ae does nothing, and is reported', async () => {
  const { text, warnings } = await pressed([`${ON} ae 95 01 01`]);
  assert.equal(text, '1 0 0.');
  assert.match(
    warnings.join(),
    /^CONDSAL.DAT, room 1, line 1, offset 0007: what opcode ae does is not known/,
  );
});

test('ff shows the screen just chosen, and ends', async () => {
  const { text, milestone, wait, runs } = await pressed([`${ON} 90 03 ff`], {
    ultimate: [`${ON} 90 02`],
  });
  assert.deepEqual([text, milestone, wait.type], ['three.', 'won', 'ended']);
  assert.ok(runs.every(({ choice }) => choice === undefined));
});

test('fc offers the beginning, and the save point once there is one', async () => {
  const lines = [`${ON} 89 01 01 00 00`, '0d 02 00 83 01 91 01 97 fc'];
  const general = ['0e 00 87 01 0a 00'];
  const reader = await begin(
    dats({ rooms: [{ screens: ['%c1[1][2]'], lines }], global: ['dead'], general }),
  );
  reader.press(1, 2, 'Ok');
  assert.deepEqual(
    [reader.text, reader.milestone, reader.labels],
    ['dead', 'lost', ['Recommencer']],
  );
  assert.equal(reader.press('Recommencer').text, '1012');
  assert.equal(reader.press(1, 'Sauvegarder').milestone, 'saved');
  assert.deepEqual(
    reader.press(1, 2, 'Ok').choices.map(({ kind }) => kind),
    ['resume', 'restart'],
  );
  assert.deepEqual([reader.press('Reprendre à la sauvegarde').text, reader.objects], ['1112', []]);
});

test('an operand of 0 makes its kind count from 0', async () => {
  const others = [{ ...CELLAR, lines: ['0d 09 00 8f 00'] }];
  assert.equal((await pressed([`${ON} 8f 01 90 02`], { others })).text, 'dark');
  assert.equal((await pressed([`${ON} 90 02`, `${F} 90 00`])).text, 'three.');
  assert.equal((await pressed([`${ON} 91 01`, `${F} 91 00`])).text, 'second');
  assert.equal((await pressed([`${ON} fe 02`, `${F} fe 00`, `${ON} 90 03`])).text, 'three.');
});

test('an unknown opcode abandons its line, names its place, and the game goes on', async () => {
  const reader = await pressed(['0d 09 00 02 01', `${ON} 95 01 01 b7 95 01 02`, `${ON} 95 02 01`]);
  assert.equal(reader.text, '1 1 0.');
  // 2 for the group's size, 7 for the first line, 2 for this line's size, and 6 before the opcode.
  assert.deepEqual(reader.warnings, [
    'CONDSAL.DAT, room 1, line 2, offset 0011: opcode b7 is unknown. The rest of the line is skipped.',
  ]);
  assert.match(
    (await pressed([], { ultimate: [`${ON} 04 01`] })).warnings[0],
    /^CONDULTI.DAT, line 1, offset 0007: opcode 04/,
  );
});

for (const [code, problem] of [
  ['87 01 05', 'opcode 87 is cut off by the end of its line'],
  ['8f 09 95 01 01', 'there is no room 9'],
  ['90 04 95 01 01', 'there is no screen 4'],
  ['91 03 95 01 01', 'there is no global screen 3'],
  ['fe 02', 'there is no line 2'],
  ['93 09 96', 'Room 1 has no screen 9 to be its home'],
]) {
  test(`${problem}: a warning`, async () => {
    const { text, warnings } = await pressed([`${ON} ${code}`]);
    assert.deepEqual([text, warnings.length], ['0 0 0.', 1]);
    assert.ok(warnings[0].includes(problem), warnings[0]);
  });
}

for (const [name, lines, message] of [
  ['fe', ['fe 01'], /^CONDSAL.DAT, room 1, line 1, offset 0004: the scripts go round in a loop/],
  ['8f', ['8f 01'], /go round in a loop/],
  ['fe past a mistake', ['ae b7', 'fe 01'], /go round in a loop/],
  ['a0', [`${T} a0 01 00 00`], /counters set each other off in a loop, over 64 deep/],
]) {
  test(`a loop through ${name} gives control back, then ends with a sentence`, async () => {
    const game = await load(dats({ rooms: [{ screens: ['x'], lines }] }));
    const { updates, wait } = game.step(50);
    assert.equal(wait.type, 'busy');
    assert.ok(updates.length <= 2);
    assert.throws(() => advance(game), { code: 'fault', message });
    assert.throws(() => game.step(), { code: 'fault' });
  });
}

test('the smallest budget gives the same game', async () => {
  const files = dats({ rooms: [{ screens: [GAUGE], lines: ['0a 01 32 00 89 01 01 00 fe 01'] }] });
  assert.equal(advance(await load(files), 1).text, '0 0 50.');
});

test('controls that no text sends are offered by number', async () => {
  const rooms = [
    {
      screens: ['[1a]', '%b2\\o3'],
      lines: ['01', '02', '03', '04', '65'].map((it) => `0d ${it} 00 00`),
    },
  ];
  const { choices } = await begin(
    dats({ rooms, global: ['[4b]'], ultimate: ['0d 66 00 7e 0d 65 00 00'] }),
  );
  assert.deepEqual(
    choices.map(({ kind, label }) => `${kind} ${label}`),
    ['link a', 'button 101', 'button 102'],
  );
});

test('a control with a label shows only while a line would answer it', async () => {
  const rooms = [
    { screens: ['x'], lines: ['0d 65 00 01 01 00', '0d 66 00 95 01 01', '0d 67 00 01 02'] },
  ];
  const labels = {
    buttons: [{ event: 101, direction: 'north' }],
    rooms: [{ title: 'Cour', buttons: [{ event: 102, label: 'Sonner' }] }],
  };
  const reader = await begin(dats({ rooms, labels }));
  assert.deepEqual([reader.location, reader.labels], ['Cour', ['Sonner', '103']]);
  assert.deepEqual(reader.press('Sonner').choices[0], {
    id: 101,
    label: 'Nord',
    kind: 'exit',
    direction: 'north',
  });
});

test('a dead end offers a way back', async () => {
  assert.deepEqual((await begin(dats({ rooms: [{ screens: [] }] }))).labels, ['Recommencer']);
});

test('an input that does not fit changes nothing', async () => {
  const reader = await pressed([`${ON} 89 01 01 00`, '0d 68 05 ff']);
  for (const input of [
    { type: 'choice', id: 0x568 },
    { type: 'choice', id: 0x10003 },
    { type: 'line', text: '1' },
  ]) {
    assert.throws(() => reader.game.input(input), { code: 'unexpected-input' });
  }
  assert.equal(reader.press(1).text, '0 0 2.');
});

test('the format notes’ own example plays', async () => {
  const reader = await begin(
    dats({
      rooms: [],
      'MSG.DAT': hex(`2C 00  0B 00 5B 31 45 6E 74 72 65 5D 00  1D 00
        12 00 7B 25 66 31 7C 25 6D 31 7E 4F 75 69 7D 5C 6F 00  07 00 82 74 82 21 00  00 00  00 00  00 00`),
      'CONDSAL.DAT': hex('0C 00  08 00 0D 01 00 90 02 00  00 00  00 00'),
    }),
  );
  assert.deepEqual(reader.runs, [{ text: 'Entre', choice: 1 }]);
  assert.deepEqual([reader.press('Entre').text, reader.labels], ['été!', ['Ok']]);
  assert.equal(reader.press('Ok').text, 'Entre');
});

for (const [notation, line] of [
  ['A or B', '0d 01 00 7e 0d 02 00  0c fa 07 00'],
  ['A B or', '0d 01 00 0d 02 00 7e  0c fa 07 7f 00'],
  ['the roll between them', '0d 01 00 0c fa 07 7e 0d 02 00 00'],
]) {
  test(`0c rolls only if one of its line’s events has come (${notation})`, async () => {
    const reader = await begin(dats({ rooms: [{ screens: ['%f7 [1][2][3]'], lines: [line] }] }));
    const after = (event) => new Set([1, 2, 3, 4].map(() => parseInt(reader.press(event).text)));
    assert.deepEqual(after(3), new Set([0]));
    assert.ok(after(1).size > 1 && after(2).size > 1);
  });
}

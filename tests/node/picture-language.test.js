// Each instruction of the bitmap machine, and each reading of ours, as docs/pictures.md has them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { files, open, pixelsOf, png, script, stackAfter, warningsOf } from '../support/pictures.js';
import { start } from '../support/play.js';

const [TRUE, FALSE] = ['STORE "true"; NOT; NOT', 'STORE ""; NOT; NOT'];
const [RED, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 0, 0],
];
const END = 'DEFINE_BITMAP _ 1 1; RETURN_BITMAP _';

for (const [name, code, expected] of [
  ['GET_VM_VERSION is 1', 'GET_VM_VERSION', '1'],
  ['JMP', 'JMP end; STORE "skipped"; end: STORE "a"', 'a|'],
  ['JMP_TRUE jumps', `${TRUE}; JMP_TRUE end; STORE "b"; end: STORE "a"`, 'a|'],
  ['JMP_TRUE stays', `${FALSE}; JMP_TRUE end; STORE "b"; end: STORE "a"`, 'a|b|'],
  ['JMP_FALSE jumps', `${FALSE}; JMP_FALSE end; STORE "b"; end: STORE "a"`, 'a|'],
  ['JMP_FALSE stays', `${TRUE}; JMP_FALSE end; STORE "b"; end: STORE "a"`, 'a|b|'],
  ['SKIP_TRUE', `${TRUE}; SKIP_TRUE; # none; STORE "a"; ${FALSE}; SKIP_TRUE; STORE "b"`, 'b|'],
  ['SKIP_FALSE', `${TRUE}; SKIP_FALSE; STORE "a"; ${FALSE}; SKIP_FALSE; STORE "b"`, 'a|'],
  ['CALL pushes pc, bp and n', 'STORE "a"; CALL f 1; DROP; f: CALL g 0; g:', '0|3|4|1|0|2|a'],
  [
    'ARGUMENT 0 was pushed last',
    'STORE "a"; STORE "b"; CALL f 2; f: ARGUMENT 0; ARGUMENT 1',
    'a|b',
  ],
  [
    'RETURN leaves only its result',
    'JMP go; f: STORE "x"; STORE "r"; RETURN; go: STORE "k"; STORE "a"; CALL f 1',
    'r|k|',
  ],
  ['RETURN with nothing gives 0', 'JMP go; f: RETURN; go: CALL f 0', '0|'],
  [
    'RETURN puts bp back',
    'JMP go; g: RETURN; f: CALL g 0; ARGUMENT 0; RETURN; go: STORE "a"; CALL f 1',
    'a|',
  ],
  ['RETURN discards what arguments there are', 'JMP go; f: RETURN; go: STORE "a"; CALL f 5', '0|'],
  ['NOT', `${TRUE}; NOT; ${FALSE}; NOT`, 'true|false|'],
  [
    'LESS has the top on its left',
    'STORE "1"; STORE "2"; LESS; STORE "2"; STORE "-1"; LESS; STORE "3"; DUP; LESS',
    'false|true|false|',
  ],
  [
    'MORE has the top on its left',
    'STORE "9"; STORE "10"; MORE; STORE "2"; STORE "1"; MORE; STORE "3"; DUP; MORE',
    'false|false|true|',
  ],
  [
    'EQUAL compares integers',
    'STORE "07"; STORE "7"; EQUAL; STORE "a"; STORE "b"; EQUAL; STORE "1"; STORE "2"; EQUAL',
    'false|true|true|',
  ],
  [
    'booleans are 1 and 0',
    `${TRUE}; GET_VM_VERSION; EQUAL; ${FALSE}; STORE "0"; EQUAL`,
    'true|true|',
  ],
  ['an empty stack is 0', 'STORE "0"; EQUAL', 'true|'],
  ['an empty stack is false', 'NOT', 'true|'],
  [
    'a non-zero integer is true',
    'GET_VM_VERSION; NOT; JMP go; f: RETURN; go: CALL f 0; NOT',
    'true|false',
  ],
  ['DROP, with or without a value', 'DROP; STORE "a"; STORE "b"; DROP', 'a|'],
  ['DUP', 'DUP; STORE "a"; DUP', 'a|a|false|'],
  ['SWAP', 'STORE "a"; STORE "b"; SWAP', 'a|b|'],
  ['SWAP with one value', 'STORE "a"; SWAP', 'false|a|'],
  ['SWAP with none', 'SWAP', 'false|false|'],
  ['SELECT', `${TRUE}; SELECT "a" "b"; ${FALSE}; SELECT "c" "d"`, 'd|a|'],
  ['an unknown STATUS is false', 'STATUS nothing', 'false|'],
  ['FORMAT fills from the first popped', `STORE "a"; ${TRUE}; FORMAT 2 "%s-%s"`, 'true-a|'],
  ['FORMAT pops spare values', 'STORE "k"; STORE "a"; STORE "b"; FORMAT 2 "%s"', 'b|k'],
  ['FORMAT takes a missing value as empty', 'FORMAT 1 "<%s>"', '<>'],
  ['FORMAT and percent signs', 'STORE "5"; FORMAT 1 "%s%% %%s %d"', '5% %s %d'],
  ['FORMAT unquoted', 'STORE "a"; FORMAT 1  door %s x  // comment', 'door a x'],
  ['escapes', String.raw`STORE "\"a\\\n# //"`, '"a\\\n# //'],
  ['comments', '# STORE "a"; STORE "b"# c; STORE "d" // e;//', 'd|b|'],
  ['mnemonics in any case', 'store "a"; Dup', 'a|a'],
  ['labels are case-sensitive', 'JMP a; A: STORE "x"; a: STORE "y"', 'y|'],
  [
    'labels of any kind',
    'JMP 10; "10": JMP "a b"; "a b":JMP дверь; DUP; дверь:; x: y: STORE "a"',
    'a|',
  ],
]) {
  test(name, async () =>
    assert.equal(await stackAfter(code, expected.split('|').length), expected),
  );
}

for (const [mnemonic, table] of Object.entries({ AND: '0001', OR: '0111', XOR: '0110' })) {
  test(`${mnemonic} always pops both`, async () => {
    for (const [row, result] of [...table].entries()) {
      const code = `STORE "k"; STORE "${row >> 1}"; STORE "${row & 1}"; ${mnemonic}`;
      assert.equal(await stackAfter(code, 2), `${result === '1'}|k`);
    }
  });
}

test('a string is true if it is “true” in any case, or a number but 0', async () => {
  const texts = {
    TrUe: true,
    2: true,
    '-1': true,
    0.5: true,
    0: false,
    '0.0': false,
    yes: false,
    inf: false,
    '': false,
  };
  for (const [text, expected] of Object.entries(texts)) {
    assert.equal(await stackAfter(`STORE "${text}"; NOT; NOT`), `${expected}`, text);
  }
});

test('STATUS follows the host, and the statuses are found from the text', async () => {
  const code =
    'JMP go; STATUS "never run"; go: STATUS дверь; SELECT "red" "none"; DEFINE_BITMAP a 1 1; FETCH_BITMAP_INTO a; STATUS дверь; RETURN_BITMAP a';
  const { opening, send } = await open(code, { 'red.png': png(1, 1, RED) });
  assert.deepEqual(opening.of('settings')[0].statuses, [
    { id: 'never run', on: false },
    { id: 'дверь', on: false },
  ]);
  assert.deepEqual([pixelsOf(opening), opening.wait], [CLEAR, { type: 'idle' }]);
  assert.deepEqual(pixelsOf(send({ type: 'status', id: 'дверь', on: true })), RED);
  assert.throws(() => send('look'), { code: 'unexpected-input' });
});

for (const jump of [
  'JMP nowhere',
  `${TRUE}; JMP_TRUE nowhere`,
  `${FALSE}; JMP_FALSE nowhere`,
  'CALL nowhere 0',
]) {
  test(`${jump.split('; ').at(-1)} goes to the first instruction, with a warning`, async () => {
    // The second time round, the bitmap exists and so the fetch pops.
    const code = `STORE "1"; STORE "0"; FETCH_BITMAP_INTO a; JMP_TRUE done; DEFINE_BITMAP a 2 1; ${jump}; done: RETURN_BITMAP a`;
    const { opening } = await open(code);
    assert.match(
      warningsOf(opening)[0],
      /^Line \d+: there is no label “nowhere”, so this goes to the start\.$/,
    );
    assert.equal(opening.of('image')[0].width, 2);
  });
}

test('text that spells no integer warns once, on its line', async () => {
  const { opening } = await open(`STORE "1.5"; DUP; EQUAL; ${END}`);
  const message = 'Line 3: “1.5” is not an integer, so it counts as 0.';
  assert.deepEqual(opening.of('warning'), [{ type: 'warning', message, line: 3 }]);
});

const images = { 'red.png': png(1, 1, RED), 'wide.png': png(3, 1, [...RED, ...RED, ...RED]) };
const fetched = (id, image, size = '1 1') =>
  `DEFINE_BITMAP ${id} ${size}; STORE "${image}"; FETCH_BITMAP_INTO ${id}`;

for (const [name, code, expected, warning] of [
  ['a new bitmap is transparent', 'DEFINE_BITMAP a 1 2', [CLEAR, CLEAR]],
  ['defining again changes nothing', `${fetched('a', 'red')}; DEFINE_BITMAP a 5 5`, [RED]],
  ['fetching clips', fetched('a', 'wide', '2 2'), [RED, RED, CLEAR, CLEAR]],
  ['fetching clears first', `${fetched('a', 'wide', '2 1')}; ${fetched('a', 'red')}`, [RED, CLEAR]],
  [
    'an unknown image clears',
    `${fetched('a', 'red')}; ${fetched('a', 'blue')}`,
    [CLEAR],
    'there is no image “blue”; the images are red, wide.',
  ],
  [
    'fetching into nothing pops nothing',
    'STORE "red"; FETCH_BITMAP_INTO A; DEFINE_BITMAP a 1 1; FETCH_BITMAP_INTO a',
    [RED],
    '“A” has not been defined, so nothing is fetched or popped.',
  ],
  [
    'blending aligns corners',
    `${fetched('b', 'red')}; DEFINE_BITMAP a 2 2; blend_bitmap b into a`,
    [RED, CLEAR, CLEAR, CLEAR],
  ],
  [
    'blending clips',
    `${fetched('b', 'wide', '3 3')}; DEFINE_BITMAP a 1 2; BLEND_BITMAP b INTO a`,
    [RED, CLEAR],
  ],
  [
    'what was clipped off stays off',
    `${fetched('b', 'wide')}; DEFINE_BITMAP a 2 1; BLEND_BITMAP b INTO a`,
    [RED, CLEAR],
  ],
  [
    'undefined bitmaps are not blended or recoloured',
    `${fetched('a', 'red')}; BLEND_BITMAP x INTO a; BLEND_BITMAP a INTO x; COLORIZE_BITMAP x 0 100 50 9`,
    [RED],
  ],
  [
    'with no colour nothing is recoloured',
    `${fetched('a', 'red')}; COLORIZE_BITMAP a 0 100 50 9`,
    [RED],
  ],
]) {
  test(name, async () => {
    const { opening } = await open(`${code}; RETURN_BITMAP a; RETURN`, images);
    assert.deepEqual(pixelsOf(opening), expected.flat());
    assert.deepEqual(
      warningsOf(opening).map((it) => it.endsWith(warning)),
      warning ? [true] : [],
    );
  });
}

test('a bitmap can be blended into itself', async () => {
  const code = `${fetched('a', 'half')}; BLEND_BITMAP a INTO a; RETURN_BITMAP a`;
  assert.deepEqual(
    pixelsOf((await open(code, { 'half.png': png(1, 1, [9, 8, 7, 128]) })).opening),
    [9, 8, 7, 192],
  );
});

test('drawing on a bitmap leaves the image that it was fetched from alone', async () => {
  const { send } = await open(
    `${fetched('a', 'red')}; COLORIZE_BITMAP a 0 100 50 0; RETURN_BITMAP a`,
    images,
  );
  assert.deepEqual(pixelsOf(send({ type: 'color', color: '#1e66d0' })), [0x1e, 0x66, 0xd0, 255]);
  assert.deepEqual(pixelsOf(send({ type: 'color' })), RED);
});

for (const [code, line, message] of [
  ['STORE "a"; ARGUMENT 0', 2, 'argument 0 lies outside the stack'],
  ['STORE "a"; CALL f 1; f: ARGUMENT 1', 3, 'argument 1 lies outside the stack'],
  ['RETURN', 1, 'RETURN has no CALL to return from'],
  [
    'CALL f 0; f: DROP; RETURN',
    3,
    'RETURN found that what its CALL had pushed was popped or changed',
  ],
  [
    'CALL f 0; f: DROP; STORE "0"; RETURN',
    4,
    'RETURN found that what its CALL had pushed was popped or changed',
  ],
  [
    'DEFINE_BITMAP a 1 1; GET_VM_VERSION; FETCH_BITMAP_INTO a',
    3,
    'FETCH_BITMAP_INTO needs a string on the stack, to name the image',
  ],
  ['DEFINE_BITMAP a 1 1; RETURN_BITMAP A', 2, 'the bitmap “A” has not been defined'],
  ['DUP; DUP', 2, 'the script ran off its end with no RETURN_BITMAP'],
]) {
  test(`a fault: ${code}`, () =>
    assert.rejects(open(code), { code: 'fault', line, message: `Line ${line}: ${message}.` }));
}

for (const [code, line, column, message] of [
  ['DUP;;дверь: STOER "a"', 3, 8, '“STOER” is not an instruction; perhaps STORE is meant'],
  ['blend a INTO b', 1, 1, '“blend” is not an instruction; perhaps BLEND_BITMAP is meant'],
  ['PAINT', 1, 1, '“PAINT” is not an instruction'],
  ['a: DUP; a:', 2, 1, 'the label “a” is already defined'],
  ['JMP # where?', 1, 5, 'expected a label'],
  ['JMP a\0', 1, 5, 'this word has an invisible control character in it'],
  ['DUP 2', 1, 5, 'expected the end of the line, not “2”'],
  ['STORE “a”', 1, 7, 'expected a string in straight double quotes, not ““a””'],
  ['STORE "a', 1, 7, 'this string has no closing quote'],
  ['STORE "a\\t"', 1, 7, 'in a string, \\ must be followed by ", \\ or n'],
  ['BLEND_BITMAP a ONTO b', 1, 16, 'expected INTO, not “ONTO”'],
  ['CALL f -1', 1, 8, 'expected a count from 0 to 65536, not “-1”'],
  ['FORMAT 1 "%s%s"', 1, 10, 'there are 2 of %s here, but FORMAT takes 1'],
  ['COLORIZE_BITMAP a 0 150 50 9', 1, 21, 'expected a saturation from 0 to 100, not “150”'],
  ['COLORIZE_BITMAP a NaN 50 50 9', 1, 19, 'expected a hue in degrees, not “NaN”'],
]) {
  test(`a load error: ${message}`, () =>
    assert.rejects(open(code), {
      code: 'syntax',
      line,
      column,
      message: `“test.bvm” cannot be run. Line ${line}, column ${column}: ${message}.`,
    }));
}

test('a new script replaces the old, unless it has a mistake; a fault ends only its run', async () => {
  const { send } = await start(files({ 'a.bvm': script(END) }));
  const edit = (text) => send({ type: 'script', text: script(text) });
  assert.throws(() => edit('DUP; DUPE'), { code: 'syntax', line: 2 });
  assert.equal(send({ type: 'status', id: 'ok', on: false }).of('image')[0].width, 1);
  assert.throws(() => edit('DEFINE_BITMAP a 3 1; STATUS ok; SKIP_FALSE; RETURN_BITMAP a'), {
    code: 'fault',
  });
  assert.equal(send({ type: 'status', id: 'ok', on: true }).of('image')[0].width, 3);
});

// Descriptors, images and limits.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { crc32, deflateSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { CAR, fixture, scratch } from '../support/files.js';
import { files, open, pixelsOf, png, script, warningsOf } from '../support/pictures.js';
import { cli, start } from '../support/play.js';

const [RED, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const show = (image, size) =>
  script(`DEFINE_BITMAP a ${size}; STORE "${image}"; FETCH_BITMAP_INTO a; RETURN_BITMAP a`);
const folder = (path) =>
  Object.fromEntries(readdirSync(path).map((name) => [name, readFileSync(join(path, name))]));

/** A PNG from its header's fields, its filtered rows and any other chunks. */
function rawPng({ width = 2, height = 1, depth, type, interlace = 0, rows, chunks = {} }) {
  const header = Buffer.of(0, 0, 0, 0, 0, 0, 0, 0, depth, type, 0, 0, interlace);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const all = { IHDR: header, ...chunks, IDAT: deflateSync(Buffer.from(rows)), IEND: [] };
  const number = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const parts = Object.entries(all).flatMap(([id, data]) => {
    const body = Buffer.concat([Buffer.from(id), Buffer.from(data)]);
    return [number(data.length), body, number(crc32(body))];
  });
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...parts]);
}

const grey = (level, alpha = 255) => [level, level, level, alpha];
const palette = { PLTE: [255, 0, 0, 0, 0, 255], tRNS: [9] };
const FAINT_RED_AND_BLUE = [[255, 0, 0, 9], BLUE];
for (const [type, depth, bytes, expected, chunks] of [
  [0, 1, [0b01000000], [grey(0), grey(255)]],
  [0, 2, [0b01100000], [grey(85), grey(170)]],
  [0, 4, [0x1e], [grey(17), grey(238)]],
  [0, 8, [7, 200], [grey(7, 0), grey(200)], { tRNS: [0, 7] }],
  [0, 16, [7, 7, 200, 200], [grey(7), grey(200)]],
  [
    2,
    8,
    [1, 2, 3, 4, 5, 6],
    [
      [1, 2, 3, 255],
      [4, 5, 6, 0],
    ],
    { tRNS: [0, 4, 0, 5, 0, 6] },
  ],
  [
    2,
    16,
    [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6],
    [
      [1, 2, 3, 255],
      [4, 5, 6, 255],
    ],
  ],
  [3, 1, [0b01000000], FAINT_RED_AND_BLUE, palette],
  [3, 2, [0b00010000], FAINT_RED_AND_BLUE, palette],
  [3, 4, [0x01], [RED, BLUE], { PLTE: palette.PLTE }],
  [3, 8, [0, 1], FAINT_RED_AND_BLUE, palette],
  [4, 8, [1, 2, 3, 4], [grey(1, 2), grey(3, 4)]],
  [4, 16, [1, 1, 2, 2, 3, 3, 4, 4], [grey(1, 2), grey(3, 4)]],
  [
    6,
    8,
    [1, 2, 3, 4, 5, 6, 7, 8],
    [
      [1, 2, 3, 4],
      [5, 6, 7, 8],
    ],
  ],
  [
    6,
    16,
    [1, 2, 3, 4, 5, 6, 7, 8].flatMap((it) => [it, it]),
    [
      [1, 2, 3, 4],
      [5, 6, 7, 8],
    ],
  ],
]) {
  test(`a PNG of colour type ${type} and depth ${depth}`, async () => {
    const image = rawPng({ type, depth, chunks, height: 2, rows: [0, ...bytes, 0, ...bytes] });
    assert.deepEqual(
      pixelsOf((await open(show('i', '2 2'), { 'i.png': image })).opening),
      [expected, expected].flat(2),
    );
  });
}

test('an interlaced PNG', async () => {
  const image = rawPng({ type: 0, depth: 8, height: 2, interlace: 1, rows: [0, 1, 0, 2, 0, 3, 4] });
  assert.deepEqual(
    pixelsOf((await open(show('i', '2 2'), { 'i.png': image })).opening),
    [1, 2, 3, 4].flatMap((it) => grey(it)),
  );
});

test('another kind of image is decoded by the host, once', async () => {
  const jpeg = Uint8Array.of(0xff, 0xd8, 0xff, 0xe0);
  const { opening, send } = await open(show('i', '1 1'), { 'i.jpg': jpeg });
  assert.deepEqual(opening.wait, { type: 'decode', bytes: jpeg });
  assert.throws(() => send({ type: 'cancel' }), {
    code: 'fault',
    message: /^Line 3: “i.jpg” could not be decoded/,
  });
  assert.equal(send({ type: 'color' }).wait.type, 'decode');
  const image = { type: 'image', width: 1, height: 1, pixels: Uint8Array.from(RED) };
  assert.throws(() => send({ ...image, width: 2 }), { code: 'bad-argument' });
  assert.deepEqual(pixelsOf(send(image)), RED);
  assert.deepEqual(pixelsOf(send({ type: 'script', text: show('i', '1 1') })), RED);
});

test('version 1 of the script and descriptor formats still opens', async () => {
  const { game, opening } = await start(files(folder(fixture('../formats/picture-1'))));
  assert.equal(game.info.title, 'Lamp');
  assert.deepEqual(opening.of('settings'), [
    { type: 'settings', statuses: [{ id: 'lit', on: true }], color: '#00ff00' },
  ]);
  assert.deepEqual(pixelsOf(opening), [BLUE, CLEAR, CLEAR, [0, 255, 0, 255]].flat());
});

test('version 2 of the descriptor still opens, and render takes its choices and colours', async (t) => {
  const path = fixture('../formats/picture-2');
  const { opening } = await start(files(folder(path)));
  assert.deepEqual(pixelsOf(opening), [128, 0, 0, 255, 0, 0, 255, 51, 0, 255, 0, 255]);
  const [{ statuses, choices, colors }] = opening.of('settings');
  assert.deepEqual(
    [...statuses, ...choices, ...colors].map((it) => it.label),
    ['The last dot', 'Dot', 'Shade', 'Paint'],
  );
  const out = join(scratch(t), 'out.png');
  const flags = '--status dot=blue --color shade=#ffffff --color paint=yellow'.split(' ');
  assert.equal(cli(['render', join(path, 'layers.json'), '-o', out, ...flags]).stderr, '');
  assert.deepEqual(
    [...PNG.sync.read(readFileSync(out)).data],
    [...BLUE, ...CLEAR, 255, 255, 0, 255],
  );
});

test('an offset may be negative, or far outside', async () => {
  for (const [x, expected] of [
    [-1, BLUE],
    [-(2 ** 31), CLEAR],
    [2 ** 31 - 1, CLEAR],
  ]) {
    const descriptor = { script: 'test.bvm', images: { i: { file: 'p.png', x } } };
    const { opening } = await open(show('i', '1 1'), {
      'd.json': descriptor,
      'p.png': png(2, 1, [...RED, ...BLUE]),
    });
    assert.deepEqual(pixelsOf(opening), expected);
  }
});

const SCRIPT = show('red', '1 1');
const IMAGE = png(1, 1, RED);
const DESCRIBED = {
  'd.json': { script: 's.bvm', images: { red: 'art/r.png' } },
  's.bvm': SCRIPT,
  'art/r.png': IMAGE,
};
const zipped = (contents) =>
  zipSync(Object.fromEntries(files(contents).map(({ name, bytes }) => [`Top/${name}`, bytes])));

for (const [name, contents] of Object.entries({
  'no descriptor': files({
    's.bvm': SCRIPT,
    'art/red.png': IMAGE,
    'package.json': { scripts: {} },
  }),
  'a descriptor that lists no images': files({
    'd.json': { script: 's.bvm' },
    's.bvm': SCRIPT,
    'red.png': IMAGE,
  }),
  'a BOM, CRLF and tabs': files({
    's.bvm': `\ufeff\r\n\t${SCRIPT.replaceAll('\n', ' \r\n')}`,
    'red.png': IMAGE,
  }),
  'lone CRs': files({ 's.bvm': SCRIPT.replaceAll('\n', '\r'), 'red.png': IMAGE }),
  'wrong extensions and letter case': files({ 's.txt': SCRIPT, 'RED.JPG': IMAGE }),
  'a folder': files({ ...DESCRIBED, 'other/r.png': png(1, 1, BLUE) }),
  'a decomposed file name': zipped({
    's.bvm': show('чёрный', '1 1'),
    ['чёрный.png'.normalize('NFD')]: IMAGE,
  }),
  'other JSON beside it': files({
    's.bvm': SCRIPT,
    'red.png': IMAGE,
    'package.json': { keywords: ['script'] },
  }),
  'a folder in a zip': zipped({ ...DESCRIBED, '__MACOSX/._s.bvm': '\0' }),
  'its files dropped loose': files({
    'D.JSON': `\ufeff${JSON.stringify(DESCRIBED['d.json'])}`,
    'S.BVM': SCRIPT,
    'R.PNG': IMAGE,
  }),
  'Windows paths': files({
    'a/d.json': { script: '.\\s.bvm', images: { red: '..\\r.png' } },
    'a/s.bvm': SCRIPT,
    'r.png': IMAGE,
    'a/r.png': png(1, 1, BLUE),
  }),
})) {
  test(`a picture is drawn with ${name}`, async () => {
    const { opening } = await start(contents);
    assert.deepEqual([pixelsOf(opening), warningsOf(opening)], [RED, []]);
  });
}

for (const [name, contents, expected] of [
  [
    'missing files',
    { 'd.json': DESCRIBED['d.json'] },
    { code: 'missing-files', missing: ['art/r.png', 's.bvm'] },
  ],
  [
    'a trailing comma',
    { ...DESCRIBED, 'd.json': '{\n"script": "s.bvm",\n}' },
    { code: 'syntax', message: /^“d.json” .* line 3/ },
  ],
  [
    'a comment in the descriptor',
    { ...DESCRIBED, 'd.json': '// Mine\n{ "script": "s.bvm" }' },
    { message: /^“d.json” .* line 1/ },
  ],
  [
    'a misspelt colour',
    { ...DESCRIBED, 'd.json': { script: 's.bvm', color: 'rde' } },
    { message: /#rrggbb/ },
  ],
  [
    'a later version',
    { ...DESCRIBED, 'd.json': { script: 's.bvm', version: 3 } },
    { code: 'unsupported' },
  ],
  [
    'two images of one name',
    { 's.bvm': SCRIPT, 'a/red.png': IMAGE, 'b/red.png': IMAGE },
    { message: /Both “a\/red.png” and “b\/red.png”/ },
  ],
  [
    'another encoding',
    { 's.bvm': Buffer.from('DUP\n# é', 'latin1') },
    { message: /not UTF-8 text, from line 2/ },
  ],
  [
    'half a PNG',
    { 's.bvm': SCRIPT, 'red.png': IMAGE.subarray(0, 40) },
    { message: /“red.png” is a PNG that is damaged/ },
  ],
]) {
  test(`${name}: a sentence says so`, () => assert.rejects(start(files(contents)), expected));
}

const HUGE = {
  'huge.png': rawPng({ width: 100_000, height: 100_000, depth: 8, type: 6, rows: [0] }),
  'red.png': IMAGE,
};
const doubled = (times) => `STORE "x"; ${'DUP; FORMAT 2 "%s%s"; '.repeat(times)}`;
const END = 'DEFINE_BITMAP end 1 1; RETURN_BITMAP end';

for (const [name, code, message] of [
  ['an endless loop', 'a: JMP a', /10 million instructions/],
  ['runaway recursion', 'a: CALL a 0', /65,536 values/],
  [
    'a loop of huge blends',
    'DEFINE_BITMAP a 8192 8192; STORE "red"; FETCH_BITMAP_INTO a; b: BLEND_BITMAP a INTO a; JMP b',
    /500 million pixels/,
  ],
  [
    'a loop of thin blends',
    'DEFINE_BITMAP a 1 8192; STORE "red"; FETCH_BITMAP_INTO a; b: BLEND_BITMAP a INTO a; JMP b',
    /500 million pixels/,
  ],
  [
    'too many large bitmaps',
    'DEFINE_BITMAP a 8192 8192; DEFINE_BITMAP b 8192 8192; DEFINE_BITMAP c 1 1',
    /^Line 3.*512 MiB/,
  ],
  [
    'a PNG that claims absurd dimensions',
    show('huge', '1 1'),
    /“huge.png” is 100000 by 100000 pixels/,
  ],
  ['a string that doubles', `${doubled(21)}${END}`, /1 MiB/],
  ['long strings without end', `${doubled(19)}a: DUP; FORMAT 1 "%s!"; JMP a`, /64 MiB of text/],
]) {
  test(`${name} ends with a sentence`, () => assert.rejects(open(code, HUGE), { message }));
}

test('a palette that is not whole colours is damage', async () => {
  const image = rawPng({ type: 3, depth: 8, rows: [0, 0, 0], chunks: { PLTE: [1, 2, 3, 4] } });
  await assert.rejects(open(show('i', '1 1'), { 'i.png': image }), {
    code: 'fault',
    message: /damaged/,
  });
});

test('a whole number may be written with a point', async () => {
  const descriptor = '{"script":"test.bvm","images":{"i":{"file":"i.png","x":1.0}},"version":1.0}';
  const { opening } = await open(show('i', '2 1'), {
    'd.json': descriptor,
    'i.png': png(1, 1, RED),
  });
  assert.deepEqual(pixelsOf(opening), [...CLEAR, ...RED]);
});

test('a missing image is not stood in for by its namesake', async () => {
  for (const present of ['on/a.png', 'a.png']) {
    const descriptor = { script: 'test.bvm', images: { on: present, off: 'off/a.png' } };
    await assert.rejects(open(SCRIPT, { 'd.json': descriptor, [present]: IMAGE }), {
      missing: ['off/a.png'],
    });
  }
});

test('render finds a descriptor’s files wherever they are, and images that it does not list', (t) => {
  const top = scratch(t);
  mkdirSync(join(top, 'in'));
  const images = { a: 'red.png', b: './red.png', red: '../red.png' };
  const contents = {
    'red.png': png(1, 1, BLUE),
    'in/red.png': IMAGE,
    'in/s.bvm': SCRIPT,
    'in/s.json': { script: 's.bvm' },
    'in/up.json': { script: 's.bvm', images },
  };
  for (const { name, bytes } of files(contents)) writeFileSync(join(top, name), bytes);
  for (const [path, expected] of [
    ['in/up.json', BLUE],
    ['in/s.json', RED],
    ['in/s.bvm', RED],
  ]) {
    assert.equal(cli(['render', path, '-o', 'out'], '', { cwd: top }).stderr, '');
    assert.deepEqual([...PNG.sync.read(readFileSync(join(top, 'out'))).data], expected);
  }
});

test('render writes what the module draws, from a descriptor, a script or a folder', async (t) => {
  const out = join(scratch(t), 'out.png');
  const { game, send } = await start(files(folder(CAR)));
  game.input({ type: 'status', id: 'boot', on: true });
  game.input({ type: 'status', id: 'lights', on: false });
  const expected = send({ type: 'color', color: '#c08000' }).of('image')[0].pixels;
  for (const path of ['car.json', 'car.bvm', '']) {
    const { stderr } = cli([
      'render',
      join(CAR, path),
      '-o',
      out,
      '--status',
      'boot',
      '--status',
      'lights=false',
      '--color',
      '#C08000',
    ]);
    assert.equal(stderr, '');
    const { data, width } = PNG.sync.read(readFileSync(out));
    assert.ok(data.equals(expected));
    // The lower door is drawn in the key colour, which becomes exactly the host's.
    assert.equal(data.readUInt32BE(4 * (350 * width + 500)), 0xc08000ff);
  }
});

test('render says what it cannot do', (t) => {
  const out = join(scratch(t), 'out.png');
  for (const [args, message, status] of [
    [['render', CAR], /needs -o/, 1],
    [['render', CAR, '-o', out, '--color', 'rde'], /#rrggbb/, 1],
    [['render', fixture('saves/story.z5'), '-o', out], /use play/, 1],
    [['play', CAR], /use render/, 1],
    [['render', CAR, '-o', out, '--status', 'bonnet'], /reads no status “bonnet”/, 0],
  ]) {
    const result = cli(args);
    assert.match(result.stderr, message);
    assert.equal(result.status, status);
  }
});

test('disasm lists a script', (t) => {
  const path = join(scratch(t), 'a.bvm');
  writeFileSync(
    path,
    '# A comment\nstatus   "a b"\nagain: jmp_true again // round\nformat 1 <%s>\n',
  );
  const listing = [
    '0000: STATUS "a b"  # line 2\n',
    '0001: JMP_TRUE again  # line 3, to 0001\n',
    '0002: FORMAT 1 <%s>  # line 4\n',
  ];
  assert.equal(cli(['disasm', path]).stdout, listing.join(''));
  assert.equal(cli(['disasm', path, '--at', '2']).stdout, listing[2]);
});

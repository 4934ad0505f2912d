// For each limit, files of any size up to it and past it. `node limits.js NAME SIZE` runs one in a
// process of its own, and prints how that ended and what it took.

import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { load } from 'triptych-player';
import { engine } from '../../api/engine.js';
import { dats } from './adventures.js';
import { assemble, blorb } from './assemble.js';
import { files, png, script } from './pictures.js';

const MIB = 2 ** 20;
const CAPS = { mebibytes: 1024, seconds: 120 };

const QUIT = assemble({ code: 'ba' });
const END = 'DEFINE_BITMAP end 1 1; RETURN_BITMAP end';
const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const picture = (code, others) => files({ 'test.bvm': script(code), ...others });
const grey = (width, height) => png(width, height, Buffer.alloc(4 * width * height, 99));
const word = (value) => value.toString(16).padStart(4, '0');
const padded = (size) => ({ story: QUIT, padding: Buffer.alloc(size - QUIT.length) });

/** Alike but for their last bytes. */
const stories = (count) =>
  Object.fromEntries(list(count, (at) => [at, Buffer.concat([QUIT, Buffer.from(word(at))])]));

/** The language has no sums, so routine N runs `body` by calling the one before it twice. */
const routines = (body) =>
  `r0: ${body}; RETURN;` +
  list(24, (n) => `r${n + 1}: ${`CALL r${n} 0; DROP;`.repeat(2)} RETURN;`).join('');

/** Calls, each costing `costOf` its routine's number, and then single instructions. */
function callsWorth(total, costOf) {
  let code = '';
  for (let number = 24; number >= 0; number--)
    for (; total >= costOf(number); total -= costOf(number)) code += `CALL r${number} 0; DROP;`;
  return code + 'NOT;'.repeat(total);
}

/** As many of `unit` as fit between the two ends, and spaces for the rest. */
function filled(size, start, unit, end) {
  const room = size - start.length - end.length;
  return start + unit.repeat(room / unit.length).padEnd(room) + end;
}

/** Each is the largest size that is taken, what one more is told, and the files of a size. */
export const LIMITS = {
  'bytes, loose': [256 * MIB, /256 MiB/, (size) => files(padded(size))],
  'bytes, in a zip bomb': [256 * MIB, /256 MiB/, (size) => zipSync(padded(size), { level: 1 })],
  'pairs of bytes, in a Blorb': [
    128 * MIB,
    /256 MiB/,
    (size) => {
      const story = ['Exec', 0, 'ZCOD', QUIT];
      const room = 2 * size - blorb([story, ['Snd ', 3, 'OGGV', '']]).length;
      return blorb([story, ['Snd ', 3, 'OGGV', Buffer.alloc(room)]]);
    },
  ],
  'files, loose': [10_000, /10,000 files/, (size) => files(stories(size))],
  'files, in a zip': [10_000, /10,000 files/, (size) => zipSync(stories(size), { level: 0 })],
  'a bitmap’s side': [8192, /to 8192/, (size) => picture(`DEFINE_BITMAP a ${size} 8192; ${END}`)],
  'an image’s side': [
    8192,
    /8192 by 8192/,
    (size) =>
      picture(`DEFINE_BITMAP a 1 1; STORE "i"; FETCH_BITMAP_INTO a; ${END}`, {
        'i.png': grey(512, size),
      }),
  ],
  // One row is left for the image and the result.
  'rows of 8192 pixels, drawn on': [
    2 * 8192 - 1,
    /512 MiB/,
    (size) => {
      const drawn = (id, rows) =>
        `DEFINE_BITMAP ${id} 8192 ${rows}; ${`BLEND_BITMAP dot INTO ${id};`.repeat(2)}`;
      const both = drawn('a', Math.floor(size / 2)) + drawn('b', Math.ceil(size / 2));
      const dot = 'DEFINE_BITMAP dot 1 1; STORE "i"; FETCH_BITMAP_INTO dot';
      // This prefix draws too much to be left to a recipe, which would take no memory.
      const plainly = 'BLEND_BITMAP dot INTO dot;'.repeat(10);
      return picture(`${dot}; ${plainly} ${both} RETURN_BITMAP dot`, { 'i.png': grey(1, 1) });
    },
  ],
  'a script’s bytes': [
    4 * MIB,
    /4 MiB/,
    (size) => files({ 'test.bvm': filled(size, '', 'NOT\n', script(END)) }),
  ],
  'a descriptor’s bytes': [
    4 * MIB,
    /4 MiB/,
    (size) => picture(END, { d: filled(size, '{"script":"test.bvm","notes":[', '0,', '0]}') }),
  ],
  'a script’s stack': [65_536, /65,536 values/, (size) => picture('DUP;'.repeat(size) + END)],
  'a script’s string': [MIB, /1 MiB/, (size) => picture(`STORE "${'x'.repeat(size)}"; ${END}`)],
  'a script’s instructions': [
    10_000_000,
    /10 million instructions/,
    (size) =>
      picture(`${callsWorth(size - 2, (n) => 3 * (2 ** (n + 1) - 1))}${END};${routines('')}`),
  ],
  // Each counts as 1000 pixels. So does copying the image once, and fetching counts a little.
  'a script’s blends': [
    499_998,
    /500 million pixels/,
    (size) => {
      const fetch = (id) => `DEFINE_BITMAP ${id} 968 1; STORE "i"; FETCH_BITMAP_INTO ${id};`;
      const blends = `${callsWorth(size, (n) => 2 ** n)}${END};${routines('BLEND_BITMAP a INTO b')}`;
      return picture(fetch('a') + fetch('b') + blends, { 'i.png': grey(968, 1) });
    },
  ],
  'a story’s stack': [
    1_000_000,
    /1 million words/,
    (size) => {
      // push 00; inc_chk g00 03e7 ?~; store g00 00; inc_chk g01 THOUSANDS-1 ?~
      const thousands = word(Math.floor(size / 1000) - 1);
      const fill = `e8 7f 00 c5 4f 10 03e7 3ff8 0d 10 00 c5 4f 11 ${thousands} 3fee`;
      return assemble({ code: `${fill} ${'e8 7f 00'.repeat(size % 1000)} ba` });
    },
  ],
  // The test that ends the loop, and the lists' own ends, take the last few.
  'an event’s hundreds of instructions': [
    9999,
    /a million instructions/,
    (size) => {
      const count = Buffer.from(word(size), 'hex').reverse().toString('hex');
      const round = `0a 01 ${count} 89 01 01 00 ${'82 01'.repeat(97)} fe 01`;
      return dats({ rooms: [{ screens: ['x'], lines: [round] }] });
    },
  ],
  'markup’s depth': [
    64,
    /MSG.DAT has markup nested over 64 deep/,
    (size) => dats({ rooms: [{ screens: [`${'{%f1|'.repeat(size)}x${'}'.repeat(size)}`] }] }),
  ],
  'a source’s bytes': [
    4 * MIB,
    /4 MiB/,
    (size) => {
      const room = (at) => {
        const start = `flag f${at}\nroom r${at}\n> A [door].\nexit up: r${(at + 1) % 128}\n`;
        return filled(Math.floor((size + at) / 128), start, 'on [door] if f0: set f1\n', '\n');
      };
      return files({ 'test.adv': list(128, room).join('') });
    },
  ],
};

/** Throws if it runs out of time. Running out of memory is an error like any other. */
export function tryUnderCaps(name, size) {
  const cap = `--wasm-max-mem-pages=${16 * CAPS.mebibytes}`;
  const args = [cap, fileURLToPath(import.meta.url), name, size];
  const options = { encoding: 'utf8', timeout: 1000 * CAPS.seconds };
  const { stdout, stderr, error } = spawnSync(process.execPath, args, options);
  if (!stdout) throw error ?? new Error(stderr);
  return JSON.parse(stdout);
}

async function run(name, size) {
  const given = LIMITS[name][2](size);
  const engines = await Promise.all(['story', 'adventure', 'picture'].map((it) => engine(it)));
  const used = () => Math.max(...engines.map(({ memory }) => memory.buffer.byteLength));
  const [began, bytesAtStart] = [performance.now(), used()];
  let refusal;
  try {
    const game = await load(given, { pick: '0' });
    while (game.step().wait.type === 'busy');
  } catch ({ message }) {
    refusal = message;
  }
  const bytes = used() - bytesAtStart;
  return { refusal, milliseconds: performance.now() - began, bytes };
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(JSON.stringify(await run(process.argv[2], Number(process.argv[3]))));

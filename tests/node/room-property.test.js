// Compile, load and list agree, on seeded adventures.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engine } from '../../api/engine.js';
import { begin, hex, list, sourceFile } from '../support/adventures.js';
import { generator, randomAdventure } from '../support/random-adventure.js';

const { pack, load: loadGame } = await engine('adventure');
const SEEDS = Array.from({ length: 150 }, (_, index) => index + 1);

const packed = (source) =>
  pack(sourceFile(source)).files.map(({ name, bytes }) => ({ name, bytes: Buffer.from(bytes) }));
const inDos = (text) =>
  text.replaceAll('’', "'").replaceAll('œ', 'oe').replaceAll('À', 'A').replaceAll('Ж', '?');

test('a source, its seven files and its six all play as the manual says', async () => {
  const seen = { moves: 0, replies: 0, losses: 0 };
  for (const seed of SEEDS) {
    const random = generator(seed);
    const { source, model: newModel } = randomAdventure(random);
    const files = packed(source);
    const readers = await Promise.all(
      [sourceFile(source), files, files.slice(0, 6)].map((it) => begin(it)),
    );
    const expect = (text) =>
      assert.deepEqual(
        readers.map((it) => it.text),
        [text, text, inDos(text)],
        `seed ${seed}`,
      );
    const press = (label) => {
      const { id } = readers[0].choices.find((it) => it.label === label);
      readers.forEach((reader) => reader.press(id));
    };
    const model = newModel();
    for (let move = 0; move < 40 && model.labels().length; move++, seen.moves++) {
      expect(model.home());
      for (const { labels } of readers.slice(0, 2))
        assert.deepEqual(labels.toSorted(), model.labels(), `seed ${seed}`);
      const label = random.pick(model.labels());
      const { reply, isLost } = model.press(label);
      press(label);
      if (reply !== undefined) {
        expect(reply);
        press('Ok');
        seen.replies++;
      }
      assert.equal(readers[0].milestone === 'lost', isLost, `seed ${seed}`);
      if (isLost) {
        expect('Too many.');
        seen.losses++;
        break;
      }
    }
    assert.deepEqual(readers[1].warnings, []);
  }
  assert.ok(seen.moves > 2000 && seen.replies > 1000 && seen.losses > 5, JSON.stringify(seen));
});

const CP437 = { é: '\x82', '«': '\xae', '»': '\xaf' };
const OPCODES = {
  ...{
    'if-flag': '01 b',
    'if-carried': '03 b',
    'if-equal': '09 bw',
    'if-below': '0a bw',
    'if-event': '0d bb',
  },
  ...{
    'if-global-event': '0e b',
    or: '7e',
    and: '7f',
    gain: '83 b',
    drop: '85 b',
    'set-counter': '87 bw',
  },
  ...{
    add: '89 bw',
    subtract: '8a bw',
    room: '8f b',
    screen: '90 b',
    'global-screen': '91 b',
    'set-flag': '95 bb',
  },
  ...{ wait: '97', evaluate: 'a0 bw', stop: 'fa', lose: 'fc', 'next-line': 'fd' },
};

/** Assembles an instruction from its name and operands. */
function assemble(notation) {
  const [name, ...operands] = notation.trim().split(' ');
  const [opcode, widths = ''] = OPCODES[name].split(' ');
  assert.equal(operands.length, widths.length);
  const bytes = operands.flatMap((it, index) =>
    widths[index] === 'w' ? [it & 255, it >> 8] : [Number(it)],
  );
  return Buffer.from([parseInt(opcode, 16), ...bytes]);
}

test('the five files can be rebuilt from their listing', () => {
  for (const seed of SEEDS) {
    const files = packed(randomAdventure(generator(seed)).source);
    const bytesOf = (name) => files.find((it) => it.name === name).bytes;
    const sections = loadGame(files)
      .disassemble()
      .split('\n\n')
      .slice(1, -1)
      .map((section) => {
        const [heading, ...rows] = section.split('\n');
        const [screens, lines] = [[], []];
        for (const row of rows) {
          const [, kind, text] = row.match(/^ +(screen|part) \d+: "(.*)"$/) ?? [];
          const [, offset, bytes, notation] = row.match(/^ {4}(\w{4}): (.{13})([^;]*)/) ?? [];
          if (kind === 'screen') screens.push([]);
          if (kind) {
            const dos = text.replaceAll('\\r\\n', '\r\n').replace(/[é«»]/g, (it) => CP437[it]);
            screens.at(-1).push(Buffer.from(`${dos}\0`, 'latin1'));
          } else if (offset) {
            const file = bytesOf(heading.startsWith('Room') ? 'CONDSAL.DAT' : heading);
            assert.deepEqual(
              file.subarray(parseInt(offset, 16)).subarray(0, hex(bytes).length),
              hex(bytes),
            );
            lines.at(-1).push(assemble(notation));
          } else lines.push([]);
        }
        return {
          texts: list(screens.map(list)),
          scripts: list(lines.map((it) => Buffer.concat(it))),
        };
      });
    const [global, general, ultimate] = sections.splice(-3);
    const rebuilt = [
      sections.map((it) => it.texts),
      [global.texts],
      sections.map((it) => it.scripts),
      [general.scripts],
      [ultimate.scripts],
    ];
    assert.deepEqual(
      rebuilt.map(list),
      files.slice(0, 5).map((it) => it.bytes),
      `seed ${seed}`,
    );
  }
});

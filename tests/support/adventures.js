// Adventures from bytes written by hand, and a way to play them.

import assert from 'node:assert/strict';
import { load } from 'triptych-player';
import { advance, textOf } from './play.js';

export const hex = (text) => Buffer.from(text.replace(/\s/g, ''), 'hex');

export function chunk(payload) {
  const size = Buffer.alloc(2);
  size.writeUInt16LE(payload.length + 2);
  return Buffer.concat([size, payload]);
}

export const list = (payloads) => Buffer.concat([...payloads.map(chunk), hex('0000')]);

/** Each character is one byte. */
const string = (text) => Buffer.from(`${text}\0`, 'latin1');
const message = (parts) => (Array.isArray(parts) ? list(parts.map(string)) : string(parts));
const screensOf = (screens = []) => list(screens.map(message));
const linesOf = (lines = []) => list(lines.map(hex));

/** The six files. A room is `{ screens, lines }`; a screen a string or its parts; a line hexadecimal. */
export function dats({ rooms, global, general, ultimate, labels, ...replaced }) {
  const files = {
    'MSG.DAT': list(rooms.map(({ screens }) => screensOf(screens))),
    'MSGGEN.DAT': list([screensOf(global)]),
    'CONDSAL.DAT': list(rooms.map(({ lines }) => linesOf(lines))),
    'CONDGALE.DAT': list([linesOf(general)]),
    'CONDULTI.DAT': list([linesOf(ultimate)]),
    'INIT.DAT': Buffer.alloc(80),
    ...(labels && { 'LABELS.JSON': Buffer.from(JSON.stringify(labels)) }),
    ...replaced,
  };
  return Object.entries(files).map(([name, bytes]) => ({ name, bytes }));
}

export const sourceFile = (text, name = 'test.adv') => [{ name, bytes: Buffer.from(text) }];

/** A game at its first wait. Its fields describe what shows, and `warnings` gathers them all. */
export async function begin(files, options) {
  const game = await load(files, { seed: 1, ...options });
  const reader = {
    game,
    warnings: [],
    /** Each is a label, or an event number. */
    press(...wanted) {
      for (const it of wanted) {
        const choice = reader.wait.choices?.find(({ id, label }) => it === label || it === id);
        assert.ok(choice, `no “${it}” among ${reader.labels} after “${reader.text}”`);
        game.input({ type: 'choice', id: choice.id });
        look();
      }
      return reader;
    },
    type(text) {
      game.input({ type: 'line', text });
      return look();
    },
  };
  function look() {
    const { updates, wait, of } = advance(game);
    for (const update of updates) {
      if (update.type === 'clear') reader.runs = [];
      if (update.type === 'text') reader.runs.push(...update.runs);
      if (update.type === 'status') reader.location = update.location;
      if (update.type === 'inventory') reader.objects = update.objects;
      if (update.type === 'warning') reader.warnings.push(update.message);
    }
    const choices = (wait.choices ?? []).filter(({ kind }) => kind !== 'save');
    const [labels, milestone] = [choices.map(({ label }) => label), of('milestone')[0]?.kind];
    return Object.assign(reader, { wait, choices, labels, milestone, text: textOf(reader.runs) });
  }
  return look();
}

/** The labels that win the English sample. One in an array is tried until the text says so. */
export const LIGHTHOUSE_WALKTHROUGH = [
  ...['Ok', 'East', 'seaweed', 'West', 'North', 'fishing rod', ['Shake the tree', 'Bonk!']],
  ...['West', 'lantern', 'Ok', 'drawer', 'Light the lantern', 'Ok', 'trapdoor'],
  ...Array(7).fill('turn the dial'),
  ...['pull the handle', 'Down', 'blue one', 'Up', 'Out', 'South'],
  ...[
    ['Fish with the fishing rod', 'a sardine!'],
    'East',
    'East',
    'Give the shell',
    'West',
    'West',
  ],
  ...['North', 'North', 'Give the apple', 'East', 'Give the sardine', 'West', 'North'],
  ...['Use the big key', 'Ok', 'Up', 'window', 'Pour the can of oil', 'Fit the prism'],
  'Strike the matches',
];

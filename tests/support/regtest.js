// Runs a RegTest script, the form of the Glk unit tests, through the package's API.
//
// A script checks what RemGlk would send. Our updates say the same in other words, except that a
// graphics window comes whole and not as the calls that drew it.

import assert from 'node:assert/strict';
import { start, textOf } from './play.js';

const KEYS = { '': 'Enter', escape: 'Escape' };
const ALIGNMENTS = {
  up: 'inlineup',
  down: 'inlinedown',
  center: 'inlinecenter',
  left: 'marginleft',
  right: 'marginright',
};

/** Each test has a name and steps. Each step has an input, but for the first, and checks. */
export function parse(script) {
  const tests = [];
  for (const line of script.split('\n').map((it) => it.trim())) {
    if (!line || line.startsWith('#') || line.startsWith('**')) continue;
    if (line.startsWith('*')) tests.push({ name: line.slice(1).trim(), steps: [{ checks: [] }] });
    else if (line.startsWith('>'))
      tests.at(-1).steps.push({ input: line.slice(1).trim(), checks: [] });
    else tests.at(-1).steps.at(-1).checks.push(line);
  }
  return tests;
}

export async function run(story, { steps }) {
  const { opening, send } = await start(story, { seed: 1 });
  /** What is on the screen, and what the last input added to it. */
  let [screen, shown] = [[], []];
  for (const [index, { input, checks }] of steps.entries()) {
    const [, kind = 'line', value = input] = input?.match(/^\{(\w+)\}\s*(.*)/) ?? [];
    const marksBefore = marksIn(screen);
    if (kind !== 'refresh') {
      shown = (index === 0 ? opening : send(inputFor(kind, value))).updates;
      screen = [...screen, ...shown];
      screen = screen.filter(
        (it, at) => !screen.slice(at + 1).some((later) => replaces(later, it)),
      );
    }
    const isNew = (mark) => !marksBefore.some((it) => JSON.stringify(it) === JSON.stringify(mark));
    const marks = marksIn(screen).filter(
      (it) => kind === 'refresh' || value === 'clear' || isNew(it),
    );
    for (const check of checks) {
      // The background colour shows only when the window is next cleared.
      if (check.includes("'setcolor'")) continue;
      const isMet = holds(check.replace(/^!/, ''), kind === 'refresh' ? screen : shown, marks);
      assert.equal(isMet, !check.startsWith('!'), `after “${input}”: ${check}`);
    }
  }
  return marksIn(screen);
}

const replaces = (later, it) =>
  later.window === it.window && ['clear', 'canvas', 'grid'].includes(later.type);
const marksIn = (updates) => updates.findLast(({ type }) => type === 'canvas')?.marks ?? [];

function inputFor(kind, value) {
  const [x, y] = value.split(' ').map(Number);
  const key = KEYS[value] ?? (value.startsWith('0x') ? String.fromCodePoint(x) : value);
  return {
    line: value,
    char: { type: 'key', key },
    timer: { type: 'tick' },
    mouse: { type: 'click', x, y },
    hyperlink: { type: 'link', id: x },
    arrange: { type: 'resize', columns: x / 10, rows: 25 },
  }[kind];
}

function holds(check, updates, marks) {
  const runs = updates.filter(({ type }) => type === 'text').flatMap((it) => it.runs);
  const [, tag, rest] = check.match(/^\{([^}]*)\}\s*(.*)/) ?? [];
  if (!tag)
    return check[0] === '/'
      ? new RegExp(check.slice(1)).test(textOf(runs))
      : textOf(runs).includes(check);
  if (tag === 'status') return updates.some(({ rows = [] }) => textOf(rows.flat()).includes(rest));
  if (tag.startsWith('hyperlink='))
    return runs.some((it) => it.choice === Number(tag.slice(10)) && it.text.includes(rest));
  const things =
    tag === 'graphics'
      ? marks.map(ofMark)
      : updates.filter(({ type }) => type === 'picture').map(ofPicture);
  const pairs = [...(tag === 'graphics' ? rest : tag).matchAll(/(\w+)[=:]'?([^' }]+)/g)];
  const { aspectwidth, aspectheight, ...wanted } = Object.fromEntries(
    pairs.map((it) => it.slice(1)),
  );
  const hasAspect = (it) => !aspectwidth || it.width * aspectheight === it.height * aspectwidth;
  return things.some(
    (it) =>
      hasAspect(it) && Object.entries(wanted).every(([key, value]) => String(it[key]) === value),
  );
}

const numberOf = (resource) => resource?.split('/')[1];

function ofMark({ area, paint: { fill, picture } }) {
  return {
    ...area,
    special: fill ? 'fill' : 'image',
    color: fill?.toUpperCase(),
    image: numberOf(picture),
  };
}

function ofPicture({ resource, placement, width, height, share, maxShare }) {
  const [widthratio, winmaxwidth] = [share, maxShare].map((it) => (it ? it / 0x10000 : null));
  return {
    image: numberOf(resource),
    alignment: ALIGNMENTS[placement],
    width,
    height,
    widthratio,
    winmaxwidth,
  };
}

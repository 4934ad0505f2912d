// Runs a RegTest script, the form of the Glk unit tests, through `remglk`.

import assert from 'node:assert/strict';
import { connect, linesIn, metrics, textIn } from './remglk.js';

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

export function run(story, { steps }, options) {
  const { opening, send } = connect(story, options);
  for (const { input, checks } of steps) {
    const update = input === undefined ? opening : send(eventFor(input));
    assert.equal(update.type, 'update', update.message);
    for (const check of checks)
      assert.equal(holds(check.replace(/^!/, ''), update), check[0] !== '!', `${input}: ${check}`);
  }
}

function eventFor(input) {
  const [, type = 'line', value = input] = input.match(/^\{(\w+)\}\s*(.*)/) ?? [];
  const [x, y] = value.split(' ').map(Number);
  const fields = {
    line: { value },
    char: { value: value.startsWith('0x') ? String.fromCodePoint(x) : value || 'return' },
    mouse: { x, y },
    hyperlink: { value: x },
    arrange: { metrics: metrics(x) },
  };
  return { type, ...fields[type] };
}

function holds(check, update) {
  const [, tag, rest] = check.match(/^\{([^}]*)\}\s*(.*)/) ?? [];
  const text = textIn(update);
  if (!tag) return check[0] === '/' ? RegExp(check.slice(1)).test(text) : text.includes(check);
  if (tag === 'status') return textIn(update, 'lines').includes(rest);
  const spans = linesIn(update, 'text').flatMap((it) => it.content ?? []);
  if (tag.startsWith('hyperlink='))
    return spans.some((it) => it.hyperlink === Number(tag.slice(10)) && it.text.includes(rest));
  const pairs = [...(tag === 'graphics' ? rest : tag).matchAll(/(\w+)[=:]'?([^' }]+)/g)];
  return (tag === 'graphics' ? linesIn(update, 'draw') : spans).some((it) =>
    pairs.every(([, key, value]) => String(it[key]) === value),
  );
}

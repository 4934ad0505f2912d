// `remglk`. The shapes of its stanzas are those of GlkOte's and RemGlk's documentation.

import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { LIGHTHOUSE, SAMPLE, fixture, scratch } from '../support/files.js';
import { cli } from '../support/play.js';
import { INIT, connect, linesIn, metrics, textIn } from '../support/remglk.js';

const CELLARS = ['cellar/story.z5', 'cellar/story.ulx'].map(fixture);
const STYLES = fixture('events/styles.ulx');
const name = (value) => ({ type: 'specialresponse', response: 'fileref_prompt', value });

/** Runs the command once. Each stanza ends with a blank line. */
function remglk(cwd, args, ...events) {
  const input = events.map((it) => (typeof it === 'string' ? it : JSON.stringify(it))).join('\n');
  const { stdout, stderr, status } = cli(['remglk', ...args], input, { cwd });
  const stanzas = stdout
    .split('\n\n')
    .slice(0, -1)
    .map((it) => JSON.parse(it));
  return { stanzas, stanza: stanzas[0], stderr, status };
}

/** Plays a turn at a time, with the options that Discoggin gives. */
function bot(cwd, story) {
  const always = [
    '-singleturn',
    '-filedir',
    'files',
    '-onlyfiledir',
    '--autosave',
    '--autodir',
    'auto',
  ];
  let last = remglk(cwd, [...always, story], INIT).stanza;
  const run = (event, file = story) =>
    remglk(cwd, [...always, '-autometrics', '--autorestore', file], event);
  const complete = (event) => ({ gen: last.gen, window: last.input[0]?.id, ...event });
  return { run, complete, send: (event) => (last = run(complete(event)).stanza) };
}

test('windows have their places, rocks and styles', () => {
  const init = { ...INIT, metrics: { ...metrics(), gridmarginx: 20, gridmarginy: 8, spacing: 4 } };
  const { opening } = connect(STYLES, { init });
  const [grid, main] = opening.windows;
  const across = { left: 4, width: 792 };
  assert.deepEqual(opening.windows, [
    {
      id: grid.id,
      type: 'grid',
      rock: 202,
      gridwidth: 77,
      gridheight: 1,
      ...across,
      top: 4,
      height: 20,
    },
    { id: main.id, type: 'buffer', rock: 1, ...across, top: 28, height: 448 },
  ]);
  const spans = linesIn(opening, 'text').flatMap((it) => it.content ?? []);
  assert.equal(spans.length, 12);
  for (const { style, text } of spans.slice(0, -1)) assert.equal(text, `In ${style}.`);
  assert.deepEqual(linesIn(opening, 'lines')[0].content[0], { style: 'user2', text: 'Gallery' });
  assert.deepEqual(opening.input, [{ id: main.id, type: 'line', maxlen: 99, gen: 1 }]);
});

test('a timer is told of once, a lasting request keeps its generation, and a story is offered only what is supported', () => {
  const { opening, send } = connect(fixture('events/timer.ulx'), { isSingle: true });
  assert.equal(opening.timer, 1000);
  const tick = send({ type: 'timer' });
  assert.deepEqual(
    [textIn(tick), tick.timer, tick.gen, tick.input[0].gen],
    ['TICK ', undefined, 2, 1],
  );
  assert.equal(send({ type: 'char', value: 'x' }).input[0].gen, 3);
  const plain = connect(fixture('events/timer.ulx'), {
    init: { ...INIT, support: ['hyperlinks'] },
  });
  assert.equal(plain.opening.timer, undefined);
});

test('version 3 has a window for its status line, and version 6 a grid for its captions', () => {
  const { opening } = connect(fixture('saves/story.z3'));
  assert.match(textIn(opening, 'lines'), /^\n Room +Score: 0 {2}Moves: 0 $/);
  assert.deepEqual(
    opening.windows.map((it) => [it.rock, it.top]),
    [
      [3, 0],
      [2, 12],
      [1, 12],
    ],
  );
  const { windows } = connect(fixture('canvas/story.z6')).opening;
  assert.deepEqual(
    windows.map((it) => it.type),
    ['grid', 'buffer'],
  );
});

for (const story of CELLARS) {
  const kind = story.replace(/.*\./, '');
  test(`${kind}: a turn at a time gives the same updates as one session, through files and undo`, () => {
    const script = ['push die', 'save', name('a'), 'n', 'undo', 'restore', name(null), 'push die'];
    script.push('restore', name({ filename: 'a' }), { type: 'arrange', metrics: metrics(600) });
    script.push({ type: 'refresh' }, 'script', 'look', 'quit', 'y');
    const [whole, single] = [false, true].map((isSingle) => {
      const { send, type, files } = connect(story, { isSingle });
      return { updates: script.map((it) => (typeof it === 'string' ? type(it) : send(it))), files };
    });
    assert.deepEqual(single, whole);
    const { updates, files } = whole;
    const prompt = { type: 'fileref_prompt', filemode: 'write', filetype: 'save' };
    assert.deepEqual([updates[1].specialinput, updates[1].input], [prompt, []]);
    assert.match(textIn(updates[6]), /Restore failed/);
    assert.match(textIn(updates[9]), /Ok\./);
    assert.match(textIn(updates[11]), /The Cellar Door.*push die/s);
    assert.equal(updates.at(-1).exit, true);
    assert.match(files.get('transcript.txt'), /draughty hall/);
  });
}

test('a bot’s files stay in their folder, and what is refused loses no autosave', (t) => {
  const cwd = scratch(t);
  const { send, run, complete } = bot(cwd, CELLARS[1]);
  send({ type: 'line', value: 'save' });
  assert.match(textIn(send(name('../../out/side'))), /Ok\./);
  assert.deepEqual(readdirSync(join(cwd, 'files')), ['null.glksave']);
  const autosave = () => readFileSync(join(cwd, 'auto/autosave.triptych.json'), 'utf8');
  const [before, look] = [autosave(), complete({ type: 'line', value: 'look' })];
  for (const [event, message, file] of [
    ['{"type": "line", "gen":', /ended before a whole event/],
    ['look', /not JSON/],
    [{ ...look, gen: 1 }, /“gen” must be .* 3/],
    [{ ...look, window: 999 }, /Window 999 asks for no "line" event/],
    [{ ...look, value: 7 }, /“value” must be a string/],
    [look, /autosave is of another game/, CELLARS[0]],
  ]) {
    const { stanzas, status } = run(event, file);
    assert.deepEqual([stanzas.map((it) => it.type), status], [['error'], 1]);
    assert.match(stanzas[0].message, message);
    assert.equal(autosave(), before);
  }
  assert.match(textIn(send(look)), /draughty hall/);
});

test('with fixed metrics the first update comes unasked, and a session outlives bad events', (t) => {
  const look = { type: 'line', gen: 1, window: 1, value: 'look' };
  const args = [SAMPLE, '-fm', '-width', '60', '-h', '20', '-singleturn', 'no'];
  const { stanzas, status } = remglk(
    scratch(t),
    args,
    '[1]',
    '{]',
    { type: 'arrange', gen: 1 },
    look,
  );
  assert.deepEqual(
    stanzas.map((it) => it.type),
    ['update', 'error', 'error', 'error', 'update'],
  );
  assert.deepEqual(
    stanzas[0].windows.map((it) => [it.width, it.height]),
    [
      [60, 1],
      [60, 19],
    ],
  );
  assert.match(textIn(stanzas[4]), /The Gallery/);
  assert.equal(status, 0);
});

test('what cannot be played is the protocol’s error, and an unknown option the command’s', (t) => {
  const cwd = scratch(t);
  writeFileSync(join(cwd, 'autosave.triptych.json'), '{"version": 1');
  for (const [args, message] of [
    [['absent.z5'], /no such file/],
    [[join(LIGHTHOUSE, 'en.adv')], /no Z-machine or Glulx story/],
    [['--autorestore', SAMPLE], /autosave is damaged/],
  ]) {
    const { stanza, status } = remglk(cwd, args, INIT);
    assert.deepEqual([stanza.type, status], ['error', 1]);
    assert.match(stanza.message, message);
  }
  assert.match(remglk(cwd, ['-colour', SAMPLE]).stderr, /no option -colour/);
});

for (const kind of ['z5', 'ulx']) {
  test(`version 1 of an autosave goes on from a question for a file’s name: ${kind}`, (t) => {
    const cwd = scratch(t);
    mkdirSync(join(cwd, 'auto'));
    copyFileSync(
      fixture(`../formats/state-1/autosave-${kind}.json`),
      join(cwd, 'auto/autosave.triptych.json'),
    );
    const args = [
      '-autometrics',
      '--autorestore',
      '--autodir',
      'auto',
      fixture(`cellar/story.${kind}`),
    ];
    const inventory = { type: 'line', gen: 4, window: 1, value: 'i' };
    const { stanzas } = remglk(cwd, args, { ...name('kept'), gen: 3 }, inventory);
    assert.match(stanzas.map((it) => textIn(it)).join(''), /Ok\..*brass lamp/s);
    assert.ok(readdirSync(cwd).includes('kept.glksave'));
  });
}

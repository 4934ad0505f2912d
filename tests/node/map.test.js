import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { SAMPLE, fixture, needsStories, thirdParty } from '../support/files.js';
import { advance, resumed, startPlaythrough, textOf } from '../support/play.js';

const ALL = 1e6;
const STEPS = { north: [0, -1], south: [0, 1], east: [1, 0], west: [-1, 0] };

async function manor(version, ...commands) {
  const played = await startPlaythrough(fixture(`manor/story.z${version}`));
  for (const command of commands) played.send(command);
  return played;
}

const names = ({ rooms }) => rooms.map(({ name }) => name);
const exits = ({ rooms }) =>
  rooms.flatMap((room, from) =>
    room.exits.map(({ bearing, command, to }) => `${from} ${bearing ?? `“${command}”`} ${to}`),
  );
const way = (from, to) => [Math.sign(to.x - from.x), Math.sign(to.y - from.y)];

for (const version of [3, 5, 6]) {
  test(`version ${version}: rooms are laid out by the compass, and a maze’s are kept apart`, async () => {
    const commands = ['s', 'N', 'west', 'up', 'down', 'go east', 'look', 'e', 'w'];
    const map = (await manor(version, ...commands)).game.aids().map(ALL);
    assert.deepEqual(names(map), ['Hall', 'Yard', 'Attic', 'Maze', 'Maze']);
    assert.deepEqual(exits(map), [
      ...['0 south 1', '0 up 2', '0 east 3'],
      ...['1 north 0', '2 down 0', '3 east 4', '4 west 3'],
    ]);
    const [hall, ...others] = map.rooms;
    assert.deepEqual(
      others.map(({ x, y }) => [x - hall.x, y - hall.y]),
      [
        [0, 1],
        [0, -1],
        [1, 0],
        [2, 0],
      ],
    );
    assert.equal(map.here, 3);
  });

  test(`version ${version}: in the dark it is lost, and draws no passage through`, async () => {
    const { game, send } = await manor(version, 's', 'n', 'up', 'down', 'e', 'e', 's');
    assert.equal(game.aids().map(ALL).here, null);
    send('w');
    const map = game.aids().map(ALL);
    assert.deepEqual(
      [names(map).length, names(map)[map.here], map.rooms[4].exits],
      [5, 'Yard', []],
    );
  });
}

test('a spell is a passage, but an undo and a death are not', async () => {
  const commands = ['s', 'xyzzy', 'xyzzy', 'up', 'up', 'undo'];
  const map = (await manor(5, ...commands)).game.aids().map(ALL);
  assert.deepEqual(exits(map), ['0 south 1', '0 up 3', '1 “xyzzy” 2', '2 “xyzzy” 0']);
  assert.equal(names(map)[map.here], 'Attic');
});

test('nor is a restore', async () => {
  const saved = await startPlaythrough(SAMPLE);
  saved.send('north');
  const { bytes } = saved.send('save').wait;
  const { game, send } = await startPlaythrough(SAMPLE);
  for (const input of ['restore', { type: 'file', bytes }]) send(input);
  assert.deepEqual(
    [names(game.aids().map(ALL)), exits(game.aids().map(ALL))],
    [['The Gallery', 'The Harbour'], []],
  );
});

test('a room that comes after a key belongs to the command before that', async () => {
  const { game } = await manor(5, 'pause', { type: 'key', key: ' ' });
  assert.deepEqual(exits(game.aids().map(ALL)), ['0 “pause” 1']);
});

test('a status line that does not show the room gives no map', async () => {
  const { game, send } = await manor(5, 'clock');
  for (const command of ['s', 'n', 'e', 'look', 'look', 'look', 'e', 'look', 'look']) send(command);
  assert.deepEqual(game.aids().map(ALL), { rooms: [], here: null, passages: [] });
});

test('so does a story with no status line', async () => {
  const { game, send } = await startPlaythrough(fixture('tongues/story.z5'));
  send('nord');
  assert.deepEqual(game.aids().map(ALL).rooms, []);
});

test('it follows a rewind, a branch and a reload, in slices or at once', async () => {
  const { game, send } = await manor(5, 's');
  const early = game.aids().map(ALL);
  for (const command of ['n', 'e', 'e']) send(command);
  assert.equal(game.aids().map(ALL).rooms.length, 4);
  for (let count = 0; count < 3; count++) game.undo();
  assert.deepEqual(game.aids().map(ALL), early);
  advance(game);
  for (const command of ['n', 'up']) send(command);
  assert.deepEqual(names(game.aids().map(ALL)), ['Hall', 'Yard', 'Attic']);

  const again = await resumed(fixture('manor/story.z5'), game);
  const slices = Array.from({ length: 12 }, () => again.game.aids().map(1));
  assert.deepEqual([slices[0], slices.at(-1)], [null, game.aids().map(ALL)]);
});

test('an adventure is mapped from its compass', async () => {
  const source = readFileSync('samples/lighthouse/en.adv');
  const { game, send } = await startPlaythrough(source);
  let { wait } = send('Ada');
  for (const wanted of ['Ok', 'North', 'South'])
    ({ wait } = send({ type: 'choice', id: wait.choices.find((it) => it.label === wanted).id }));
  const map = game.aids().map(ALL);
  assert.equal(map.rooms.length, 2);
  assert.equal(names(map)[map.here], game.current().moment.place);
  for (const room of map.rooms)
    for (const { bearing, to } of room.exits)
      assert.deepEqual(way(room, map.rooms[to]), STEPS[bearing]);
  assert.equal(exits(map).length, 2);
});

test('shortcuts are the words that the story knows, in its language', async () => {
  const { game } = await startPlaythrough(fixture('tongues/story.z5'));
  const { language, directions, commands, verbs } = game.aids().shortcuts();
  assert.deepEqual(
    [language, directions.map(({ initials, word }) => initials ?? word), commands, verbs],
    ['fr', ['n', 's', 'e', 'o', 'monter'], ['regarder'], ['examiner', 'prendre']],
  );
  assert.deepEqual(
    ['лампу', 'лапу', 'epee', 'epees'].map((it) => game.aids().knows(it)),
    [true, false, true, false],
  );
});

test('names that a narrow status line cuts are taken from the text', needsStories, async () => {
  const narrow = (it) => it.input({ type: 'resize', columns: 6, rows: 24 });
  const { game, send } = await startPlaythrough(thirdParty('glulx/games/advent.ulx'), {}, narrow);
  send('s');
  assert.equal(textOf(send('s').of('grid').at(-1).rows[0]), ' At Sl');
  send('inventory');
  const expected = ['At End Of Road', 'In A Valley', 'At Slit In Streambed'];
  assert.deepEqual(names(game.aids().map(ALL)), expected);
});

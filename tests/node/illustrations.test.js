import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { load } from 'triptych-player';
import { SAMPLE, fixture, needsStories, thirdParty } from '../support/files.js';
import { startPlaythrough } from '../support/play.js';

const file = (name, text) => ({ name, bytes: Buffer.from(text) });
const script = (name) => file(name, 'DEFINE_BITMAP a 1 1\nRETURN_BITMAP a');
const story = { name: 'story.z5', bytes: readFileSync(SAMPLE) };

function assertFacts(game, facts) {
  const found = Object.keys(facts).map((id) => [id, game.holds(id)]);
  assert.deepEqual(Object.fromEntries(found), facts);
}

test('one picture beside a story is its illustration, and two are a choice', async () => {
  const { info } = await load([script('art.bvm'), story]);
  assert.deepEqual([info.kind, info.illustration], ['story', 'art.bvm']);
  const picked = await load([script('art.bvm'), story], { pick: info.illustration });
  assert.deepEqual([picked.info.kind, picked.info.illustration], ['picture', undefined]);
  await assert.rejects(load([script('a.bvm'), script('b.bvm'), story]), { code: 'several-games' });
});

test('a story answers for its room, objects, attributes and variables', async () => {
  const { game, send } = await startPlaythrough(SAMPLE);
  for (const command of ['west', 'take pear']) send(command);
  assertFacts(game, {
    'room:The Orchard': true,
    'ROOM: the orchard ': true,
    'room:The': false,
    'in:pear:pockets': true,
    'in:pear:The Orchard': false,
    'attribute:pear:0': true,
    'attribute:moon:0': false,
    'global:1=2': true,
    'global:2': false,
    'global:240': undefined,
    'global:g01=2': true,
    'global:g02': false,
    'global:gf0': undefined,
    'in:apple:pockets': undefined,
    'weather:fine': undefined,
    lights: undefined,
  });
  game.undo();
  assertFacts(game, { 'in:pear:pockets': false, 'global:1=1': true });
});

test('what is carried is inside the player', async () => {
  const { game } = await startPlaythrough(fixture('manor/story.z3'));
  assertFacts(game, { 'carrying:key': true, 'carrying:Hall': false, 'in:key:Hall': true });
});

test('so it is in Infocom’s and Inform’s games', needsStories, async () => {
  for (const [name, thing, ...commands] of [
    ['zork1.z3', 'leaflet', 'open mailbox', 'take leaflet'],
    ['advent.z5', 'brass lantern', 'east', 'take lamp'],
  ]) {
    const { game, send } = await startPlaythrough(thirdParty(`games/${name}`));
    assert.equal(game.holds(`carrying:${thing}`), false);
    commands.forEach(send);
    assert.equal(game.holds(`carrying:${thing}`), true);
  }
});

test('an adventure answers for its room, bag, flags and counters', async () => {
  const source = `adventure: Door
    language: en
    object key: the brass key
    flag searched
    counter knocks: 2
    room garden: The garden
      > A [flowerpot].
      on [flowerpot]: take key, set searched, add 1 to knocks
    room porch: The porch`;
  const { game, send, opening } = await startPlaythrough(Buffer.from(source));
  const ids = [
    'carrying:key',
    'carrying:The brass key',
    'carrying:1',
    'flag:Searched',
    'counter:knocks=3',
  ];
  assertFacts(game, Object.fromEntries(ids.map((id) => [id, false])));
  send({ type: 'choice', id: opening.wait.choices[0].id });
  assertFacts(game, Object.fromEntries(ids.map((id) => [id, true])));
  assertFacts(game, {
    'room:The garden': true,
    'room:garden': true,
    'room:Porch': false,
    'room:cellar': undefined,
    'counter:knocks': true,
    'flag:lit': undefined,
  });
});

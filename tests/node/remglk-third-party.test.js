// `remglk` on published stories: the Glk unit tests, and beside the engines that Parchment ships.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { describe, test } from 'node:test';
import { driver } from '../../bench/engines/emglken.js';
import { lines, needsStories, thirdParty } from '../support/files.js';
import { parse, run } from '../support/regtest.js';
import { INIT, connect } from '../support/remglk.js';

describe('the unit tests', needsStories, () => {
  const folder = thirdParty('glulx/conformance');
  for (const file of existsSync(folder) ? readdirSync(folder) : []) {
    if (!file.endsWith('.regtest')) continue;
    const script = readFileSync(`${folder}/${file}`, 'utf8');
    const story = `${folder}/${script.match(/game: (.*)/)[1]}`;
    for (const each of parse(script))
      for (const isSingle of [false, true])
        test(`${file}: ${each.name}${isSingle ? ', a turn at a time' : ''}`, () =>
          run(story, each, { isSingle }));
  }
});

/**
 * What a client has after each update. Ids and the order of windows are each library's own, and so is
 * whether it says again what has not changed.
 */
function screensOf(updates) {
  const [grids, screens] = [new Map(), []];
  let windows = [];
  for (const update of updates) {
    windows = (update.windows ?? windows).toSorted((a, b) => a.rock - b.rock);
    const screen = windows.map(({ id, type, rock, left, top, width, height, ...sizes }) => {
      const {
        text = [],
        lines: rows = [],
        clear,
      } = update.content?.find((it) => it.id === id) ?? {};
      const grid = grids.set(id, (!clear && grids.get(id)) || []).get(id);
      for (const { line, content } of rows) grid[line] = joined(content.map(spanOf));
      grid.length = sizes.gridheight ?? 0;
      const spans = text.flatMap(({ append, content = [] }) => [
        ...(append ? [] : [['break', '\n']]),
        ...content.map(spanOf),
      ]);
      // RemGlk's first line of a cleared window is an `append`, and emglken's need not be.
      if (clear && text.length > 0 && !text[0].append) spans.shift();
      const { gen, ...input } = update.input?.find((it) => it.id === id) ?? {};
      return {
        place: { type, rock, left, top, width, height },
        size: [sizes.gridwidth ?? sizes.graphwidth, sizes.gridheight ?? sizes.graphheight],
        grid: [...grid],
        text: type === 'buffer' ? [Boolean(clear), ...joined(spans)] : [],
        input: { ...input, id: undefined, isNew: gen === update.gen },
      };
    });
    screens.push({ gen: update.gen, screen });
  }
  return screens;
}

const spanOf = ({ style, text, image }) => [style ?? 'image', text ?? `${image}`];

/** Neighbours in one style become one. */
const joined = (spans) =>
  spans.reduce((all, [style, text]) => {
    if (all.at(-1)?.[0] === style) all.at(-1)[1] += text;
    else all.push([style, text]);
    return all;
  }, []);

// Bocfel's luck is not ours, so a Z-machine story is played only until luck first counts.
for (const [engine, story, length] of [
  ['glulxe', 'glulx/games/advent.ulx'],
  ['glulxe', 'glulx/games/zork-i7.ulx'],
  ['glulxe', 'glulx/games/ghosterington.gblorb'],
  ['glulxe', 'glulx/games/alabaster.gblorb', 10],
  ['bocfel', 'games/zork1.z3', 3],
  ['bocfel', 'games/advent.z5', 17],
  ['bocfel', 'games/drakmagi.z5', 35],
  ['bocfel', 'games/snacktime.z8'],
]) {
  test(
    `${story} has the windows, text and requests that ${engine} gives`,
    needsStories,
    async () => {
      const walkthrough = story.replace('games', 'walkthroughs').replace(/\.\w+$/, '.txt');
      const commands = lines(thirdParty(walkthrough)).slice(0, length ?? 60);
      const init = { ...INIT, support: ['hyperlinks', 'graphics', 'graphicswin'] };
      const [theirs, left] = [[], [...commands]];
      const player = {
        init,
        observe: (it) => theirs.push(it),
        print() {},
        next: () => left.shift(),
      };
      const flags = () => (engine === 'glulxe' ? ['--rngseed', '1'] : []);
      await driver(engine, flags)({ timeSeed: 1 }, readFileSync(thirdParty(story)), player);

      const { opening, send } = connect(thirdParty(story), { init });
      const ours = [opening];
      for (const command of commands.slice(0, theirs.length - 1)) {
        const { type } = ours.at(-1).input.find((it) => it.type);
        ours.push(send({ type, value: type === 'char' ? (command[0] ?? 'return') : command }));
      }
      assert.ok(theirs.length >= commands.length);
      const expected = screensOf(theirs);
      screensOf(ours).forEach((it, at) => assert.deepEqual(it, expected[at]));
    },
  );
}

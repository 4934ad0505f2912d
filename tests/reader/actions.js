// All that the reader may do. To add an action, add an entry to ACTIONS. The checks follow every
// entry, and then a move, unless the entry `isMove` itself.

import { drop } from '../support/browser.js';
import { backUp, mayBackUp, restoreOlder } from './backups.js';
import { checkFields, checkText } from './checks.js';
import { lineTo } from './model.js';
import {
  arriveAt,
  enterCommand,
  followJump,
  followUndo,
  line,
  makeMove,
  plainCommand,
  settle,
} from './moves.js';
import * as panes from './panes.js';
import { Failure } from './reader.js';

const isAtCommand = ({ position, model }) =>
  !position.isLoose && position.wait.type === 'line' && model.info.kind === 'story';
const isStory = ({ model }) => model.info.kind === 'story';
const hasMoved = (_, view) => view.moves > 0;

export const ACTIONS = [
  { name: 'play', weight: 10, isMove: true, run: play },
  { name: 'type ahead', weight: 4, when: isAtCommand, run: typeAhead },
  { name: 'paste', weight: 4, when: isAtCommand, run: paste },
  { name: 'save', weight: 3, when: isAtCommand, run: (it) => enterCommand(it, 'save') },
  { name: 'restore', weight: 3, when: isAtCommand, run: (it) => enterCommand(it, 'restore') },
  { name: 'interrupt a command', weight: 2, when: isAtCommand, run: interruptCommand },
  { name: 'undo and redo', weight: 4, when: hasMoved, run: undoAndRedo },
  { name: 'start over', weight: 1, when: hasMoved, run: startOver },
  { name: 'resize', weight: 3, run: resize },
  { name: 'change the height', weight: 2, run: changeHeight },
  { name: 'reload', weight: 3, run: reload },
  { name: 'second tab', weight: 1, run: useSecondTab },
  { name: 'host field', weight: 3, when: (it) => it.plan.isEmbed, run: typeInHost },
  { name: 'transcript', weight: 2, run: panes.searchTranscript },
  { name: 'branches', weight: 2, run: panes.nameBranch },
  { name: 'map', weight: 3, run: panes.useMap },
  { name: 'settings', weight: 2, run: panes.changeSetting },
  { name: 'help or menu', weight: 1, run: panes.readCard },
  { name: 'notes', weight: 3, run: panes.writeNote },
  { name: 'saves', weight: 2, when: isStory, run: panes.useSaves },
  { name: 'comes with', weight: 1, when: (it) => !it.plan.isEmbed, run: panes.addDocument },
  { name: 'back up', weight: 2, when: mayBackUp, run: backUp },
  {
    name: 'restore a backup',
    weight: 3,
    when: (it) => mayBackUp(it) && it.backups.length > 0,
    run: restoreOlder,
  },
  { name: 'inspect', weight: 1, run: panes.inspect },
  { name: 'faults', weight: 5, run: changeFaults },
];

/** Opens the game in the reader's tab, where it must come to one of these positions. */
export async function openGame(reader, positions, { isReload } = {}) {
  const { page, plan, faults } = reader;
  // A dropped game comes back from the library, which a failure of storage may have kept it out of.
  const isShelved = reader.position && !faults.hasStorageFailed;
  if (plan.host === 'drop' && !isShelved) {
    reader.note('open the page, and drop the game');
    await page.goto('/index.html');
    await reader.expectShown('The player', page.locator('triptych-player .frame'));
    await drop(page, ...plan.game.paths);
  } else if (isReload) {
    reader.note('reload');
    await page.reload();
  } else {
    reader.note(`open ${reader.address}`);
    await page.goto(reader.address);
  }
  await settle(reader, (view) => view.turns > 0, 'The game did not open.');
  reader.address = page.url();
  await followJump(reader, faults.hasStorageFailed ? [...reader.model.visited] : positions);
}

async function reopen(reader, how) {
  const { moves } = await reader.look();
  await how();
  const view = await reader.look();
  if (view.moves !== moves && !reader.faults.hasStorageFailed)
    throw new Failure(`The game opened at another move.\nIt is at ${view.moves}, not ${moves}.`);
}

function reload(reader) {
  return reopen(reader, () => openGame(reader, [reader.position], { isReload: true }));
}

async function useSecondTab(reader) {
  const { page, position } = reader;
  await reopen(reader, async () => {
    reader.note('open a second tab');
    reader.page = await page.context().newPage();
    await reader.page.setViewportSize(page.viewportSize());
    await openGame(reader, [position]);
  });
  await checkText(reader);
  await play(reader);
  await checkText(reader);
  if (reader.random.chance(0.3)) await panes.writeNote(reader);
  reader.note('close the second tab');
  await reader.page.close();
  Object.assign(reader, { page, position });
  await page.bringToFront();
  if (reader.random.chance(0.5)) await reload(reader);
}

async function play(reader) {
  for (let moves = reader.random.between(1, 3); moves > 0; moves--) {
    await makeMove(reader);
    if (moves > 1) await checkText(reader);
  }
}

/** The positions after each of these commands, if the game asks for a plain command at every one. */
async function lookAhead({ model, position }, commands) {
  const positions = [position];
  for (const text of commands) {
    const { wait } = positions.at(-1);
    if (wait.initial || wait.maxLength < text.length) return undefined;
    positions.push(await model.after(positions.at(-1), [line(text)]));
    if (positions.at(-1).isLoose || positions.at(-1).wait.type !== 'line') return undefined;
  }
  return positions.slice(1);
}

/** Waits until the last command has been played, by one of the ways that it may be reached. */
async function expectPlayed(reader, commands, ways, problem) {
  const wayTo = (view) => ways.find((it) => it.at(-1).moves === view.moves);
  const isDone = (view) => view.command === commands.at(-1) && wayTo(view);
  for (const position of wayTo(await settle(reader, isDone, problem))) arriveAt(reader, position);
}

async function typeAhead(reader) {
  const commands = Array.from({ length: reader.random.between(2, 5) }, () => plainCommand(reader));
  const positions = await lookAhead(reader, commands);
  if (!positions) return;
  await reader.focusGame();
  await reader.type(`${commands.join('\n')}\n`);
  await expectPlayed(reader, commands, [positions], 'Not all that was typed ahead was played.');
}

async function paste(reader) {
  const first = plainCommand(reader);
  const last = first === 'look' ? 'inventory' : 'look';
  const hasUndo = reader.random.chance(0.6) && !reader.faults.isStorageFailing;
  const commands = [first, hasUndo ? 'undo' : 'wait', last];
  // The player takes UNDO for itself where the story lacks the word.
  const undone = hasUndo ? await lookAhead(reader, [last]) : [];
  const straight = await lookAhead(reader, commands);
  if (!straight || !undone) return;
  const ways = hasUndo ? [straight, [straight[0], ...undone]] : [straight];
  await reader.focusGame();
  await reader.paste(commands.join('\n'));
  await expectPlayed(reader, commands, ways, 'Not all that was pasted was played.');
}

/** Half a command must still be there after the reader has done something else. */
async function interruptCommand(reader) {
  const { initial, maxLength } = reader.position.wait;
  if (initial || maxLength < 4) return;
  await reader.focusGame();
  await reader.type((reader.draft = 'lo'));
  await reader.random.pick([resize, panes.readCard, panes.changeSetting, panes.writeNote])(reader);
  await checkText(reader);
  await checkFields(reader);
  await enterCommand(reader, 'ok');
}

/** Presses Undo or Redo, if it is on offer. Says whether the game went to another moment. */
async function step(reader, name) {
  if (await reader.button(name, '.toolbar').isDisabled()) return false;
  return panes.jump(reader, name, () => reader.pressButton(name, '.toolbar'));
}

async function undoAndRedo(reader) {
  const left = [];
  for (let count = reader.random.between(1, 3); count > 0; count--) {
    const [{ position }, { moves }] = [reader, await reader.look()];
    if (!(await step(reader, 'Undo'))) break;
    left.push(position);
    await followUndo(reader);
    if (!position.isLoose && reader.position.moves >= moves)
      throw new Failure('Undo did not go back.');
    await checkText(reader);
  }
  for (let count = reader.random.between(0, left.length); count > 0; count--) {
    if (!(await step(reader, 'Redo'))) break;
    await followJump(
      reader,
      lineTo(left[0]).includes(reader.position) ? lineTo(left[0]) : [...reader.model.visited],
    );
    await checkText(reader);
  }
}

async function startOver(reader) {
  await panes.chooseFromMenu(reader, 'Start over');
  await settle(reader, (view) => view.moves === 0, 'The game did not start over.');
  arriveAt(reader, reader.model.root);
}

async function setSize(reader, width, height) {
  reader.note(`resize to ${width} by ${height}`);
  await reader.page.setViewportSize({ width, height });
  await reader.page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
}

async function resize(reader) {
  const { random, plan, page } = reader;
  await panes.closeSidePanes(reader);
  const widths = plan.isPhone ? [320, 360, 390, 430] : [500, 700, 1000, 1280, 1500];
  const width = random.pick(widths.filter((it) => it !== page.viewportSize().width));
  await setSize(reader, width, random.between(600, 850));
}

/** On a phone, the window is made as short as a keyboard would, for one move. */
async function changeHeight(reader) {
  const { width, height } = reader.page.viewportSize();
  await panes.closeSidePanes(reader);
  if (!reader.plan.isPhone) return setSize(reader, width, reader.random.between(480, 900));
  if (!isAtCommand(reader)) return;
  await reader.focusGame();
  await setSize(reader, width, height - 280);
  await enterCommand(reader, plainCommand(reader));
  await setSize(reader, width, height);
}

async function typeInHost(reader) {
  await reader.typeInField('the host page’s field', reader.page.locator('#comment'));
}

async function changeFaults(reader) {
  const { random, faults, page } = reader;
  const chosen = {};
  if (Object.keys(faults.now).length === 0 || random.chance(0.3))
    for (let count = random.between(1, 2); count > 0; count--)
      chosen[random.pick(['parts', 'parts', 'reads', 'writes'])] = random.chance(0.5)
        ? 'fail'
        : random.between(50, 400);
  reader.note(`faults are now ${JSON.stringify(chosen)}`);
  await faults.set(page, chosen);
}

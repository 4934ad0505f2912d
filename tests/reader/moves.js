// Making moves, and following the game to other moments. A move counts only if the player's `turn`
// event says that the game took it.

import { showsText } from './checks.js';
import { squeeze } from './model.js';
import { Failure, PATIENCE_MS } from './reader.js';

const DIRECTIONS = ['north', 'south', 'east', 'west', 'up', 'down', 'in', 'out'];
const COMMANDS = ['look', 'inventory', 'wait', 'score', 'take all', 'yes', 'no', '1'];
const RARE_COMMANDS = ['help', 'about', 'quit', 'restart', 'undo', 'xyzzy'];
const KEYS = [' ', ' ', 'Enter', 'Enter', 'q', 'q', 'n', 'y', '1', '2', 'ArrowDown'];
/** A game with a timer may ask for something else while an input is on its way. */
const LOOSE_PATIENCE_MS = 1500;

export const line = (text) => ({ type: 'line', text });

export function plainCommand({ random }) {
  return random.pick(random.chance(0.6) ? DIRECTIONS : COMMANDS);
}

function anyCommand(reader, view) {
  const { random } = reader;
  const words = view.text.slice(-600).match(/\b[a-z]{4,9}\b/g);
  // UNDO may rightly be refused while the history cannot be read.
  if (random.chance(0.08) && !reader.faults.isStorageFailing) return random.pick(RARE_COMMANDS);
  if (!words || random.chance(0.75)) return plainCommand(reader);
  return `${random.pick(['examine', 'take', 'open'])} ${random.pick(words)}`;
}

export function arriveAt(reader, position) {
  reader.position = position;
  reader.model.visited.add(position);
}

/** The page has gone to another moment, which must be one of these positions. */
export async function followJump(reader, positions) {
  const { model } = reader;
  const view = await settle(reader);
  const loose = positions.filter((it) => it.isLoose && it.moves <= view.moves);
  const exact = positions.filter((it) => !it.isLoose && it.moves === view.moves);
  const matching = exact.filter((it) => showsText(reader, view, it));
  const possible = [...loose, ...matching];
  if (possible.length + exact.length === 0)
    throw new Failure(
      `The game has gone to the wrong moment.\nIt is at move ${view.moves}, ` +
        `and not at ${[...new Set(positions.map((it) => it.moves))].join(' or ')}.`,
    );
  // If none matches, the check of the text says how.
  arriveAt(reader, possible.length > 1 ? model.unknown(view.moves) : (possible[0] ?? exact[0]));
}

/** Waits until the game is no longer busy. Passes the pauses of a story that draws its own screen. */
export function settle(reader, hasArrived = () => true, problem = 'The game stays busy.') {
  return reader.expect(problem, async (view) => {
    if (view.wait === 'more') await passPause(reader);
    return !['busy', 'more'].includes(view.wait) && (await hasArrived(view));
  });
}

async function passPause(reader) {
  const button = reader.find('.toolbar .continue:visible');
  if (await button.isVisible()) return reader.pressButton('Continue', '.toolbar');
  await reader.focusGame();
  await reader.pressKey(' ');
}

/** Answers SAVE or RESTORE, and gives the input that the game should get. */
async function answerFilePrompt(reader) {
  const { random, faults } = reader;
  const panel = reader.find('div.panel');
  const field = panel.locator('input[type=text]');
  const slots = panel.locator('li button:enabled');
  const cancel = async () => {
    await reader.pressButton('Cancel', 'div.panel');
    return { type: 'cancel' };
  };
  if (random.chance(0.15)) return cancel();
  if (await field.isVisible()) {
    const name = (await reader.typeInField('the name of the save', field, ' at')).trim();
    await reader.pressKey('Enter');
    if (!faults.isStorageFailing) return { type: 'saved', name };
    const warning = panel.locator('.problem:not(:empty)');
    const isAnswered = async () => (await warning.isVisible()) || (await field.isHidden());
    await reader.expect('A save neither went through nor said why not.', isAnswered);
    if (await warning.isHidden()) return { type: 'saved', name };
    return cancel();
  }
  const names = await slots.locator('> span').allTextContents();
  const missing = [...reader.saves.keys()].filter((it) => !names.includes(it));
  const isOfPositions = (await panel.locator('h2').textContent()) === 'Restore a position';
  if (isOfPositions && missing.length > 0 && !faults.isStorageFailing)
    throw new Failure(`RESTORE does not list a save.\n${missing[0]}`);
  if (names.length === 0) return cancel();
  const name = random.pick(names);
  reader.note(`restore "${name}"`);
  await reader.press(slots.nth(names.indexOf(name)));
  return { type: 'file', position: reader.saves.get(name) };
}

/** Waits for the turn that `input` begins, answers its file prompts, and moves the model on. */
async function finishMove(reader, before, input, label) {
  const inputs = [input];
  const isOver = (view) => view.moves !== before.moves || ['file', 'ended'].includes(view.wait);
  const problem = `The game did not take a ${input.type}, and the page does not say why.`;
  let view = await settle(reader, isOver, problem);
  let saveName;
  while (view.wait === 'file') {
    const title = await reader.find('div.panel h2').elementHandle();
    const { name, ...answer } = await answerFilePrompt(reader);
    if ((await title.textContent()) === 'Save this position') saveName ??= name;
    inputs.push(answer);
    await reader.expect('The file prompt did not close.', () => title.isHidden());
    view = await settle(reader, isOver, 'The game did not go on after its file prompt.');
  }
  if (view.moves < before.moves && label === 'undo') return followUndo(reader);
  const position = await reader.model.after(reader.position, inputs);
  if (!position.isLoose && view.command !== label)
    throw new Failure(`The game took another input.\nIt took "${view.command}", not "${label}".`);
  if (saveName) reader.saves.set(saveName, position);
  arriveAt(reader, position);
}

export function followUndo(reader) {
  const earlier = [];
  for (let it = reader.position; it; it = it.parent) earlier.push(it);
  const isKnown = earlier.at(-1) === reader.model.root;
  return followJump(reader, isKnown ? earlier : [...reader.model.visited]);
}

/** Types a command after whatever has been typed of it already. */
export async function enterCommand(reader, command) {
  await reader.focusGame();
  const before = await reader.look();
  if (before.typed !== reader.draft) await reader.pressKey('ControlOrMeta+a');
  const text = (reader.draft + command).slice(0, before.maxLength);
  await reader.type(`${command}\n`);
  reader.draft = '';
  await finishMove(reader, before, line(text), text);
}

/** While there is more to read, a key turns the page and does not reach the game. */
async function readOn(reader) {
  for (let pages = 0; (await reader.look()).hasMore; pages++) {
    if (pages > 200) throw new Failure('More never goes, however many pages are turned.');
    if (pages === 0) reader.note('turn the pages');
    await reader.page.keyboard.press('PageDown');
  }
}

async function enterKey(reader) {
  const key = reader.random.pick(KEYS);
  await reader.focusGame();
  for (;;) {
    await readOn(reader);
    const before = await reader.look();
    await reader.pressKey(key);
    // A picture that came late may have made the text longer.
    const view = await reader.look();
    const hasPaged =
      view.wait === 'key' && view.turns === before.turns && view.scrolled > before.scrolled;
    if (!hasPaged)
      return finishMove(reader, before, { type: 'key', key }, `[${key === ' ' ? 'Space' : key}]`);
  }
}

/** Presses one of the choices that the API offers, which must be on the page. */
async function enterChoice(reader) {
  const { choices } = reader.position.wait;
  const isUnique = (choice) => choices.filter((it) => it.label === choice.label).length === 1;
  const choice = reader.random.pick(choices.some(isUnique) ? choices.filter(isUnique) : choices);
  const before = await reader.look();
  reader.note(`choose "${choice.label}"`);
  if (choice.kind === 'action') await reader.press(reader.find('.bag .object').nth(choice.object));
  const selectors = { action: '.actions button:visible', exit: '.compass button' };
  const buttons = reader.find(selectors[choice.kind] ?? `.choices button.${choice.kind}`);
  const labels = await buttons.evaluateAll((all) =>
    all.map((it) => it.ariaLabel ?? it.textContent),
  );
  const index = labels.map(squeeze).indexOf(squeeze(choice.label));
  if (index < 0) throw new Failure(`A choice is not on the page.\n${JSON.stringify(choice)}`);
  await reader.press(buttons.nth(index));
  await finishMove(reader, before, { type: 'choice', id: choice.id }, choice.label);
}

/** Where the game's waits cannot be predicted, it must take one of the inputs that it asks for. */
async function moveLoosely(reader) {
  const { moves } = await reader.look();
  const hasMoved = (view) => view.moves !== moves || view.wait === 'ended';
  for (let end = Date.now() + PATIENCE_MS, tries = 0; Date.now() < end || tries < 5; tries++) {
    const { wait, typed } = await settle(reader);
    if (wait === 'file') await reader.pressButton('Cancel', 'div.panel');
    if (wait === 'choice') await pressAny(reader, '.choices :is(.prose, .next, .compass) button');
    if (wait === 'nothing') await pressAny(reader, '.hyperlink');
    if (wait === 'line' || wait === 'key') await reader.focusGame();
    if (wait === 'line' && typed) await reader.pressKey('ControlOrMeta+a');
    if (wait === 'line') await reader.type(`${plainCommand(reader)}\n`);
    if (wait === 'key') await readOn(reader);
    if (wait === 'key') await reader.pressKey(reader.random.pick(KEYS));
    if (await reader.waitFor(hasMoved, LOOSE_PATIENCE_MS)) return;
  }
  throw new Failure('The game takes no input, and the page does not say why.');
}

async function pressAny(reader, selector) {
  const buttons = await reader.find(`${selector}:visible`).all();
  if (buttons.length === 0) return;
  reader.note('press a link');
  await reader.press(reader.random.pick(buttons.slice(-5)));
}

async function startAgain(reader) {
  reader.note('start again');
  const own = reader.find('.choices .next button');
  await reader.press(reader.button('Start again').or(own).last());
  await settle(
    reader,
    (view) => view.moves === 0 && view.wait !== 'ended',
    'It did not start again.',
  );
  arriveAt(reader, reader.model.root);
}

/** Gives the game whatever it is waiting for. */
export async function makeMove(reader) {
  let view = await settle(reader);
  if (view.wait === 'ended') {
    await startAgain(reader);
    view = await settle(reader);
  }
  if (reader.position.isLoose) return moveLoosely(reader);
  if (view.wait === 'line') return enterCommand(reader, anyCommand(reader, view));
  if (view.wait === 'key') return enterKey(reader);
  if (view.wait === 'choice') return enterChoice(reader);
  arriveAt(reader, { ...reader.model.unknown(view.moves + 1), parent: reader.position });
  return moveLoosely(reader);
}

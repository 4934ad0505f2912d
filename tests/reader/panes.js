// The actions that open a pane and use it.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { drop } from '../support/browser.js';
import { arriveAt, enterCommand, followJump, line, settle } from './moves.js';

/** Does what should take the game to another moment. Says whether it did, or said why not. */
export async function jump(reader, name, act) {
  const mayFail = reader.faults.now.reads === 'fail';
  if (mayFail) await reader.dismissNotices();
  const before = await reader.look();
  await act();
  const hasJumped = (view) => view.turns > before.turns;
  const isRefused = (view) =>
    mayFail && view.notices.some((it) => !before.notices.includes(it) && !/^Nothing is/.test(it));
  const isAnswered = (view) => hasJumped(view) || isRefused(view);
  return hasJumped(await settle(reader, isAnswered, `${name} did nothing.`));
}

async function open(reader, name, selector) {
  await reader.pressButton(name, '.toolbar');
  await reader.expectShown(name, reader.find(selector));
}

/** With Escape if the pane has the focus, or with its button. */
async function close(reader, selector, label = 'Close') {
  const hasFocus = await reader.find(`${selector}:focus-within`).isVisible();
  // In a search field, Escape first clears the text.
  const isSearching = await reader.find('input[type=search]:focus').isVisible();
  if (reader.random.chance(0.4) && hasFocus && !isSearching) await reader.pressKey('Escape');
  else await reader.pressButton(label, selector);
  await reader.expectGone(`The pane ${selector}`, reader.find(selector));
}

export async function closeSidePanes(reader) {
  if (await reader.find('.papers').isVisible()) await close(reader, '.papers');
  if (await reader.find('.map').isVisible()) await close(reader, '.map', 'Close the map');
}

async function leaveOrClose(reader) {
  if (!reader.hasRoom || reader.random.chance(0.5)) await closeSidePanes(reader);
}

export async function chooseFromMenu(reader, name) {
  await open(reader, 'Menu', '.for-menu');
  reader.note(`choose ${name}`);
  if (name === 'Inspect') await reader.press(reader.button('For authors'));
  await reader.press(reader.find('.for-menu').getByRole('button', { name }));
}

/** Presses one of History's buttons that lead to another moment, or closes it. */
async function leaveHistory(reader, name) {
  const buttons = await reader.button(name, '.history').all();
  if (buttons.length > 0 && reader.random.chance(0.5)) {
    reader.note(`press one ${name}`);
    if (await jump(reader, name, () => reader.press(reader.random.pick(buttons)))) {
      await reader.expectGone('History', reader.find('.history'));
      return followJump(reader, [...reader.model.visited]);
    }
  }
  await close(reader, '.history');
}

export async function searchTranscript(reader) {
  await open(reader, 'History', '.history');
  await reader.expectShown(
    'The transcript',
    reader.find('.history :is(.turns li, [role=status]:not(:empty))'),
  );
  if (reader.random.chance(0.6))
    await reader.typeInField('the search', reader.find('.history input[type=search]'));
  await leaveHistory(reader, 'Play from here');
}

export async function nameBranch(reader) {
  await open(reader, 'History', '.history');
  await reader.pressButton('Branches', '.history');
  await reader.expectShown('A branch', reader.find('.ways li, .history .message:not(:empty)'));
  // The list from last time may be on show until storage has answered.
  await reader.waitForStorage();
  const field = reader.random.pick(await reader.find('.ways input').all());
  if (field && (await field.inputValue()) === '') {
    const name = await reader.typeInField('the name of a branch', field);
    // A branch's field is labelled by its place in the list, which changes.
    reader.markers.set(name.split(' ').at(-1), 'Name of the branch');
    await reader.pressKey('Enter');
  }
  await leaveHistory(reader, 'Go there');
}

export async function useMap(reader) {
  const map = reader.find('.map');
  if (await map.isHidden()) await open(reader, 'Map', '.map');
  const { position, random } = reader;
  const list = reader.button('List', '.map');
  const mayWalk = !position.isLoose && ['line', 'choice'].includes(position.wait.type);
  if (mayWalk && reader.faults.now.reads !== 'fail') {
    const drawn = '.map.empty [role=status]:not(:empty), .map .room, .map .rooms li';
    await reader.expect(
      'The map was not drawn.',
      async () => (await reader.find(drawn).count()) > 0,
    );
    if ((await list.isVisible()) && (await list.getAttribute('aria-pressed')) !== 'true')
      await reader.pressButton('List', '.map');
    const rooms = await reader.find('.map .rooms button:visible').allTextContents();
    if (rooms.length > 0) await walk(reader, random.pick(rooms));
  }
  const isEnlarged = await reader.find('.map.enlarge').isVisible();
  await (isEnlarged ? closeSidePanes(reader) : leaveOrClose(reader));
}

/** The player chooses the steps, so the model learns them from its turns. */
async function walk(reader, room) {
  await reader.dismissNotices();
  const before = await reader.look();
  const isEnlarged = await reader.find('.map.enlarge').isVisible();
  await reader.pressButton(room, '.map .rooms');
  if (isEnlarged) {
    await reader.expectGone('The enlarged map', reader.find('.map'));
    await open(reader, 'Map', '.map');
  }
  const here = reader.find('.map .rooms li:has(em) b');
  const isOver = async (view) =>
    view.notices.some((it) => it.includes(room)) ||
    view.wait !== before.wait ||
    (await here.allTextContents()).includes(room);
  await settle(reader, isOver, 'A walk did not arrive, and the page does not say why.');
  const turns = await reader.page.evaluate((seen) => window.turns.slice(seen), before.turns);
  for (const { command, moves } of turns) {
    const { position, model } = reader;
    if (position.isLoose) break;
    const choices = position.wait.choices?.filter((it) => it.label === command);
    const input = choices ? { type: 'choice', id: choices[0]?.id } : line(command);
    const isClear = moves === position.moves + 1 && (choices?.length ?? 1) === 1;
    const unknown = { ...model.unknown(position.moves + 1), parent: position };
    arriveAt(reader, isClear ? await model.after(position, [input]) : unknown);
  }
}

export async function changeSetting(reader) {
  await open(reader, 'Settings', '.for-settings');
  // Reading aloud and sharing a device each change what the reader is asked next.
  const labels = reader.find('.for-settings :is(fieldset label, .switch):visible', {
    hasNotText: /Read aloud|Shared device/,
  });
  const label = reader.random.pick(await labels.all());
  reader.note(`set ${await label.textContent()}`);
  await reader.press(label);
  await close(reader, '.for-settings');
}

export async function readCard(reader) {
  const name = reader.random.pick(['Help', 'Menu']);
  await open(reader, name, `.for-${name.toLowerCase()}`);
  await close(reader, `.for-${name.toLowerCase()}`);
}

async function openPaper(reader, name) {
  if (await reader.find('.papers').isVisible()) await close(reader, '.papers');
  await chooseFromMenu(reader, name);
  await reader.expectShown(name, reader.find(`.papers[aria-label="${name}"] .paper > *`));
}

export async function writeNote(reader) {
  const { faults } = reader;
  const field = reader.find('.papers textarea');
  await openPaper(reader, 'Notes');
  // Notes that could not be read may be closed to typing, so that they are not written over.
  const isClosed = async () => (await field.isHidden()) || !(await field.isEditable());
  if (faults.now.reads === 'fail' && (await isClosed())) return closeSidePanes(reader);
  if (!faults.hasStorageFailed)
    await reader.expect('Notes does not show what was written.', async () => {
      return (await field.inputValue()) === reader.notes;
    });
  reader.notes = await reader.typeInField('Notes', field);
  if (reader.random.chance(0.5)) {
    await reader.pressKey('Enter');
    reader.notes += '\n';
  }
  await reader.waitForStorage();
  await leaveOrClose(reader);
}

export async function useSaves(reader) {
  const { random, position, saves, faults } = reader;
  await openPaper(reader, 'Saves');
  if (reader.hasRoom && !position.isLoose && position.wait.type === 'line' && random.chance(0.5))
    await enterCommand(reader, 'save');
  if (faults.isStorageFailing) return closeSidePanes(reader);
  const listed = reader.find('.papers li b');
  await reader.expect('Saves does not list every save.', async () => {
    const names = await listed.allTextContents();
    return [...saves.keys()].every((it) => names.includes(it));
  });
  if (saves.size > 0 && random.chance(0.3)) {
    const name = random.pick([...saves.keys()]);
    const item = reader.find('.papers li', { hasText: name });
    reader.note(`delete "${name}"`);
    reader.deleted.push(name.split(' ').at(-1));
    saves.delete(name);
    await reader.press(item.getByRole('button', { name: 'Delete' }));
    await reader.press(item.locator('button.primary'));
    await reader.expectGone('The deleted save', item);
  }
  await leaveOrClose(reader);
}

export async function addDocument(reader) {
  await openPaper(reader, 'Comes with');
  if (reader.faults.isStorageFailing) return closeSidePanes(reader);
  const name = `map-${reader.random.marker()}`;
  const path = join(reader.folder, `${name}.pdf`);
  writeFileSync(path, `%PDF-1.4\n%\xe2\xe3\xcf\xd3\n% ${name}\0\n%%EOF\n`, 'latin1');
  reader.note(`drop ${name}.pdf`);
  await drop(reader.page, path);
  const listed = reader.find('.papers').getByText(name);
  await reader.expect('Comes with does not list a file that was dropped.', () => listed.count());
  await leaveOrClose(reader);
}

export async function inspect(reader) {
  await chooseFromMenu(reader, 'Inspect');
  await reader.expectShown('The inspector', reader.find('.inspector .tables > *'));
  await reader.typeInField('the inspector', reader.find('.inspector input[type=text]'), '4f0');
  await close(reader, '.inspector');
}

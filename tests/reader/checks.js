// What must hold after every action. That the game takes input is proved by a move, in moves.js.

import { listStored } from './in-page.js';
import { squeeze } from './model.js';
import { Failure } from './reader.js';

/** The page's name for each wait of the API, where it has another. */
const WAITS = { event: 'nothing', idle: 'nothing', save: 'file', restore: 'file' };

/** The page's text and the API's. The page makes buttons of a menu's items, without their signs. */
function textsToCompare({ model }, view, position) {
  const texts = [squeeze(view.text), model.expectedText(position)];
  return view.hasMenu ? texts.map((it) => it.replace(/[^\p{L}\p{N}]/gu, '')) : texts;
}

export function showsText(reader, view, position) {
  // While Photopia shows a picture, it closes its text window and keeps an older one out of sight.
  if (view.isTextHidden) return true;
  const [shown, expected] = textsToCompare(reader, view, position);
  return shown.endsWith(expected);
}

/** Says whether any text was compared. */
export async function checkText(reader) {
  const { position, model } = reader;
  if (position.isLoose) return false;
  if (position.refusal)
    throw new Failure(`The page took an input that the API refuses.\n${position.refusal}`);
  const wait = WAITS[position.wait.type] ?? position.wait.type;
  const isRight = (view) =>
    view.moves === position.moves && view.wait === wait && showsText(reader, view, position);
  const right = await reader.waitFor(isRight);
  if (right) return !right.isTextHidden && model.expectedText(position) !== '';

  const view = await reader.look();
  if (view.moves !== position.moves)
    throw new Failure(
      `The game is at another move.\nIt is at ${view.moves}, not ${position.moves}.`,
    );
  if (view.wait !== wait)
    throw new Failure(`The page's wait is "${view.wait}", and the API's is "${wait}".`);
  if (await model.dependsOnResize(position)) {
    position.isLoose = true;
    return false;
  }
  const [shown, expected] = textsToCompare(reader, view, position);
  let same = 0;
  while (shown.at(-1 - same) === expected.at(-1 - same) && same < expected.length) same++;
  const around = (text) => text.slice(0, text.length - Math.max(0, same - 30)).slice(-150);
  throw new Failure(
    `The text is not what the API gives.\nPage: …${around(shown)}\nAPI:  …${around(expected)}`,
  );
}

export async function checkFields(reader) {
  const { fields, text, typed, wait } = await reader.look();
  for (const [marker, own] of reader.markers) {
    const other = fields.find(({ name, value }) => !name.startsWith(own) && value.includes(marker));
    if (other || text.includes(marker))
      throw new Failure(`What was typed in "${own}" is also in "${other?.name ?? 'the story'}".`);
  }
  const { position, draft } = reader;
  if (position.isLoose || wait !== 'line' || position.wait.initial) return;
  if (typed !== draft)
    throw new Failure(
      'The command line does not hold what was typed in it.\n' +
        `It holds ${JSON.stringify(typed)}, not ${JSON.stringify(draft)}.`,
    );
}

export function checkErrors(errors) {
  if (errors.length > 0) throw new Failure(`Uncaught: ${errors[0]}`);
}

/** The reader only ever adds to a note. Gives what is stored now, for the next check. */
export async function checkStored(reader, before) {
  const now = await reader.page.evaluate(listStored);
  for (const [key, old] of Object.entries(before)) {
    if (reader.deleted.some((name) => key.includes(name))) continue;
    const isKept = typeof old === 'string' ? now[key]?.includes(old) : now[key] >= old;
    if (!isKept)
      throw new Failure(
        `Something that was stored has gone.\n` +
          `${key} was ${JSON.stringify(old)}, and is ${JSON.stringify(now[key])}.`,
      );
  }
  return now;
}

// What the API gives for the reader's inputs: a tree with a position for each move.
//
// The page gives a game its own screen size, resizes and clock. So two copies of the game are played
// here: a calm one on a large screen, and one on a small screen that is resized after every move and
// has today's clock. These rules say what is predicted:
//
// - A reply is compared only if both copies print it alike.
// - A position is *loose* if the copies wait for different things, or once the game has started a
//   timer or used a data file of its own. Nothing is predicted at a loose position, which also stands
//   for all the moves that follow it. The game must still take input there.
// - A resize may use up a story's random numbers, and the two copies may still agree by chance. So
//   before a difference counts as a failure, more copies are played, each with one resize.

import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { load } from '../../api/node.js';

const SIZES = {
  glulx: { large: [160, 40], small: [40, 20], medium: [100, 30] },
  other: { large: [80, 40], small: [64, 24], medium: [80, 30] },
};
/** How many characters before the prompt are compared. */
const COMPARED = 4000;

/** Spaces and line breaks are a matter of layout. */
export const squeeze = (text) => text.replace(/\s/g, '');

const textOf = (runs) => runs.map((it) => it.text).join('');

/** Steps to the next wait, and adds what the main window is given to `updates`. */
function advance(game, updates) {
  try {
    for (;;) {
      const step = game.step();
      updates.push(...step.updates.filter((it) => it.window === undefined));
      if (step.wait.type !== 'busy') return step.wait;
    }
  } catch (error) {
    if (error.code !== 'fault') throw error;
    return { type: 'fault' };
  }
}

/** The text since the screen was last cleared. A quotation goes above the unfinished line. */
function print(updates) {
  let [finished, unfinished] = ['', ''];
  for (const update of updates) {
    if (update.type === 'clear') finished = unfinished = '';
    if (update.type === 'box') finished += textOf(update.rows.flat());
    if (update.type !== 'text') continue;
    const text = unfinished + textOf(update.runs);
    const end = text.lastIndexOf('\n') + 1;
    [finished, unfinished] = [finished + text.slice(0, end), text.slice(end)];
  }
  return finished + unfinished;
}

const isUnpredictable = (wait) => Boolean(wait.timeout || wait.name || wait.type === 'fault');

export class Model {
  /** Every position that the page has been at. */
  visited = new Set();
  #files;
  #seed;
  #positions = 0;
  #copies = [];
  /** The position that the copies are at. */
  #copiesAt;

  static async open(paths, seed) {
    const model = new Model();
    model.#files = paths.map((path) => ({ name: basename(path), bytes: readFileSync(path) }));
    model.#seed = seed;
    const game = await load(model.#files);
    model.info = { kind: game.info.kind, format: game.info.format };
    game.free();
    model.root = await model.#makePosition(undefined, []);
    return model;
  }

  close() {
    for (const copy of this.#copies.splice(0)) copy.free();
  }

  /**
   * The position after one move: a command, key or choice, and the answers to any file prompts.
   * A `file` input has the `position` at which that file was saved, in place of its bytes.
   */
  async after(parent, inputs) {
    if (parent.isLoose) return parent;
    const key = JSON.stringify(inputs, (name, it) => (name === 'position' ? it?.id : it));
    if (!parent.children.has(key))
      parent.children.set(key, await this.#makePosition(parent, inputs));
    return parent.children.get(key);
  }

  /** A loose node, for when it cannot be told which moves led the page to where it is. */
  unknown(moves) {
    return { isLoose: true, moves, children: new Map() };
  }

  /** What the page's text should end with. Empty if nothing is predicted. */
  expectedText(position) {
    const updates = [];
    for (let it = position; it?.isComparable; it = it.parent) updates.unshift(...it.updates);
    return squeeze(print(updates)).slice(-COMPARED);
  }

  /** Whether one resize on the way to this position can change its text. */
  async dependsOnResize(position) {
    if (this.info.kind !== 'story') return false;
    const { large, small } = SIZES[this.info.format ?? 'other'];
    const [[columns, rows], line] = [large, lineTo(position)];
    const textWithResizeAt = async (resized) => {
      const game = await load(this.#files, { seed: this.#seed, columns, rows, dataFiles: true });
      const resize = { type: 'resize', columns: small[0], rows: small[1] };
      const moves = line.map((it) => playMove(game, 0, it, it === resized && resize));
      game.free();
      // What the resize itself prints is not in question.
      const later = moves.slice(line.indexOf(resized) + 1);
      return later.map((it) => squeeze(print(it.updates)));
    };
    const calm = await textWithResizeAt(undefined);
    for (const [at, resized] of line.entries())
      if (`${await textWithResizeAt(resized)}` !== `${calm.slice(at + 1)}`) return true;
    return false;
  }

  async #makePosition(parent, inputs) {
    const moves = parent ? parent.moves + 1 : 0;
    const position = { id: this.#positions++, parent, inputs, moves, children: new Map() };
    if (inputs.some((it) => it.type === 'file' && !it.position?.saved))
      return { ...position, isLoose: true };
    const [calm, disturbed] = await this.#play(position);
    const isLoose = calm.isLoose || disturbed.isLoose || calm.wait.type !== disturbed.wait.type;
    const isAlike = squeeze(print(calm.updates)) === squeeze(print(disturbed.updates));
    // A move that ends in a fault is not kept, so a reload comes back to the move before.
    if (parent && calm.wait.type === 'fault') position.moves--;
    return Object.assign(position, {
      isLoose,
      isComparable: !isLoose && isAlike,
      updates: calm.updates,
      wait: calm.wait,
      refusal: calm.refusal && disturbed.refusal,
      saved: calm.saved && !isLoose ? [calm.saved, disturbed.saved] : undefined,
    });
  }

  /** The API cannot go back, so the copies are played again from the start if they are elsewhere. */
  async #play(position) {
    const sizes = SIZES[this.info.format ?? 'other'];
    if (!position.parent) {
      this.close();
      for (const [columns, rows] of [sizes.large, sizes.small])
        this.#copies.push(
          await load(this.#files, { seed: this.#seed, columns, rows, dataFiles: true }),
        );
      if (this.info.format) this.#copies[1].input({ type: 'clock', time: Date.now(), offset: 0 });
    } else if (this.#copiesAt !== position.parent) await this.#play(position.parent);
    this.#copiesAt = position;
    const [columns, rows] = position.moves % 2 ? sizes.small : sizes.medium;
    const resize = this.info.kind === 'story' && { type: 'resize', columns, rows };
    return this.#copies.map((game, index) => playMove(game, index, position, index > 0 && resize));
  }
}

function playMove(game, copy, { parent, inputs }, resize) {
  const result = { updates: [], wait: parent?.wait, isLoose: false };
  const carryOn = () => {
    result.wait = advance(game, result.updates);
    result.isLoose ||= isUnpredictable(result.wait);
  };
  if (!parent) carryOn();
  for (const { position, ...input } of inputs) {
    if (result.isLoose) break;
    if (input.type === 'saved') result.saved = result.wait.bytes;
    try {
      game.input(position ? { ...input, bytes: position.saved[copy] } : input);
    } catch (error) {
      return { ...result, refusal: error.message };
    }
    carryOn();
  }
  if (resize && !result.isLoose && ['line', 'key', 'event'].includes(result.wait.type)) {
    game.input(resize);
    carryOn();
  }
  return result;
}

/** A position and all those that led to it. */
export const lineTo = (position) => (position ? [...lineTo(position.parent), position] : []);

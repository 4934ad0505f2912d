// `play`: the main window's text on standard output, and one answer a line from standard input.

import { Buffer } from 'node:buffer';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { sentence } from './files.js';
import { waitsOf } from './run.js';
import { Terminal } from './terminal.js';

/** @import { Game, Input, Wait } from '../pkg/triptych.js' */

/**
 * @param {Game} game
 * @param {import('./terminal.js').Logs} logs
 */
export async function play(game, logs) {
  const terminal = new Terminal(logs);
  // Byte for byte, so that the machine can say if it is not UTF-8.
  const reader = createInterface({
    input: process.stdin.setEncoding('latin1'),
    crlfDelay: Infinity,
  });
  const lines = reader[Symbol.asyncIterator]();
  /** Passes over comments. Undefined at the end of the input. @param {Wait} wait */
  const readLine = async (wait) => {
    for (let line; !(line = await lines.next()).done;) {
      const command = game.commandIn(Buffer.from(line.value, 'latin1'), wait.type === 'key');
      if (command !== undefined) return command;
    }
  };
  /** The path that was given for the file with each handle. @type {Map<number | undefined, string>} */
  const paths = new Map();
  try {
    for await (const wait of waitsOf(game, (updates) => terminal.show(updates))) {
      if (wait.type === 'event')
        throw new Error('The story is waiting for a click, which play cannot give.');
      // A file that the story names itself lies in the current folder.
      const isFile = wait.type === 'save' || wait.type === 'restore';
      const known = isFile ? (wait.name ?? paths.get(wait.handle)) : undefined;
      if (known !== undefined) {
        answer(game, wait, known);
        continue;
      }
      await terminal.prompt(wait, game.choiceLabels());
      const line = await readLine(wait);
      if (line === undefined) return;
      if (isFile && wait.handle !== undefined) paths.set(wait.handle, line);
      if (wait.type === 'choice') await press(game, line, terminal);
      else answer(game, wait, line);
    }
  } finally {
    reader.close();
    await terminal.endLine();
  }
}

/**
 * A blank line or an unknown label presses nothing, so the choices come round again.
 * @param {Game} game
 * @param {string} line
 * @param {Terminal} terminal
 */
async function press(game, line, terminal) {
  await terminal.echo(line);
  const id = game.choiceWithLabel(line);
  if (id !== undefined) game.input({ type: 'choice', id });
  else if (line.trim()) console.error(`There is no “${line.trim()}” to press here.`);
}

/**
 * @param {Game} game
 * @param {Wait} wait
 * @param {string} line
 */
function answer(game, wait, line) {
  if (wait.type === 'line') return game.input({ type: 'line', text: wait.initial + line });
  if (wait.type === 'key') return game.input({ type: 'key', key: line });
  try {
    game.input(transfer(wait, line || ('suggestion' in wait && wait.suggestion) || ''));
  } catch (error) {
    // Stories look for their own files without knowing whether they are there.
    const isExpected = wait.type === 'restore' && wait.name !== undefined;
    if (!isExpected) console.error(sentence(error));
    game.input({ type: 'cancel' });
  }
}

/**
 * @param {Wait} wait
 * @param {string} path
 * @returns {Input}
 */
function transfer(wait, path) {
  if (path === '') return { type: 'cancel' };
  if (wait.type === 'restore' && wait.handle !== undefined && !existsSync(path))
    return { type: 'file', bytes: new Uint8Array() };
  if (wait.type !== 'save') return { type: 'file', bytes: readFileSync(path) };
  if (wait.deletes) rmSync(path, { force: true });
  else writeFileSync(path, wait.bytes);
  return { type: 'saved' };
}

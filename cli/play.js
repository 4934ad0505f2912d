// `play`: the main window's text on standard output, and one answer a line from standard input.

import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { sentence } from './files.js';

/** @import { Game, Input, Update, Wait } from '../api/index.js' */
/** @typedef {{ transcript?: string, recording?: string }} Logs */

/**
 * @param {Game} game
 * @param {Logs} logs
 */
export async function play(game, logs) {
  const terminal = new Terminal(logs);
  const reader = createInterface({ input: process.stdin, crlfDelay: Infinity });
  const lines = reader[Symbol.asyncIterator]();
  try {
    for (let isFirst = true; ;) {
      const { updates, wait } = game.step();
      await terminal.show(updates);
      if (wait.type === 'ended') return;
      if (wait.type === 'busy') continue;

      // A file that the story names itself lies in the current folder.
      let line = 'name' in wait ? wait.name : undefined;
      if (line === undefined) {
        await terminal.prompt(wait);
        const next = await lines.next();
        if (next.done) return;
        line = isFirst ? next.value.replace(/^\ufeff/, '') : next.value;
        isFirst = false;
      }
      answer(game, wait, line);
    }
  } finally {
    reader.close();
    await terminal.endLine();
  }
}

/**
 * @param {Game} game
 * @param {Wait} wait
 * @param {string} line
 */
function answer(game, wait, line) {
  if (wait.type === 'line') return game.input({ type: 'line', text: wait.initial + line });
  if (wait.type === 'key')
    return game.input({ type: 'key', key: [...line.normalize()][0] ?? 'Enter' });
  try {
    game.input(transfer(wait, line));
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
  if (wait.type !== 'save') return { type: 'file', bytes: readFileSync(path) };
  writeFileSync(path, wait.bytes);
  return { type: 'saved' };
}

class Terminal {
  /** A terminal has already shown what was typed, and the Enter after it. */
  #echoesItself = process.stdin.isTTY && process.stdout.isTTY;
  #skipsNewline = false;
  #isMidLine = false;
  #logs;
  /** @type {Set<keyof Logs>} */
  #started = new Set();

  /** @param {Logs} logs */
  constructor(logs) {
    this.#logs = logs;
  }

  /** @param {Update[]} updates */
  async show(updates) {
    for (const update of updates) {
      if (update.type === 'text') {
        const runs = update.runs.filter((run) => !(this.#echoesItself && run.style?.input));
        const text = runs.map((run) => run.text).join('');
        await this.#write(this.#skipsNewline ? text.replace(/^\n/, '') : text);
        this.#skipsNewline = false;
      } else if (update.type === 'clear') await this.endLine();
      else if (update.type === 'warning') console.error(update.message);
      else if (update.type === 'transcript' || update.type === 'recording') this.#log(update);
    }
  }

  /** @param {Wait} wait */
  async prompt(wait) {
    if (!this.#echoesItself) return;
    if (wait.type === 'line') await this.#write(wait.initial);
    if (wait.type === 'save') await this.#write('Save to file: ');
    if (wait.type === 'restore') await this.#write('Read from file: ');
    this.#skipsNewline = wait.type === 'line';
  }

  async endLine() {
    if (this.#isMidLine) await this.#write('\n');
  }

  /**
   * Waits for the text to be taken, so a story that prints without end uses no memory.
   * @param {string} text
   */
  async #write(text) {
    if (text === '') return;
    this.#isMidLine = !text.endsWith('\n');
    await new Promise((resolve) => process.stdout.write(text, resolve));
  }

  /** @param {{ type: keyof Logs, text: string }} update */
  #log({ type, text }) {
    const path = this.#logs[type];
    const isNew = !this.#started.has(type);
    this.#started.add(type);
    if (path) (isNew ? writeFileSync : appendFileSync)(path, text);
    else if (isNew)
      console.error(`The story’s ${type} is not being kept: that takes --${type} OUT.`);
  }
}

// What `play` writes: the main window's text, prompts, and the story's own logs.

import { appendFileSync, writeFileSync } from 'node:fs';

/** @import { Update, Wait } from '../api/index.js' */
/** @typedef {{ transcript?: string, recording?: string }} Logs */

export class Terminal {
  /** A terminal has already shown what was typed, and the Enter after it. */
  #echoesItself = process.stdin.isTTY && process.stdout.isTTY;
  #skipsNewline = false;
  #isMidLine = false;
  #location = '';
  #logs;
  /** What a version 6 story has on its screen besides running text. @type {string[]} */
  #captions = [];
  /** @type {string[]} */
  #shownCaptions = [];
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
      else if (update.type === 'canvas') this.#captions = update.captions;
      else if (update.type === 'status') await this.#enter(update);
      else if (update.type === 'milestone') await this.#paragraph(`${update.message}\n`);
      else if (update.type === 'warning') console.error(update.message);
      else if (update.type === 'transcript' || update.type === 'recording') this.#log(update);
    }
  }

  /**
   * @param {Wait} wait
   * @param {string[]} labels The labels of the wait's choices.
   */
  async prompt(wait, labels) {
    const menu = labels.map((label) => `[${label}]`).join(' ');
    if (wait.type === 'choice') await this.#paragraph(`${menu}\n> `);
    if (wait.type === 'key') await this.#showCaptions();
    if (!this.#echoesItself) return;
    if (wait.type === 'line') await this.#write(wait.initial);
    const usual = 'suggestion' in wait ? ` [${wait.suggestion}]` : '';
    if (wait.type === 'save') await this.#write(`Save to file${usual}: `);
    if (wait.type === 'restore') await this.#write(`Read from file${usual}: `);
    this.#skipsNewline = wait.type === 'line';
  }

  /** At a line they would be only the status line, but a key often answers a menu. */
  async #showCaptions() {
    const news = this.#captions.filter((line) => !this.#shownCaptions.includes(line));
    this.#shownCaptions = this.#captions;
    if (news.length > 0) await this.#paragraph(`${news.join('\n')}\n`);
  }

  /** @param {string} line */
  async echo(line) {
    await this.#write(this.#echoesItself ? '\n' : `${line}\n\n`);
  }

  /**
   * An adventure's room has a title and no more. A story's status line is not in its main window.
   * @param {Extract<Update, { type: 'status' }>} status
   */
  async #enter({ location, score, time }) {
    if (score !== undefined || time || location === this.#location) return;
    this.#location = location;
    if (location) await this.#paragraph(`${location}\n\n`);
  }

  /** @param {string} text */
  async #paragraph(text) {
    await this.#write(this.#isMidLine ? `\n\n${text}` : text);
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

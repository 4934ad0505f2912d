// `node replay.js ENGINE STORY COMMANDS` plays the commands once and prints a Timing as JSON.

import { readFileSync, writeFileSync } from 'node:fs';

/** @typedef {{ startMs: number, playMs: number, turns: number, text: string }} Timing */

/**
 * What an engine's driver calls. `next` gives the answer to a prompt, or undefined at the end.
 * @typedef {{ print(text: string): void, next(): string | undefined }} Player
 */

const [engine, story, commandFile] = process.argv.slice(2);
const commands = readFileSync(commandFile, 'utf8').replace(/\n$/, '').split('\n');

const began = performance.now();
let firstPrompt = 0;
let turns = 0;
let text = '';

/** @type {{ play(story: string, player: Player): Promise<void> }} */
const { play } = await import(`./engines/${engine}.js`);
await play(story, {
  print: (more) => (text += more),
  next() {
    firstPrompt ||= performance.now();
    return turns < commands.length ? commands[turns++] : undefined;
  },
});

/** @type {Timing} */
const timing = {
  startMs: firstPrompt - began,
  playMs: performance.now() - firstPrompt,
  turns,
  text,
};
writeFileSync(1, JSON.stringify(timing));
// Bocfel is still waiting for a command.
process.exit();

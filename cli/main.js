#!/usr/bin/env node

import { parseArgs } from 'node:util';
import { engine } from '../api/engine.js';
import { load } from '../api/index.js';
import { readFiles, sentence } from './files.js';
import { play } from './play.js';

const USAGE = `Usage: triptych-player COMMAND FILE [OPTION]...

FILE is a story, a folder or a zip. Where it holds several stories, --pick NAME chooses one.

  play FILE              Plays it, reading one command a line.
    --seed N             Gives the same random numbers every time.
    --frotz-seed N       Gives the random numbers of dfrotz -s N.
    --transcript OUT     Where the story's own transcript goes, if it keeps one.
    --recording OUT      Where the story's recording of commands goes, if it makes one.

  disasm FILE            Lists its code.
    --at HEX             Lists from this address to the end of its routine.
`;

/** @typedef {Record<string, string | undefined>} Flags */

/** @type {Record<string, { flags: string[], run(path: string, flags: Flags): Promise<void> }>} */
const COMMANDS = {
  play: {
    flags: ['seed', 'frotz-seed', 'transcript', 'recording'],
    async run(path, flags) {
      const seed = number(flags, 'seed', 10);
      const frotzSeed = number(flags, 'frotz-seed', 10);
      const game = await load(await readFiles(path), { seed, frotzSeed, pick: flags.pick });
      await play(game, { transcript: flags.transcript, recording: flags.recording });
    },
  },
  disasm: {
    flags: ['at'],
    async run(path, flags) {
      const at = number(flags, 'at', 16);
      process.stdout.write((await engine()).disassemble(await readFiles(path), flags.pick, at));
    },
  },
};

/**
 * @param {Flags} flags
 * @param {string} name
 * @param {10 | 16} radix
 */
function number(flags, name, radix) {
  const text = flags[name];
  if (text === undefined) return undefined;
  const value = parseInt(text, radix);
  if ((radix === 16 ? /^(0x)?[\da-f]+$/i : /^\d+$/).test(text) && value < 2 ** 32) return value;
  const wanted = radix === 16 ? 'a hexadecimal address' : 'a whole number from 0 to 4294967295';
  throw new Error(`--${name} takes ${wanted}, not “${text}”.`);
}

/** @param {string[]} argv */
async function main([name, ...args]) {
  if ([name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    process.stdout.write(USAGE);
    return;
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new Error(`${name ? `There is no command “${name}”.` : 'Name a command.'}\n\n${USAGE}`);
  }
  const { flags, run } = COMMANDS[name];
  const type = /** @type {const} */ ('string');
  const options = Object.fromEntries([...flags, 'pick'].map((flag) => [flag, { type }]));
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length !== 1) throw new Error(`${name} takes one file, folder or zip.`);
  await run(positionals[0], values);
}

// Whoever reads our output may stop early, as `head` does.
process.stdout.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== 'EPIPE') console.error(sentence(error));
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

main(process.argv.slice(2)).catch((error) => {
  const hint = error.code === 'several-games' ? ' Choose one with --pick NAME.' : '';
  console.error(sentence(error) + hint);
  process.exitCode = 1;
});

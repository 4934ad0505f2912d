#!/usr/bin/env node

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { engine, withMachine } from '../api/engine.js';
import { guessModule } from '../api/guess.js';
import '../api/node.js';
import { checkOutput, openFiles, sentence } from './files.js';
import { play } from './play.js';

const USAGE = `Usage: triptych-player COMMAND FILE [OPTION]...

FILE is a story, an adventure’s source, a picture’s script or descriptor, a folder or a zip.
Where it holds several, --pick NAME chooses one.

  play FILE              Plays it, reading one command, or one label to press, a line.
    --seed N             Gives the same random numbers every time.
    --frotz-seed N       Gives the random numbers of dfrotz -s N.
    --glulxe-seed N      Gives the random numbers of glulxe --rngseed N.
    --transcript OUT     Where the story's own transcript goes, if it keeps one.
    --recording OUT      Where the story's recording of commands goes, if it makes one.

  test FILE CASE...      Replays each case on it, and prints the replies that have changed. A case is
                         an export, a transcript, a walkthrough, a RegTest script, Inform’s
                         Skein.skein, or a folder of those.
    --bless              Accepts the new replies, in a file CASE.blessed beside each case.
    --watch              Runs again whenever FILE or a case changes.
    --seed N             For cases that have none; also --frotz-seed and --glulxe-seed.

  render FILE -o OUT.png Draws a picture.
    --status ID          Turns a status on; ID=false turns it off. May be repeated.
    --status ID=VALUE    Gives a choice that value.
    --color NAME=COLOUR  Sets a colour to any CSS colour. A picture with only one needs no NAME=.

  disasm FILE            Lists its code.
    --at HEX             Lists from this address to the end of its routine;
                         for an adventure, the room with this number.

  pack FILE -o FOLDER    Compiles an adventure’s source to its DAT files.

  export FILE -o OUT.html Writes one web page that holds the player and the game.
    --css FILE           Puts a style sheet in it too, with its fonts and images. May be repeated.

  remglk FILE            Speaks RemGlk’s JSON on standard input and output.
    -singleturn          Ends after one update.
    --autosave           Keeps the game after each update; --autorestore goes on from there.
    --autodir FOLDER     Where that is kept.
    -autometrics         Awaits no init event, since the autosave has the screen’s size.
    -fixmetrics          Awaits no init event. Goes with -width N, -height N and -support FEATURE.
    -filedir FOLDER      Where the story’s files go; with -onlyfiledir they go nowhere else.
    --rngseed N          Gives the same random numbers every time.
`;

const TEXT = /** @type {const} */ ({ type: 'string' });
const SWITCH = /** @type {const} */ ({ type: 'boolean' });
const SEEDS = { seed: TEXT, 'frotz-seed': TEXT, 'glulxe-seed': TEXT };

/** @typedef {Record<string, any>} Flags */
/** @typedef {import('node:util').ParseArgsConfig['options']} Options */

// The others' code is imported when they run, so that `play` does not wait for it.
/** @type {Record<string, { options: Options, takesCases?: true, run(path: string, flags: Flags, cases: string[]): Promise<void> }>} */
const COMMANDS = {
  play: {
    options: { ...SEEDS, transcript: TEXT, recording: TEXT },
    async run(path, flags) {
      const [seeds, { transcript, recording, pick }] = [seedsIn(flags), flags];
      const game = await openFiles(path, (files) => {
        // In a folder, a text file may be an earlier transcript.
        const originals = files.filter(
          ({ name }) => files.length === 1 || !/\.(txt|rec)$/i.test(name),
        );
        for (const output of [transcript, recording]) checkOutput(path, originals, output);
        return load(files, { ...seeds, textOnly: true, dataFiles: true, pick });
      });
      if (game.info.kind === 'picture') throw new Error('That is a picture: use render.');
      await play(game, { transcript, recording });
    },
  },
  test: {
    options: { ...SEEDS, bless: SWITCH, watch: SWITCH },
    takesCases: true,
    async run(path, flags, cases) {
      const { test, watch } = await import('./test.js');
      if (flags.watch && flags.bless)
        throw new Error('--bless with --watch would accept every change unseen. Give only one.');
      const how = { options: { ...seedsIn(flags), pick: flags.pick }, blesses: flags.bless };
      if (flags.watch) await watch(path, cases, how);
      else process.exitCode = (await test(path, cases, how)) ? 0 : 1;
    },
  },
  render: {
    options: {
      output: { ...TEXT, short: 'o' },
      status: { ...TEXT, multiple: true },
      color: { ...TEXT, multiple: true },
    },
    async run(path, { pick, output, status = [], color = [] }) {
      if (!output) throw new Error('render needs -o OUT.png.');
      const { isRendered, render } = await import('./render.js');
      const game = await openFiles(path, async (files) => {
        const originals = files.filter(({ bytes }) => !isRendered(bytes));
        checkOutput(path, originals, output);
        const found = await load(files, { pick });
        return found.info.illustration ? load(files, { pick: found.info.illustration }) : found;
      });
      if (game.info.kind !== 'picture') throw new Error('That is not a picture: use play.');
      await render(game, output, status, color);
    },
  },
  disasm: {
    options: { at: TEXT },
    async run(path, flags) {
      const at = number(flags, 'at', 16);
      const game = await openFiles(path, (files) => load(files, { pick: flags.pick }));
      process.stdout.write(game.disassemble(at));
    },
  },
  export: {
    options: { output: { ...TEXT, short: 'o' }, css: { ...TEXT, multiple: true } },
    async run(path, { pick, output, css }) {
      if (!output) throw new Error('export needs -o OUT.html.');
      const { exportPage } = await import('./export.js');
      await exportPage(path, output, { pick, css });
    },
  },
  pack: {
    options: { output: { ...TEXT, short: 'o' } },
    async run(path, { pick, output }) {
      if (!output) throw new Error('pack needs -o FOLDER.');
      const [{ pack }, { writeAdventure }] = [await engine('adventure'), await import('./pack.js')];
      writeAdventure(await openFiles(path, (files) => pack(files, { pick })), output);
    },
  },
};

/**
 * Loads a game without reading its banner, since the commands that call this show no title.
 * @param {import('../api/index.js').Files} files
 * @param {import('../api/index.js').Options} options
 */
async function load(files, options) {
  const game = await withMachine(guessModule(files, options.pick), (it, kind) =>
    it.load(files, { ...options, readsBanner: false }, kind),
  );
  for (const it of game.info.warnings ?? []) console.error(it);
  return game;
}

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

/** @param {Flags} flags */
const seedsIn = (flags) => ({
  seed: number(flags, 'seed', 10),
  frotzSeed: number(flags, 'frotz-seed', 10),
  glulxeSeed: number(flags, 'glulxe-seed', 10),
});

/** @param {string[]} argv */
async function main([name, ...args]) {
  // To RemGlk, -h is the height.
  const help = ['--help', name === 'remglk' ? '-help' : '-h'];
  if (name === 'help' || [name, ...args].some((arg) => help.includes(arg)))
    return console.log(USAGE.trimEnd());
  if (name === 'remglk') {
    const { remglk } = await import('./remglk.js');
    return void (process.exitCode = (await remglk(args)) ? 0 : 1);
  }
  if (name === '--version')
    return console.log(
      JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version,
    );
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new Error(`${name ? `There is no command “${name}”.` : 'Name a command.'}\n\n${USAGE}`);
  }
  const { run, takesCases } = COMMANDS[name];
  const options = { ...COMMANDS[name].options, pick: TEXT };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [path, ...cases] = positionals;
  if (takesCases && cases.length === 0)
    throw new Error(`${name} takes a game, and then its cases.`);
  if (!takesCases && positionals.length !== 1)
    throw new Error(`${name} takes one file, folder or zip.`);
  await run(path, values, cases);
}

// Whoever reads our output may stop early, as `head` does.
process.stdout.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== 'EPIPE') console.error(sentence(error));
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

main(process.argv.slice(2)).catch((error) => {
  const hint = error.code === 'several-games' ? ' Choose one with --pick NAME.' : '';
  console.error(sentence(error).replace(/ To specify a positional.*/, ' See --help.') + hint);
  process.exitCode = 1;
});

// Running other programs, for the scripts in this folder.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/**
 * On Windows, npm and the tools that it installs are batch files, which need a shell.
 * @param {string} program
 */
const optionsFor = (program) => ({
  cwd: root,
  shell: process.platform === 'win32' && ['npm', 'npx'].includes(program),
});

/** @param {string} task */
export function announce(task) {
  console.log(`\n▶ ${task}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function giveUp(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/**
 * Runs a program in view, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 */
export function attempt(program, ...args) {
  return spawnSync(program, args, { ...optionsFor(program), stdio: 'inherit' }).status === 0;
}

/**
 * Runs a program in view, and stops the script if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
  if (!attempt(program, ...args)) giveUp(`This command failed:\n  ${program} ${args.join(' ')}`);
}

/**
 * Runs a program as `run` does, while the script goes on with other things.
 * @param {string} program
 * @param {string[]} args
 */
export async function runBeside(program, ...args) {
  const [status] = await once(
    spawn(program, args, { ...optionsFor(program), stdio: 'inherit' }),
    'exit',
  );
  if (status !== 0) giveUp(`This command failed:\n  ${program} ${args.join(' ')}`);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, ...args) {
  const result = spawnSync(program, args, {
    ...optionsFor(program),
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

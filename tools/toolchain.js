// Finds or installs a Rust that builds WebAssembly, and puts it first on this process's PATH.
// What it installs goes in a cache outside the checkout, since some of it takes minutes.

import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { parse } from 'smol-toml';
import { announce, attempt, giveUp, output, root, run } from './commands.js';

const TARGET = 'wasm32-unknown-unknown';

/** @type {(file: string) => any} */
const readToml = (file) => parse(readFileSync(join(root, file), 'utf8'));

/** @type {Record<'build' | 'tools', Record<string, string>>} */
export const settings = readToml('wasm-pack.toml');

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'triptych');
const cargoTools = join(cache, 'cargo');
const condaRust = join(cache, `rust-${settings.tools.rust}`);
const helpers = ['wasm-pack', 'binaryen', 'geckodriver'].map(
  (name) => `${name}=${settings.tools[name]}`,
);
const condaHelpers = join(cache, helpers.join('-').replaceAll('=', '-'));

export function useToolchain() {
  const folders = [condaRust, condaHelpers, cargoTools].map((prefix) => join(prefix, 'bin'));
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
  if (!hasWasmTarget()) addWasmTarget();
  if (!['wasm-pack', 'wasm-opt', 'geckodriver'].every(has)) installHelpers();
  // wasm-pack would download it, but micromamba is often used where only registries are in reach.
  if (has('micromamba')) installWasmBindgen();
}

export function useCargoFuzz() {
  if (!has('cargo-fuzz')) cargoInstall('cargo-fuzz', settings.tools['cargo-fuzz']);
}

/** @param {string} program */
function has(program) {
  return output(program, '--version') !== undefined;
}

function hasWasmTarget() {
  return existsSync(output('rustc', '--print', 'target-libdir', '--target', TARGET) ?? '');
}

function addWasmTarget() {
  announce('Adding the WebAssembly target to Rust');
  if (attempt('rustup', 'target', 'add', TARGET)) return;
  if (!has('micromamba')) {
    giveUp(
      'Rust cannot build WebAssembly here yet. Install rustup (https://rustup.rs), then run:\n' +
        `  rustup target add ${TARGET}\n` +
        'Or install micromamba, and this script will take the toolchain from conda-forge.',
    );
  }
  condaInstall(
    condaRust,
    ['rust', `rust-std-${TARGET}`].map((name) => `${name}=${settings.tools.rust}`),
  );
}

/** Without micromamba, wasm-pack downloads the others when it needs them. */
function installHelpers() {
  if (has('micromamba')) condaInstall(condaHelpers, helpers);
  else if (!has('wasm-pack')) cargoInstall('wasm-pack', settings.tools['wasm-pack']);
}

function installWasmBindgen() {
  /** @type {{ name: string, version: string }[]} */
  const crates = readToml('Cargo.lock').package;
  const version = crates.find(({ name }) => name === 'wasm-bindgen')?.version ?? '';
  if (output('wasm-bindgen', '--version')?.split(' ')[1] !== version) {
    cargoInstall('wasm-bindgen-cli', version);
  }
}

/**
 * @param {string} crate
 * @param {string} version
 */
function cargoInstall(crate, version) {
  announce(`Compiling ${crate} ${version}, once (a minute or two)`);
  // Unoptimised, they compile in a third of the time, and run fast enough.
  const profile = ['--debug', '--config', 'profile.dev.debug=false'];
  const args = ['install', crate, '--version', version, '--root', cargoTools, ...profile];
  // The newest dependencies may want a newer compiler, and a mirror may lack the locked ones.
  if (!attempt('cargo', ...args, '--locked')) run('cargo', ...args);
}

/**
 * @param {string} prefix
 * @param {string[]} packages
 */
function condaInstall(prefix, packages) {
  announce(`Installing ${packages.join(', ')} from conda-forge`);
  run('micromamba', 'create', '--yes', '--prefix', prefix, '--channel', 'conda-forge', ...packages);
}

// `remglk`: gives the session in `crates/glkote` its options, its files and its standard streams.

import { randomInt } from 'node:crypto';
import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { instantiate } from '../api/engine.js';
import * as built from '../pkg/glkote.js';
import { openFiles, sentence } from './files.js';

/** RemGlk's short names. @type {Record<string, string | undefined>} */
const SHORT = {
  st: 'singleturn',
  am: 'autometrics',
  fm: 'fixmetrics',
  w: 'width',
  h: 'height',
  fd: 'filedir',
};
const SWITCHES = 'singleturn autometrics fixmetrics onlyfiledir gamefiledir stderr'.split(' ');
const GLULXE_SWITCHES = ['autosave', 'autorestore'];
const NUMBERS = ['width', 'height', 'rngseed'];
const TEXTS = ['filedir', 'autodir', 'autoname', 'support', 'pick'];
const FEATURES = ['timer', 'hyperlinks', 'graphics', 'graphicswin', 'graphicsext'];

/**
 * RemGlk's options have one dash, and a switch may be followed by `yes` or `no`. So Node's own
 * reader will not do.
 * @param {string[]} args
 */
function readOptions([...args]) {
  /** @type {Record<string, any>} */
  const options = { width: 80, height: 50, support: [] };
  const paths = [];
  for (let arg; (arg = args.shift()) !== undefined;) {
    const written = arg.match(/^--?(.+)/)?.[1];
    const name = (written && Object.hasOwn(SHORT, written) && SHORT[written]) || written;
    if (!name) paths.push(arg);
    else if (SWITCHES.includes(name))
      options[name] = !/^(yes|no|on|off)$/i.test(args[0]) || /^(yes|on)$/i.test(`${args.shift()}`);
    else if (GLULXE_SWITCHES.includes(name)) options[name] = true;
    else if (![...NUMBERS, ...TEXTS].includes(name))
      throw new Error(`remglk has no option ${arg}. See --help.`);
    else options[name] = valueOf(name, args.shift(), options.support);
  }
  if (paths.length !== 1) throw new Error('remglk takes one file, folder or zip.');
  return { path: paths[0], options };
}

/** @type {(name: string, text: string | undefined, support: string[]) => unknown} */
function valueOf(name, text, support) {
  if (text === undefined) throw new Error(`-${name} must be followed by a value.`);
  if (name === 'support') {
    const feature = FEATURES.find((it) => it.replace(/s$/, '') === text.replace(/s$/, ''));
    if (feature) return [...support, feature];
    throw new Error(`-support takes one of ${FEATURES.join(', ')}, not “${text}”.`);
  }
  if (!NUMBERS.includes(name)) return text;
  if (/^\d+$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw new Error(`-${name} takes a whole number, not “${text}”.`);
}

/** A run that is killed, or a disk that is full, leaves the old file whole. @type {(path: string, contents: string | Uint8Array) => void} */
function replaceFile(path, contents) {
  const unfinished = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(unfinished, contents);
    renameSync(unfinished, path);
  } catch (error) {
    rmSync(unfinished, { force: true });
    throw Object.assign(/** @type {Error} */ (error), { path });
  }
}

/** @param {string} path */
function readIfThere(path) {
  try {
    return readFileSync(path);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ENOENT') throw error;
  }
}

/** A file that cannot be used is told of, and the story goes on. @type {<T>(use: () => T) => T | undefined} */
function orWarn(use) {
  try {
    return use();
  } catch (error) {
    console.error(sentence(error));
  }
}

/**
 * @param {string} folder Where the story's files are kept.
 * @param {string} autosave
 * @param {boolean} usesStderr Whether errors go to standard error.
 * @returns {import('../pkg/glkote-exports.js').RemglkHost}
 */
const hostFor = (folder, autosave, usesStderr) => ({
  read: (name) => orWarn(() => readIfThere(resolve(folder, name))),
  write: (name, bytes) =>
    orWarn(() => {
      if (bytes) replaceFile(resolve(folder, name), bytes);
      else rmSync(resolve(folder, name), { force: true });
      return true;
    }) ?? false,
  append: (name, text) => orWarn(() => appendFileSync(resolve(folder, name), text)),
  keepAutosave(text) {
    try {
      mkdirSync(dirname(autosave), { recursive: true });
      replaceFile(autosave, text);
    } catch (error) {
      return sentence(error);
    }
  },
  warn: (message) => console.error(message),
  send(stanza) {
    if (usesStderr && stanza.startsWith('{"type":"error"'))
      console.error(JSON.parse(stanza).message);
    else process.stdout.write(`${stanza}\n\n`);
  },
});

/** Says whether all went well. @param {string[]} args */
export async function remglk(args) {
  const { path, options } = readOptions(args);
  const folder = options.filedir ?? (options.gamefiledir ? dirname(path) : '.');
  const autosave = join(options.autodir ?? '.', `${options.autoname ?? 'autosave'}.triptych.json`);
  const host = hostFor(folder, autosave, options.stderr);
  const settings = {
    ...options,
    fixmetrics: options.fixmetrics ? [options.width, options.height] : undefined,
    rngseed: options.rngseed || randomInt(1, 2 ** 32),
  };
  let session;
  try {
    const [{ Remglk }, files] = [await instantiate(built), await openFiles(path, (it) => it)];
    if (options.filedir) mkdirSync(folder, { recursive: true });
    const last = options.autorestore ? readIfThere(autosave) : undefined;
    session = new Remglk(files, settings, last, host);
  } catch (error) {
    host.send(JSON.stringify({ type: 'error', message: sentence(error) }));
    return false;
  }
  for await (const bytes of session.isOver() ? [] : process.stdin) {
    session.feed(bytes);
    if (session.isOver()) break;
  }
  return session.finish();
}

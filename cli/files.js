// Reading FILE, and saying what went wrong with a file.

import { existsSync, readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { gather } from '../api/gather.js';

/**
 * Calls `open` with a file, or all the files under a folder. A descriptor brings the files that it
 * names, and a script the descriptor named like it. Where no images are named, those beside it come.
 * One file of an adventure brings the others, and a story the Blorb named like it.
 * @template T
 * @param {string} path
 * @param {(files: Awaited<ReturnType<typeof gather>>) => T | Promise<T>} open
 */
export async function openFiles(path, open) {
  if (statSync(path).isDirectory()) return open(await gather(search(path, '')));
  /** @param {string[]} names */
  const beside = (names) => names.map((name) => source(join(dirname(path), name), name));
  const files = await gather([source(path, basename(path)), ...beside(companions(path))]);
  try {
    return await open(files);
  } catch (error) {
    const { missing } = /** @type {import('../api/index.js').TriptychError} */ (error);
    if (!missing) throw error;
    // By name alone, so that the search forgives what it would in a dropped folder.
    const lowerName = (/** @type {string} */ it) => it.replace(/.*[/\\]/, '').toLowerCase();
    const [present, absent] = [true, false].map((wanted) =>
      missing.filter((name) => existsSync(join(dirname(path), name)) === wanted),
    );
    const wanted = new Set(absent.map(lowerName));
    const found = wanted.size
      ? [...search(dirname(path), '')].filter(({ name }) => wanted.has(lowerName(name)))
      : [];
    return open([...files, ...(await gather([...beside(present), ...found]))]);
  }
}

/** @param {string} path */
function companions(path) {
  const names = readdirSync(dirname(path));
  if (!/\.(bvm|json)$/i.test(path)) {
    const stem = (/** @type {string} */ name) => parse(name).name.toLowerCase();
    const isBlorb = (/** @type {string} */ name) => /\.(blb|blorb)$/i.test(name);
    return names.filter((name) =>
      isBlorb(name)
        ? !isBlorb(path) && stem(name) === stem(path)
        : /\.dat$/i.test(path) && /^labels\.json$/i.test(name),
    );
  }
  const wanted = basename(path).toLowerCase().replace(/bvm$/, 'json');
  const descriptor = names.find((name) => name.toLowerCase() === wanted);
  const listsImages =
    descriptor && /"(images|layers)"/.test(readFileSync(join(dirname(path), descriptor), 'utf8'));
  const isCompanion = (/** @type {string} */ name) =>
    name === descriptor || (!listsImages && /\.(png|jpe?g|webp)$/i.test(name));
  return names.filter((name) => name !== basename(path) && isCompanion(name));
}

/**
 * @param {string} top
 * @param {string} folder
 * @returns {Generator<import('../api/gather.js').Source>}
 */
export function* search(top, folder) {
  for (const entry of readdirSync(join(top, folder), { withFileTypes: true })) {
    const name = folder + entry.name;
    const path = join(top, name);
    // A link to a folder is not followed, since it may lead in a circle.
    if (entry.isDirectory()) yield* search(top, `${name}/`);
    else if (statSync(path, { throwIfNoEntry: false })?.isFile()) yield source(path, name);
  }
}

/**
 * @param {string} path
 * @param {string} name
 */
function source(path, name) {
  return { name, size: statSync(path).size, read: async () => readFileSync(path) };
}

/**
 * Refuses to write over a file that the game is made of.
 * @param {string} path
 * @param {{ name: string }[]} files As `openFiles` named them.
 * @param {string} [output]
 */
export function checkOutput(path, files, output) {
  if (!output || !existsSync(output)) return;
  const [top, target] = [statSync(path).isDirectory() ? path : dirname(path), realpathSync(output)];
  if (files.some(({ name }) => realpathSync(join(top, name)) === target))
    throw new Error(`That would replace “${output}”, one of the files read. Give another name.`);
}

/** @param {unknown} error */
export function sentence(error) {
  const { errno = 0, path, message } = /** @type {NodeJS.ErrnoException} */ (error);
  const cause = getSystemErrorMap().get(errno)?.[1];
  return cause ? `Cannot use ${path ? `“${path}”` : 'that file'}: ${cause}.` : message;
}

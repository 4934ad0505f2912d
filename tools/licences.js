// The notices that the libraries inside dist/ ask to be passed on with them.

import { readFileSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { output, root } from './commands.js';

const BUNDLED = [
  '@codemirror/commands',
  '@codemirror/lint',
  '@zip.js/zip.js',
  'uqr',
  'd3-zoom',
  'fflate',
  'idb',
];

export function licences() {
  const libraries = [...crates(), ...npmPackages()];
  /** @type {Map<string, string[]>} */
  const users = new Map([[readFileSync(join(root, 'LICENSE'), 'utf8').trim(), ['Triptych']]]);
  for (const { name, license, folder } of libraries) {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
      (it) => /^licen[cs]e/i.test(it) && statSync(join(folder, it)).isFile(),
    );
    const file = files.find((it) => /mit/i.test(it)) ?? files[0];
    const text = file ? readFileSync(join(folder, file), 'utf8').trim() : `Licence: ${license}`;
    users.set(text, [...(users.get(text) ?? []), name]);
  }
  return [...users].map(([text, names]) => `==== ${names.join(', ')}\n\n${text}\n`).join('\n');
}

function crates() {
  const target = 'wasm32-unknown-unknown';
  const flags = [
    '--package=triptych-*-module',
    `--target=${target}`,
    '--edges=normal,no-proc-macro',
    '--prefix=none',
  ];
  const linked = output('cargo', 'tree', ...flags)?.match(/^\S+ v\S+/gm);
  const metadata = output('cargo', 'metadata', '--format-version=1', `--filter-platform=${target}`);
  /** @type {Record<string, string>[]} */
  const packages = JSON.parse(metadata ?? '').packages;
  return packages
    .filter(({ name, version, source }) => source && linked?.includes(`${name} v${version}`))
    .map(({ name, license, manifest_path: path }) => ({ name, license, folder: dirname(path) }));
}

/** The bundled npm packages, with those that they depend on. */
function npmPackages() {
  const names = new Set(BUNDLED);
  const packages = [];
  for (const name of names) {
    const folder = join(root, 'node_modules', name);
    const { license, dependencies } = JSON.parse(
      readFileSync(join(folder, 'package.json'), 'utf8'),
    );
    packages.push({ name, folder, license });
    for (const it of Object.keys(dependencies ?? {})) names.add(it);
  }
  return packages;
}

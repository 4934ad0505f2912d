// Builds pkg/: the crate as JavaScript modules, and its types.

import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { transform } from 'esbuild';
import { announce, root, run } from './commands.js';
import { settings, useToolchain } from './toolchain.js';

const TYPES = `/** Each call gives bindings for an instance of its own. */
export function bindings(): { -readonly [Name in keyof Crate]: Crate[Name] };
type Crate = typeof import('./triptych.js');
`;

/** @param {string} name */
const built = (name) => join(root, settings.build['out-dir'], name);

export async function buildCrate() {
  useToolchain();
  announce('Building the WebAssembly');
  // A panic names its file, and so would publish the name of the builder's home.
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
  if (!/\s/.test(crates))
    process.env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS = `--remap-path-prefix=${crates}=`;
  const output = ['--out-dir', built(''), '--out-name', 'triptych', '--no-pack'];
  run('wasm-pack', 'build', 'wasm', '--target', settings.build.target, ...output);

  // Compressed first, because base64 hides from a server's gzip what could have been saved.
  const packed = gzipSync(readFileSync(built('triptych_bg.wasm')), { level: 9 });
  writeFileSync(built('gzipped.js'), `export default '${packed.toString('base64')}';\n`);
  // wasm-bindgen's module serves one instance, so it becomes the body of a function.
  const { code } = await transform(readFileSync(built('triptych.js')), {
    format: 'iife',
    globalName: 'crate',
    // It is read only to find a wasm file that was not handed over.
    define: { 'import.meta.url': '""' },
  });
  writeFileSync(built('bindings.js'), `export function bindings() {\n${code}return crate;\n}\n`);
  writeFileSync(built('bindings.d.ts'), TYPES);
  // Whoever uses the package would need TypeScript's newest library for this one name.
  const types = readFileSync(built('triptych.d.ts'), 'utf8');
  writeFileSync(built('triptych.d.ts'), types.replace(/.*Symbol\.dispose.*\n/g, ''));
  // wasm-pack's .gitignore would keep the folder out of the npm package.
  for (const unused of ['triptych.js', 'triptych_bg.wasm.d.ts', '.gitignore'])
    rmSync(built(unused), { force: true });
}

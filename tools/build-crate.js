// Builds pkg/: the crate as JavaScript modules, and its types.

import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { transform } from 'esbuild';
import { announce, output, root, run } from './commands.js';
import { settings, useToolchain } from './toolchain.js';

const TYPES = `/** Each call gives bindings for an instance of its own. */
export function bindings(): { -readonly [Name in keyof Crate]: Crate[Name] };
type Crate = typeof import('./triptych.js');
`;

/** @param {string} name */
const built = (name) => join(root, settings.build['out-dir'], name);

/** Cargo's flags. A panic names its file, and so would publish the folders of whoever built it. */
function anonymous() {
  const { packages } = JSON.parse(output('cargo', 'metadata', '--format-version=1') ?? '{}');
  const folders = new Set([join(output('rustc', '--print=sysroot') ?? '', 'lib/rustlib/src/rust')]);
  for (const it of packages ?? []) if (it.source) folders.add(join(it.manifest_path, '../..'));
  const flags = JSON.stringify([...folders].map((it) => `--remap-path-prefix=${it}=`));
  return ['--', '--config', `target.wasm32-unknown-unknown.rustflags=${flags}`];
}

export async function buildCrate() {
  useToolchain();
  announce('Building the WebAssembly');
  const result = ['--out-dir', built(''), '--out-name', 'triptych', '--no-pack'];
  run('wasm-pack', 'build', 'wasm', '--target', settings.build.target, ...result, ...anonymous());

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

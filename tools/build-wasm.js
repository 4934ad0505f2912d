// Builds pkg/: each module's bindings, its WebAssembly, and the types of them all. The WebAssembly is
// text in a JavaScript module, since not every bundler of the package's users would copy a .wasm file.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { transform } from 'esbuild';
import { MODULE_NAMES } from '../api/machines.js';
import { announce, output, root, runBeside } from './commands.js';
import { settings, useToolchain } from './toolchain.js';

const MACHINES = [...MODULE_NAMES, 'all'];
const MODULES = [...MACHINES, 'glkote', 'tester', 'editor', 'library', 'decoder', 'sound'];
const TYPES = `/** Gzipped and in base64, or on the served page its address. */
export const wasm: string | URL;
/** Each call gives bindings for an instance of its own. */
export function bindings(): { -readonly [Name in keyof Exports]: Exports[Name] };
type Exports = typeof import('./triptych.js');
`;

/** Cargo's flags. A panic names its file, and so would publish the folders of whoever built it. */
function anonymous() {
  const { packages } = JSON.parse(output('cargo', 'metadata', '--format-version=1') ?? '{}');
  const folders = new Set([join(output('rustc', '--print=sysroot') ?? '', 'lib/rustlib/src/rust')]);
  for (const it of packages ?? []) if (it.source) folders.add(join(it.manifest_path, '../..'));
  const flags = JSON.stringify([...folders].map((it) => `--remap-path-prefix=${it}=`));
  return ['--', '--config', `target.wasm32-unknown-unknown.rustflags=${flags}`];
}

/**
 * Gives two exports as the text of JavaScript modules, and the types of the bindings.
 * @param {string} folder The folder of a package that links a machine.
 */
export async function buildModule(folder) {
  const built = join(root, 'target/modules', folder);
  // wasm-pack trips over what a build that was interrupted has left there.
  rmSync(built, { recursive: true, force: true });
  const result = ['--out-dir', built, '--out-name', 'module', '--no-pack'];
  await runBeside(
    'wasm-pack',
    'build',
    folder,
    '--target',
    settings.build.target,
    ...result,
    ...anonymous(),
  );
  const read = (/** @type {string} */ ending) => readFileSync(join(built, `module${ending}`));
  // Compressed first, because base64 hides from a server's gzip what could have been saved.
  const packed = gzipSync(read('_bg.wasm'), { level: 9 }).toString('base64');
  // wasm-bindgen's module serves one instance, so it becomes the body of a function.
  const { code } = await transform(read('.js'), {
    format: 'iife',
    globalName: 'made',
    // The bindings use these only to fetch a module, and ours is handed over. Node would take 50 ms
    // to load `Request` and `Response`.
    define: { 'import.meta.url': '""', Request: 'undefined', Response: 'undefined' },
  });
  return {
    wasm: `export const wasm = '${packed}';\n`,
    bindings: `export function bindings() {\n${code}return made;\n}\n`,
    // Whoever uses the package would need TypeScript's newest library for this one name.
    types: `${read('.d.ts')}`.replace(/.*Symbol\.dispose.*\n/g, ''),
  };
}

export async function buildWasm() {
  useToolchain();
  announce('Building the WebAssembly');
  // Cargo takes them in turn, and meanwhile the last is optimised.
  const modules = await Promise.all(MODULES.map((name) => buildModule(`src/modules/${name}`)));
  const pkg = join(root, settings.build['out-dir']);
  rmSync(pkg, { recursive: true, force: true });
  mkdirSync(pkg);
  for (const [index, name] of MODULES.entries()) {
    const { wasm, bindings } = modules[index];
    writeFileSync(join(pkg, `${name}.js`), `export * from './${name}-wasm.js';\n${bindings}`);
    writeFileSync(join(pkg, `${name}-wasm.js`), wasm);
    const isMachine = MACHINES.includes(name);
    writeFileSync(
      join(pkg, `${name}.d.ts`),
      isMachine ? TYPES : TYPES.replace('triptych.js', `${name}-exports.js`),
    );
    if (!isMachine) writeFileSync(join(pkg, `${name}-exports.d.ts`), modules[index].types);
  }
  // This one has all that the other machines' have.
  writeFileSync(join(pkg, 'triptych.d.ts'), modules[MODULES.indexOf('all')].types);
}

// Builds pkg/ (the crate, for JavaScript) and dist/ (the page and the embedding script).

import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { announce, root, run } from './commands.js';
import { settings, useToolchain } from './toolchain.js';

const pkg = join(root, settings.build['out-dir']);
const dist = join(root, 'dist');

function buildCrate() {
  announce('Building the WebAssembly');
  run('wasm-pack', 'build', '--target', settings.build.target, '--out-dir', pkg, '--no-pack');

  // Compressed first, because base64 hides from a server's gzip what could have been saved.
  const wasm = join(pkg, 'triptych_bg.wasm');
  const packed = gzipSync(readFileSync(wasm), { level: 9 }).toString('base64');
  writeFileSync(join(pkg, 'packed.js'), `export default '${packed}';\n`);
  // wasm-pack's .gitignore would keep the folder out of the npm package.
  for (const unused of [wasm, `${wasm}.d.ts`, join(pkg, '.gitignore')])
    rmSync(unused, { force: true });
}

async function buildPage() {
  announce('Building the page');
  rmSync(dist, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { triptych: 'www/embed.js', page: 'www/page/main.js' },
    outdir: dist,
    bundle: true,
    minify: true,
    // Classic scripts, because a page opened as a file may not load modules.
    format: 'iife',
    loader: { '.css': 'text', '.z5': 'binary' },
    // wasm-bindgen reads it only to find a wasm file that it was not handed.
    define: { 'import.meta.url': '""' },
    logLevel: 'info',
  });
  for (const file of ['index.html', 'page.css'])
    copyFileSync(join(root, 'www/page', file), join(dist, file));
}

useToolchain();
buildCrate();
await buildPage();

// Builds pkg/ (the crate, for JavaScript) and dist/ (the page and the embedding script).

import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { announce, root, run } from './commands.js';
import { settings, useToolchain } from './toolchain.js';

const pkg = join(root, settings.build['out-dir']);
const dist = join(root, 'dist');
/** Keeps the build repeatable. */
const UNDATED = { mtime: '2000-01-01' };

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

/** @type {import('esbuild').BuildOptions} */
const BUNDLE = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  charset: 'ascii',
  // Classic scripts, because a page opened as a file may not load modules.
  format: 'iife',
  loader: { '.z5': 'binary', '.adv': 'text' },
  // wasm-bindgen reads it only to find a wasm file that it was not handed.
  define: { 'import.meta.url': '""' },
};

/** @param {string} entry */
async function bundle(entry) {
  const plugins = entry.endsWith('.css') ? [] : [stylesAsText, foldersAsZips];
  const { outputFiles } = await build({ ...BUNDLE, entryPoints: [entry], plugins, write: false });
  return outputFiles[0].text;
}

/** @type {import('esbuild').Plugin} */
const stylesAsText = {
  name: 'styles-as-text',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await bundle(path),
      loader: 'text',
    })),
};

/** @param {string} folder */
function zipOf(folder) {
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  return zipSync(Object.fromEntries(files), UNDATED);
}

/** @type {import('esbuild').Plugin} */
const foldersAsZips = {
  name: 'folders-as-zips',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^zip:/ }, ({ path }) => ({
      path: join(root, path.slice(4)),
      namespace: 'zip',
    }));
    onLoad({ filter: /./, namespace: 'zip' }, ({ path }) => ({
      contents: zipOf(path),
      loader: 'binary',
    }));
  },
};

async function buildPage() {
  announce('Building the page');
  const [style, script] = await Promise.all(['www/page/page.css', 'www/page/main.js'].map(bundle));
  const page = readFileSync(join(root, 'www/page/index.html'), 'utf8')
    .replace('<link rel="stylesheet" href="page.css" />', () => `<style>${style}</style>`)
    .replace('<script src="main.js"></script>', () => `<script>${script}</script>`);
  const [embed, worker] = await Promise.all(
    ['www/embed.js', 'www/page/service-worker.js'].map(bundle),
  );
  const [manifest, icon] = ['manifest.json', 'icon.png'].map((name) =>
    readFileSync(join(root, 'www/page', name)),
  );
  const release = createHash('sha256')
    .update([page, embed, worker, manifest].join())
    .update(icon)
    .digest('hex')
    .slice(0, 16);
  const player = `(function triptychScript(){/* ${release} */${embed}})();\n`;
  const files = {
    'index.html': page.replace('%RELEASE%', release),
    'triptych.js': player,
    'service-worker.js': worker.replaceAll('%RELEASE%', release),
    'manifest.json': manifest,
    'icon.png': icon,
    'inform7-template.zip': zipSync(
      {
        'Triptych/(manifest).txt': readFileSync(join(root, 'www/inform7/(manifest).txt')),
        'Triptych/triptych.js': Buffer.from(player),
      },
      UNDATED,
    ),
  };
  mkdirSync(dist, { recursive: true });
  for (const [name, contents] of Object.entries(files)) {
    writeFileSync(join(dist, name), contents);
    console.log(`dist/${name}: ${Math.ceil(gzipSync(contents).length / 1000)} KB gzipped`);
  }
}

function copyExamples() {
  const folder = join(dist, 'examples');
  mkdirSync(folder, { recursive: true });
  for (const [from, to] of [
    ['docs/examples.html', 'index.html'],
    ['samples/third-panel.z5', 'third-panel.z5'],
    ['samples/lighthouse/en.adv', 'lighthouse.adv'],
  ])
    copyFileSync(join(root, from), join(folder, to));
  for (const name of ['car', 'panel'])
    writeFileSync(join(folder, `${name}.zip`), zipOf(join(root, 'samples', name)));
}

useToolchain();
buildCrate();
await buildPage();
copyExamples();

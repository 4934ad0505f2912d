// Builds dist/: the page, the embedding script and the examples.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { zipSync } from 'fflate';
import { announce, root } from './commands.js';
import { licences } from './licences.js';
import { find, install } from './programs.js';

const dist = join(root, 'dist');
/** Keeps the build repeatable. */
const UNDATED = { mtime: '2000-01-01' };

/** @type {import('esbuild').BuildOptions} */
const BUNDLE = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  charset: 'ascii',
  // Classic scripts, because a page opened as a file may not load modules.
  format: 'iife',
  loader: { '.z5': 'binary', '.adv': 'text' },
};

/** @param {string} entry */
async function bundle(entry) {
  const plugins = entry.endsWith('.css')
    ? []
    : [stylesAsText, packer('zip', zipOf), packer('xz', xzOf)];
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

/** A fifth smaller than gzip. The decoder knows no other checksum. @param {string} file */
function xzOf(file) {
  const flags = ['--stdout', '--check=crc32', '--lzma2=preset=9e,dict=1MiB,pb=0'];
  return execFileSync(find('xz') ?? '', [...flags, file]).toString('base64');
}

/**
 * Lets a module import `SCHEME:PATH`, as bytes or as text.
 * @param {string} scheme
 * @param {(path: string) => Uint8Array | string} pack
 * @returns {import('esbuild').Plugin}
 */
function packer(scheme, pack) {
  return {
    name: scheme,
    setup({ onResolve, onLoad }) {
      onResolve({ filter: new RegExp(`^${scheme}:`) }, ({ path }) => ({
        path: join(root, path.slice(scheme.length + 1)),
        namespace: scheme,
      }));
      onLoad({ filter: /./, namespace: scheme }, ({ path }) => {
        const contents = pack(path);
        return { contents, loader: typeof contents === 'string' ? 'text' : 'binary' };
      });
    },
  };
}

export async function buildPage() {
  install('xz');
  announce('Building the page');
  const [style, script] = await Promise.all(['www/page/page.css', 'www/page/main.js'].map(bundle));
  const page = readFileSync(join(root, 'www/page/index.html'), 'utf8')
    .replace('<link rel="stylesheet" href="page.css" />', () => `<style>${style}</style>`)
    .replace('<script src="main.js"></script>', () => `<script>${script}</script>`);
  const [embed, samples, worker] = await Promise.all(
    ['www/embed.js', 'www/page/samples.js', 'www/page/service-worker.js'].map(bundle),
  );
  const [manifest, icon] = ['manifest.json', 'icon.png'].map((name) =>
    readFileSync(join(root, 'www/page', name)),
  );
  const release = createHash('sha256')
    .update([page, embed, samples, worker, manifest].join())
    .update(icon)
    .digest('hex')
    .slice(0, 16);
  const player = `(function triptychScript(){/* ${release} */${embed}})();\n`;
  const files = {
    'index.html': page.replaceAll('%RELEASE%', release),
    'triptych.js': player,
    'samples.js': samples,
    'service-worker.js': worker.replaceAll('%RELEASE%', release),
    'manifest.json': manifest,
    'icon.png': icon,
    'licences.txt': licences(),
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
  copyExamples();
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

// Builds dist/: the page, the embedding scripts with their parts, and the examples.

import { createHash } from 'node:crypto';
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { buildManual } from './build-manual.js';
import { buildParts } from './build-parts.js';
import { UNDATED, script, styles, zipOf } from './bundle.js';
import { announce, root } from './commands.js';
import { licences } from './licences.js';
import { filesIn } from './site.js';

const dist = join(root, 'dist');
const WORKER = 'www/library/service-worker.js';

/** @param {(string | Uint8Array)[]} contents */
const hashOf = (...contents) =>
  contents
    .reduce((hash, it) => hash.update(it), createHash('sha256'))
    .digest('hex')
    .slice(0, 16);

/** @param {string} path */
const read = (path) => readFileSync(join(root, path), 'utf8');

export async function buildPage() {
  announce('Building the page');
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(join(dist, 'parts'), { recursive: true });
  cpSync(join(root, 'www/library/samples'), join(dist, 'samples'), { recursive: true });
  for (const name of ['icon.png', 'manifest.json'])
    copyFileSync(join(root, 'www/library', name), join(dist, name));
  buildManual(join(dist, 'manual'));
  const fixed = filesIn(dist);

  const player = await script('www/entries/triptych.js');
  const values = { 'text-of:triptych.js': player };
  const { files: parts, partsFor, offline } = await buildParts(values);
  /** Adds a script that holds everything to the parts. @type {(name: string, text: string) => string} */
  const addWhole = (name, text) => {
    const file = `${name}-${hashOf(text)}.js`;
    return parts.set(file, text) && file;
  };
  const wholePages = addWhole('whole-pages', await script('www/entries/pages.js', values));
  const [ofEmbed, ofPage, ofEditor] = [
    partsFor('player', addWhole('whole-player', player)),
    partsFor('page', wholePages),
    partsFor('write', wholePages),
  ];
  /** @type {(entry: string, its: typeof ofPage) => Promise<string>} */
  const starter = (entry, its) => script(`www/entries/${entry}.js`, { 'built:parts': its });
  /** @type {(path: string, its: typeof ofPage) => string} */
  const html = (path, { entry }) => {
    const modules = entry.filter((it) => it.endsWith('.js'));
    const links = modules.map((it) => `<link rel="modulepreload" href="parts/${it}" />`);
    return read(path).replace('<!-- %PRELOADS% -->', links.join(''));
  };
  /** Files of their own, since a content security policy may allow nothing inline. */
  const pages = {
    'index.html': html('www/library/index.html', ofPage),
    'page.css': styles('www/library/page.css'),
    'page.js': `/* %RELEASE% */${await starter('page', ofPage)}`,
    'write.html': html('www/editor/write.html', ofEditor),
    'write.css': styles('www/editor/write.css'),
    'write.js': `/* %RELEASE% */${await starter('write', ofEditor)}`,
  };
  // The pages' scripts name every part, or a part that does, by a hash of its contents.
  const release = hashOf(...Object.values(pages), ...fixed.values(), read(WORKER));
  const notices = licences();
  const files = {
    ...Object.fromEntries(
      Object.entries(pages).map(([name, text]) => [name, text.replaceAll('%RELEASE%', release)]),
    ),
    'service-worker.js': await serviceWorker(release, [...fixed.keys()], offline),
    'triptych.js': player,
    'loader.js': await starter('loader', ofEmbed),
    'licences.txt': notices,
    'inform7-template.zip': zipSync(
      {
        'Triptych/(manifest).txt': readFileSync(join(root, 'www/inform7/(manifest).txt')),
        'Triptych/licences.txt': Buffer.from(notices),
        'Triptych/triptych.js': Buffer.from(player),
      },
      UNDATED,
    ),
  };
  for (const [name, contents] of parts) writeFileSync(join(dist, 'parts', name), contents);
  for (const [name, contents] of Object.entries(files)) {
    writeFileSync(join(dist, name), contents);
    console.log(`dist/${name}: ${Math.ceil(gzipSync(contents).length / 1000)} KB gzipped`);
  }
  copyExamples();
}

/**
 * @param {string} release
 * @param {string[]} paths On the site, of the manual and the pictures.
 * @param {Awaited<ReturnType<typeof buildParts>>['offline']} parts
 */
function serviceWorker(release, paths, parts) {
  const inParts = (/** @type {string[]} */ names) => names.map((it) => `parts/${it}`);
  const ifWanted = Object.fromEntries(
    Object.entries(parts.ifWanted).map(([name, files]) => [name, inParts(files)]),
  );
  // Without its parts, the editor's page can still say that they are missing.
  const pages = ['page', 'write'].flatMap((it) => [`${it}.js?${release}`, `${it}.css?${release}`]);
  const always = [
    'index.html',
    'write.html',
    ...pages,
    ...inParts(parts.always),
    ...paths.map((it) => it.slice(1)),
  ];
  return script(WORKER, { 'built:offline': { release, always, ifWanted } });
}

function copyExamples() {
  const folder = join(dist, 'examples');
  mkdirSync(folder, { recursive: true });
  for (const [from, to] of [
    ['samples/third-panel.z5', 'third-panel.z5'],
    ['samples/lighthouse/en.adv', 'lighthouse.adv'],
  ])
    copyFileSync(join(root, from), join(folder, to));
  const [page, van] = ['docs/examples.html', 'samples/van/van.json'].map((it) =>
    readFileSync(join(root, it), 'utf8'),
  );
  writeFileSync(join(folder, 'index.html'), page.replace('%VAN%', van));
  cpSync(join(root, 'samples/van'), join(folder, 'van'), { recursive: true });
  for (const name of ['car', 'panel'])
    writeFileSync(join(folder, `${name}.zip`), zipOf(join(root, 'samples', name)));
}

// Builds dist/: the page, the embedding scripts with their parts, and the examples.

import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { PART_FILE, playerScript } from '../api/publish.js';
import { buildParts } from './build-parts.js';
import { UNDATED, bundle, zipOf } from './bundle.js';
import { announce, root } from './commands.js';
import { licences } from './licences.js';

const dist = join(root, 'dist');

export async function buildPage() {
  announce('Building the page');
  const [style, script] = await Promise.all(['www/page/page.css', 'www/page/main.js'].map(bundle));
  const page = readFileSync(join(root, 'www/page/index.html'), 'utf8')
    .replace('<link rel="stylesheet" href="page.css" />', () => `<style>${style}</style>`)
    .replace('<script src="main.js"></script>', () => `<script>${script}</script>`);
  const [samples, worker] = await Promise.all(
    ['www/page/samples.js', 'www/page/service-worker.js'].map(bundle),
  );
  const { loader, index, parts } = await buildParts();
  /** @type {(onlyModule?: import('../api/engine.js').ModuleName) => string} */
  const scriptFor = (onlyModule) => {
    const names = onlyModule ? index.players[onlyModule] : index.needs[index.entry];
    return playerScript(
      loader,
      { ...index, onlyModule },
      parts.filter(([name]) => names.includes(name)),
    );
  };
  const [manifest, icon] = ['manifest.json', 'icon.png'].map((name) =>
    readFileSync(join(root, 'www/page', name)),
  );
  const release = createHash('sha256')
    .update([page, loader, parts, samples, worker, manifest].join())
    .update(icon)
    .digest('hex')
    .slice(0, 16);
  const files = {
    'index.html': page.replaceAll('%RELEASE%', release),
    'triptych.js': scriptFor('all'),
    'loader.js': `/* ${release} */${scriptFor()}`,
    'samples.js': samples,
    'service-worker.js': worker
      .replaceAll('%RELEASE%', release)
      .replace('%PARTS%', index.players.all.join()),
    'manifest.json': manifest,
    'icon.png': icon,
    'licences.txt': licences(),
    'inform7-template.zip': zipSync(
      {
        'Triptych/(manifest).txt': readFileSync(join(root, 'www/inform7/(manifest).txt')),
        'Triptych/triptych.js': Buffer.from(scriptFor('story')),
      },
      UNDATED,
    ),
  };
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(join(dist, 'parts'), { recursive: true });
  for (const [name, part] of parts) writeFileSync(join(dist, 'parts', name), PART_FILE.join(part));
  // For the command, which publishes with only the parts that a game needs.
  writeFileSync(join(dist, 'parts/index.json'), JSON.stringify({ loader, index }));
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

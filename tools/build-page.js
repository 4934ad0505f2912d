// Builds dist/: the page, the embedding scripts with their parts, and the examples.

import { createHash } from 'node:crypto';
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { PART_FILE, playerScript } from '../api/publish.js';
import { buildManual } from './build-manual.js';
import { buildParts } from './build-parts.js';
import { UNDATED, bundle, zipOf } from './bundle.js';
import { announce, root } from './commands.js';
import { licences } from './licences.js';

const dist = join(root, 'dist');

export async function buildPage() {
  announce('Building the page');
  const own = (/** @type {string} */ name) => join(root, 'www/library', name);
  const { start, index, parts, core, pages, offline, standsIn } = await buildParts();
  /** A page's script runs its parts beside the player's. A browser that is too old has none. @param {string[]} names */
  const pageScript = (names) => {
    const held = parts.filter(([name]) => names.includes(name));
    const loader = "customElements.get('triptych-player')?.[Symbol.for('triptych.parts')]";
    return `${loader}?.run({${held.map(([name, part]) => `"${name}":${part}`)}},"${names[0]}");\n`;
  };
  /** Files of their own, since a content security policy may allow nothing inline. @type {Record<string, string>} */
  const texts = {
    'index.html': readFileSync(own('index.html'), 'utf8'),
    'page.css': await bundle(own('page.css')),
    'page.js': pageScript(pages.library),
    'write.html': readFileSync(join(root, 'www/editor/write.html'), 'utf8'),
    'write.css': await bundle('www/editor/write.css'),
    'write.js': pageScript(pages.editor),
    'samples.js': await bundle(own('samples.js')),
    'service-worker.js': await bundle(own('service-worker.js')),
    'manifest.json': readFileSync(own('manifest.json'), 'utf8'),
  };
  /** @type {(onlyModule?: import('../api/engine.js').ModuleName) => string} */
  const scriptFor = (onlyModule) => {
    const names = onlyModule ? index.players[onlyModule] : core;
    return playerScript(
      start,
      { ...index, onlyModule },
      parts.filter(([name]) => names.includes(name)),
    );
  };
  const icon = readFileSync(own('icon.png'));
  const release = createHash('sha256')
    .update([Object.values(texts), start, parts].join())
    .update(icon)
    .digest('hex')
    .slice(0, 16);
  const notices = licences();
  const filled = (/** @type {string} */ text) =>
    text
      .replaceAll('%RELEASE%', release)
      .replace('%PARTS%', offline.join())
      .replace('%MACHINES%', encodeURIComponent(JSON.stringify(standsIn)));
  const files = {
    ...Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, filled(text)])),
    'triptych.js': scriptFor('all'),
    'loader.js': `/* ${release} */${scriptFor()}`,
    'icon.png': icon,
    'licences.txt': notices,
    'inform7-template.zip': zipSync(
      {
        'Triptych/(manifest).txt': readFileSync(join(root, 'www/inform7/(manifest).txt')),
        'Triptych/licences.txt': Buffer.from(notices),
        'Triptych/triptych.js': Buffer.from(scriptFor('all')),
      },
      UNDATED,
    ),
  };
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(join(dist, 'parts'), { recursive: true });
  // Nothing fetches a page's entry, which is inside its script.
  const entries = Object.values(pages).map(([entry]) => entry);
  for (const [name, part] of parts.filter(([it]) => !entries.includes(it)))
    writeFileSync(join(dist, 'parts', name), PART_FILE.join(part));
  // For the command, which publishes with only the parts that a game needs.
  writeFileSync(join(dist, 'parts/index.json'), JSON.stringify({ start, index }));
  for (const [name, contents] of Object.entries(files)) {
    writeFileSync(join(dist, name), contents);
    console.log(`dist/${name}: ${Math.ceil(gzipSync(contents).length / 1000)} KB gzipped`);
  }
  cpSync(join(root, 'www/library/samples'), join(dist, 'samples'), { recursive: true });
  copyExamples();
  await buildManual(join(dist, 'manual'));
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

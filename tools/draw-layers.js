// Draws each layer of the samples' SVG files as a PNG. A script's are cut to their size, and listed
// in its descriptor.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { root, run } from './commands.js';
import { find, install } from './programs.js';

const WHOLE_LAYER = { x: 0, y: 0, width: 880, height: 500 };

install('chromium');
const browser = await chromium.launch({ executablePath: find('chromium') });
const page = await browser.newPage({ viewport: { width: 1280, height: 560 } });
for (const sample of ['car', 'panel', 'van']) {
  const folder = join(root, 'samples', sample);
  const descriptorPath = join(folder, `${sample}.json`);
  const descriptor = { ...JSON.parse(readFileSync(descriptorPath, 'utf8')), images: {} };

  await page.setContent(`<body style="margin: 0">${readFileSync(`${folder}.svg`, 'utf8')}`);

  for (const layer of await page.locator('svg > g').all()) {
    const name = await layer.evaluate(({ id }) => id);
    const box = await layer.boundingBox();
    if (!box) throw new Error(`The layer ${name} is empty.`);
    const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
    const shot = await page.screenshot({
      clip: descriptor.layers
        ? WHOLE_LAYER
        : { x, y, width: Math.ceil(box.width) + 1, height: Math.ceil(box.height) + 1 },
      omitBackground: true,
      style: `svg > g:not(#${name}) { display: none }`,
    });
    writeFileSync(join(folder, `${name}.png`), PNG.sync.write(PNG.sync.read(shot)));
    descriptor.images[name] = { file: `${name}.png`, x, y };
  }
  if (descriptor.layers) continue;
  writeFileSync(descriptorPath, JSON.stringify(descriptor));
  run('npx', 'prettier', '--write', descriptorPath);
}
await browser.close();

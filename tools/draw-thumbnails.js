// Draws the samples' pictures for the landing page.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { load } from '../api/node.js';
import { root } from './commands.js';
import { find } from './programs.js';

/** @param {string} sample */
async function draw(sample) {
  const folder = join(root, 'samples', sample);
  const game = await load(
    readdirSync(folder).map((name) => ({ name, bytes: readFileSync(join(folder, name)) })),
  );
  const image = game.step(Infinity).updates.find((it) => it.type === 'image');
  const png = Object.assign(new PNG(), { ...image, data: Buffer.from(image?.pixels ?? []) });
  return `image/png;base64,${PNG.sync.write(png).toString('base64')}`;
}

const pictures = {
  panel: { data: await draw('panel'), fit: 'cover' },
  van: { data: await draw('van'), fit: 'contain' },
  car: { data: await draw('car'), fit: 'contain' },
  lighthouse: {
    data: `image/svg+xml;base64,${readFileSync(join(root, 'samples/lighthouse.svg'), 'base64')}`,
    fit: 'cover',
  },
};
const browser = await chromium.launch({ executablePath: find('chromium') });
const page = await browser.newPage({ viewport: { width: 480, height: 240 } });
const session = await page.context().newCDPSession(page);
mkdirSync(join(root, 'www/library/samples'), { recursive: true });
for (const [name, { data, fit }] of Object.entries(pictures)) {
  await page.setContent(
    `<body style="margin: 0; background: #dfe9ec"><img src="data:${data}" width="480" height="240" style="display: block; object-fit: ${fit}">`,
  );
  const shot = await session.send('Page.captureScreenshot', { format: 'webp', quality: 75 });
  writeFileSync(join(root, `www/library/samples/${name}.webp`), shot.data, 'base64');
}
await browser.close();

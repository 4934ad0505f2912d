// Runs pictures-in-page.js in Chromium, and prints its medians side by side.

import { chromium } from 'playwright-core';
import { find, install } from '../tools/programs.js';
import { bundle } from './bundle.js';

const content = await bundle('bench/pictures-in-page.js', { globalName: 'bench' });

install('chromium');
const browser = await chromium.launch({
  executablePath: find('chromium'),
  args: ['--disable-gpu'],
});
const page = await browser.newPage();
await page.addScriptTag({ content });
/** @type {Awaited<ReturnType<typeof import('./pictures-in-page.js').measure>>} */
const { figures, put } = await page.evaluate('bench.measure()');
console.log(
  `\n1920 × 1080 in Chromium ${browser.version()}, with no GPU. putImageData alone takes ${put.toFixed(1)} ms.`,
);
await browser.close();

/** @param {number} value */
const rounded = (value) => Number(value.toFixed(1));
const rows = Object.entries(figures).map(([name, [ours, canvas, ratio]]) => [
  name,
  {
    'Triptych (ms)': rounded(ours),

    'Canvas 2D (ms)': rounded(canvas),
    'times as fast': Number(ratio.toFixed(2)),
  },
]);
console.table(Object.fromEntries(rows));

// Chromium with a new profile, so that a page's storage is on the disk.

import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { find, install } from '../tools/programs.js';

/**
 * `folder` may be used for other files. `close` removes it.
 * @param {import('playwright-core').BrowserContextOptions} [options]
 * @param {string} [folder] The folder of an earlier launch, to reuse its profile.
 */
export async function launchOnDisk(options, folder = mkdtempSync(join(tmpdir(), 'triptych-'))) {
  install('chromium');
  const browser = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: find('chromium'),
    args: ['--disable-gpu'],
    ...options,
  });
  const close = async () => {
    await browser.close();
    await rm(folder, { recursive: true, maxRetries: 20 });
  };
  return { browser, folder, close };
}

// Installs the npm packages if they are missing or stale. It runs first, so it imports none.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { announce, root, run } from './commands.js';

/** @param {string} path */
const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  announce('Installing npm packages');
  // Scripts are ignored, or `prepare` would build before we do.
  run('npm', 'ci', '--include=dev', '--ignore-scripts');
}

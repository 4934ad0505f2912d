// `npm run package [-- FOLDER]`: gathers what is handed to people who have no Node and no Rust.

import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { UNDATED } from './bundle.js';
import { announce, giveUp, output, root } from './commands.js';
import { filesIn } from './site.js';

const [dist, folder] = [join(root, 'dist'), resolve(process.argv[2] ?? join(root, 'release'))];

announce(`Packaging into ${folder}`);
mkdirSync(folder, { recursive: true });
const site = [...filesIn(dist)].map(([path, bytes]) => [path.slice(1), bytes]);
writeFileSync(join(folder, 'triptych-site.zip'), zipSync(Object.fromEntries(site), UNDATED));
const copied = ['triptych.js', 'licences.txt', 'inform7-template.zip'];
for (const name of copied) copyFileSync(join(dist, name), join(folder, name));
// The package has just been built, so `prepare` need not run.
const packed = output('npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
if (!packed) giveUp('This command failed:\n  npm pack');
console.log(['triptych-site.zip', ...copied, packed.split('\n').at(-1)].join('\n'));

// Compiles our Inform sources, in samples/ and tests/stories/, beside themselves. The results are
// committed, so that building and playing need no Inform.

import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { root, run } from './commands.js';
import { find, install } from './programs.js';

/** Where Debian and Homebrew put the Inform library. */
const LIBRARY = ['/usr/share', '/usr/local/share', '/opt/homebrew/share']
  .flatMap((it) => [`${it}/inform6/library`, `${it}/inform/lib`])
  .find(existsSync);

/** Each story file, with the arguments that compile it. A source names its versions in a comment, with G for Glulx. */
export function compilations() {
  const sources = ['samples', 'tests/stories'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.inf'))
      .map((name) => join(root, folder, name)),
  );
  return sources.flatMap((source) => {
    const versions = readFileSync(source, 'utf8').match(/^! Versions: (.*)/m)?.[1] ?? '5';
    return versions.split(' ').map((version) => ({
      story: source.replace(/inf$/, version === 'G' ? 'ulx' : `z${version}`),
      args: [
        version === 'G' ? '-G' : `-v${version}`,
        '-Cu',
        '-w',
        '-~S',
        `+include_path=${join(root, 'tests/stories')},${LIBRARY}`,
        source,
      ],
    }));
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  install('inform');
  for (const { story, args } of compilations()) run(find('inform') ?? '', ...args, story);
}

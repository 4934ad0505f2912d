import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { announce, root, run } from './commands.js';
import { install } from './programs.js';
import { storiesFolder } from './stories-folder.js';
import { useToolchain } from './toolchain.js';

/** @param {string} folder */
function runNodeTests(folder) {
  const files = readdirSync(join(root, folder)).filter((file) => file.endsWith('.test.js'));
  run(
    process.execPath,
    '--test',
    '--test-reporter=spec',
    // Node would leave one core idle, and a browser's test spends much of its time waiting.
    `--test-concurrency=${availableParallelism()}`,
    // A test that hangs must not use up the whole run.
    '--test-timeout=900000',
    ...files.map((file) => join(folder, file)),
  );
}

useToolchain();
install('chromium', 'firefox', 'dfrotz', 'inform');
if (process.platform === 'linux') install('webkit', 'xvfb');
announce('The crates, natively');
run('cargo', 'test', '--locked', '--', ...(existsSync(storiesFolder) ? ['--include-ignored'] : []));
announce('The wasm-bindgen layer, in Firefox');
run('wasm-pack', 'test', '--headless', '--firefox', '.', '--package=triptych');
announce('The module and the command, in Node');
runNodeTests('tests/node');
announce('The page and the embedded player, in Chromium, Firefox and WebKit');
runNodeTests('tests/browser');
announce('The package, installed elsewhere');
runNodeTests('tests/install');

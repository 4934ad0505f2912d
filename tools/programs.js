// The programs that the build and the tests use besides Rust and Node, and how to get them.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { announce, attempt, giveUp, output } from './commands.js';

/** The names that each goes by, and its Debian and Homebrew packages. Two are for Linux only. */
const PROGRAMS = {
  chromium: {
    names: [
      'chromium',
      'chromium-browser',
      'google-chrome',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    ],
    apt: 'chromium',
    brew: 'google-chrome',
  },
  firefox: {
    names: ['firefox', 'firefox-esr', '/Applications/Firefox.app/Contents/MacOS/firefox'],
    apt: 'firefox-esr',
    brew: 'firefox',
  },
  webkit: {
    names: ['WebKitWebDriver'],
    apt: 'webkit2gtk-driver',
  },
  xvfb: {
    names: ['xvfb-run'],
    apt: 'xvfb xauth',
  },
  dfrotz: {
    names: ['dfrotz', '/usr/games/dfrotz'],
    apt: 'frotz',
    brew: 'frotz',
  },
  inform: {
    names: ['inform6', 'inform'],
    apt: 'inform6-compiler inform6-library',
    brew: 'inform6',
  },
};

/** @typedef {keyof typeof PROGRAMS} Program */

/**
 * The program's full path, if it is installed.
 * @param {Program} program
 */
export function find(program) {
  const { names } = PROGRAMS[program];
  const folders = ['', ...(process.env.PATH ?? '').split(delimiter)];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find((path) => existsSync(path));
}

/**
 * Installs those that are missing where that needs no password, and otherwise says how to.
 * @param {Program[]} programs
 */
export function install(...programs) {
  const missing = () => programs.filter((program) => !find(program)).map((it) => PROGRAMS[it]);
  const packages = missing().flatMap(({ apt }) => apt.split(' '));
  if (packages.length === 0) return;

  if (process.getuid?.() === 0 && output('apt-get', '--version')) {
    announce(`Installing ${packages.join(', ')}`);
    process.env.DEBIAN_FRONTEND = 'noninteractive';
    attempt('apt-get', 'update');
    attempt('apt-get', 'install', '--yes', '--no-install-recommends', ...packages);
  }
  const left = missing();
  if (left.length === 0) return;
  const command =
    process.platform === 'darwin'
      ? `brew install ${left.map((it) => Reflect.get(it, 'brew')).join(' ')}`
      : `sudo apt-get install ${left.map(({ apt }) => apt).join(' ')}`;
  giveUp(`Some programs are missing from the PATH. Install them with:\n  ${command}`);
}

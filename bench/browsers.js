// Plays each story on Triptych in Chromium and Firefox, every run in a fresh browser. No driver is
// attached, because a debugger can keep WebAssembly from being optimised.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { find, install } from '../tools/programs.js';
import { serveSite } from '../tools/site.js';
import { bundle } from './bundle.js';
import { medianOf } from './median.js';
import { plays } from './plays.js';
import { check } from './timing.js';

const ROUNDS = 5;
const PATIENCE_MS = 120_000;

/** @type {Record<'chromium' | 'firefox', (profile: string) => string[]>} */
const ARGUMENTS = {
  chromium: (profile) => [
    `--user-data-dir=${profile}`,
    '--no-first-run',
    '--disable-gpu',
    '--disable-background-networking',
    '--disable-component-update',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ],
  firefox: (profile) => ['--no-remote', '--profile', profile],
};

const { site, server, origin } = await serveSite();
site.set('/page.html', '<script type="module" src="/page.js"></script>');
site.set('/page.js', await bundle('bench/replay-in-page.js', { format: 'esm' }));
// A bundler would put each in a file of its own, which a story does not fetch.
const external = ['all', 'adventure', 'picture'].map((name) => `*/pkg/${name}.js`);
site.set('/engine.js', await bundle('bench/engines/triptych.js', { format: 'esm', external }));
site.set('/timing', '');
server.prependListener('request', async (request) => {
  if (request.url === '/timing') server.emit('timing', await json(request));
});

/**
 * @param {keyof typeof ARGUMENTS} name
 * @param {import('./plays.js').Play} play
 */
async function replay(name, play) {
  const commands = readFileSync(play.commands, 'utf8');
  site.set('/play', JSON.stringify({ play, commands }));
  site.set('/story', readFileSync(play.story));
  const profile = mkdtempSync(join(tmpdir(), 'triptych-'));
  const args = ['--headless', ...ARGUMENTS[name](profile), `${origin}/page.html`];
  const browser = spawn(find(name) ?? name, args, { stdio: 'ignore' });
  const closed = once(browser, 'close');
  try {
    const [timing] = await once(server, 'timing', { signal: AbortSignal.timeout(PATIENCE_MS) });
    return check(name, play, timing);
  } finally {
    browser.kill();
    await closed;
    // Its helper processes may still be writing there.
    await rm(profile, { recursive: true, maxRetries: 20 });
  }
}

install('chromium', 'firefox');
/** @type {Record<string, Record<string, number>>} */
const table = {};
for (const play of plays) {
  const row = (table[play.name] ??= {});
  for (const name of /** @type {const} */ (['chromium', 'firefox'])) {
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await replay(name, play));
    row[`${name} start`] = medianOf(rounds, ({ startMs }) => startMs);
    row[`${name} play`] = medianOf(rounds, ({ playMs }) => playMs);
  }
}
server.close();
console.log(`\nTriptych in browsers, in ms. Medians of ${ROUNDS} runs.`);
console.table(table);

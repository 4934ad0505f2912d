// Times a game in a fresh browser. No driver is attached, because a debugger can keep WebAssembly
// from being optimised.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { root } from '../tools/commands.js';
import { find, install } from '../tools/programs.js';
import { serveSite } from '../tools/site.js';
import { bundle } from './bundle.js';
import { check } from './timing.js';

const PATIENCE_MS = 300_000;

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

export const BROWSERS = /** @type {const} */ (['chromium', 'firefox']);
install(...BROWSERS);

const { site, server, origin } = await serveSite();
server.unref();
const imports = { 'emglken/': '/emglken/' };
site.set(
  '/page.html',
  `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="/page.js"></script>`,
);
site.set('/page.js', await bundle('bench/replay-in-page.js', { format: 'esm' }));
// A bundler would put each module in a file of its own, and a story fetches only one.
const external = ['../pkg/*', 'emglken/*'];
for (const engine of ['triptych', 'glulxe', 'git'])
  site.set(
    `/bench/${engine}.js`,
    await bundle(`bench/engines/${engine}.js`, { format: 'esm', external }),
  );
for (const file of ['story', 'glulx'].flatMap((it) => [`pkg/${it}.js`, `pkg/${it}-wasm.js`]))
  site.set(`/${file}`, readFileSync(join(root, file)));
for (const file of ['git.js', 'git.wasm', 'glulxe.js', 'glulxe.wasm'].map(
  (it) => `emglken/build/${it}`,
))
  site.set(`/${file}`, readFileSync(join(root, 'node_modules', file)));
site.set('/timing', '');
server.prependListener('request', async (request) => {
  if (request.url === '/timing') server.emit('timing', await json(request));
});

/**
 * @param {keyof typeof ARGUMENTS} name
 * @param {string} engine
 * @param {import('./plays.js').Play} play
 */
export async function replayIn(name, engine, play) {
  const commands = readFileSync(play.commands, 'utf8');
  site.set('/play', JSON.stringify({ engine, play, commands }));
  site.set('/story', readFileSync(play.story));
  const profile = mkdtempSync(join(tmpdir(), 'triptych-'));
  const args = ['--headless', ...ARGUMENTS[name](profile), `${origin}/page.html`];
  const browser = spawn(find(name) ?? name, args, { stdio: 'ignore' });
  const closed = once(browser, 'close');
  try {
    const [timing] = await once(server, 'timing', { signal: AbortSignal.timeout(PATIENCE_MS) });
    return check(engine, play, timing);
  } finally {
    browser.kill();
    await closed;
    // The browser's helper processes may still be writing to the profile.
    await rm(profile, { recursive: true, maxRetries: 20 });
  }
}

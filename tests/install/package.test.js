// The package as a stranger gets it, in a folder outside the checkout.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  cpSync,
  existsSync,
  readFileSync,
  readdirSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { unzipSync } from 'fflate';
import { filesIn } from '../../tools/site.js';
import { root } from '../../tools/commands.js';
import { expectPixel, settled, storyText, type, useBrowser } from '../support/browser.js';
import { CAR, SAMPLE, SAMPLE_WALKTHROUGH, SAMPLE_WIN, VAN, scratch } from '../support/files.js';

const rig = await useBrowser();
rig.site.set('/sample.z5', readFileSync(SAMPLE));

/** The example of docs/api.md. */
const EXAMPLE = readFileSync(join(root, 'docs/api.md'), 'utf8').match(/```js\n(.*?)```/s)[1];
const APP = `
import { load } from 'triptych-player';
import 'triptych-player/triptych.js';
const game = await load(await (await fetch('sample.z5')).arrayBuffer());
document.title = game.step().wait.type;`;
const TYPED = `
import { load, type Wait } from 'triptych-player';
import 'triptych-player/triptych.js';
const wait: Wait = (await load(new Uint8Array())).step().wait;
const moves: number = (await document.createElement('triptych-player').send(wait.type)).moves;
// @ts-expect-error
load(moves);`;

/** Gives a way to run programs in a new project. */
function project(t, env) {
  const cwd = scratch(t);
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  copyFileSync(SAMPLE, join(cwd, 'story.z5'));
  const run = ([program, ...args], input) =>
    execFileSync(program, args, { cwd, env, input, encoding: 'utf8', stdio: 'pipe' });
  return { cwd, run };
}

async function checkInstalled(t, { cwd, run }) {
  const command = (args, input) => run(['node_modules/.bin/triptych-player', ...args], input);
  assert.ok(command(['play', 'story.z5'], SAMPLE_WALKTHROUGH.join('\n')).includes(SAMPLE_WIN));
  command(['render', CAR, '-o', 'car.png']);
  assert.equal(readFileSync(join(cwd, 'car.png'), 'latin1').slice(1, 4), 'PNG');
  command(['export', 'story.z5', '-o', 'story.html']);

  writeFileSync(join(cwd, 'example.js'), EXAMPLE.replace(/samples\/[^']+/, 'story.z5'));
  assert.match(run(['node', 'example.js']), /The Orchard.*take pear/s);
  writeFileSync(join(cwd, 'typed.ts'), TYPED);
  const strictly = ['--noEmit', '--strict', '--module', 'nodenext', 'typed.ts'];
  run([join(root, 'node_modules/.bin/tsc'), ...strictly]);

  const stdin = { contents: APP, resolveDir: cwd };
  const options = { stdin, bundle: true, minify: true, format: 'esm', write: false };
  const embed = join(cwd, 'node_modules/triptych-player/dist/triptych.js');
  const player = '<triptych-player src="sample.z5" storage="none"></triptych-player>';
  rig.site.set('/app.js', (await build(options)).outputFiles[0].text);
  rig.site.set('/embed.js', readFileSync(embed));
  rig.site.set('/app.html', `<script type="module" src="app.js"></script>${player}`);
  rig.site.set('/embed.html', `<script src="embed.js"></script>${player}`);
  rig.site.set('/story.html', readFileSync(join(cwd, 'story.html')));
  for (const address of ['/app.html', '/embed.html', '/story.html']) {
    const page = await rig.open(t, address);
    await settled(page);
    await type(page, 'north');
    assert.match(await storyText(page), /The Harbour/);
    if (address === '/app.html') await page.waitForFunction("document.title === 'line'");
  }
}

async function checkVite(t, { cwd, run }) {
  const script = `${APP.replace('sample.z5', '/sample.z5')}
    document.querySelector('triptych-player').colors = { body: 'gold' };`;
  const player = '<triptych-player src="van/van.json" controls="options"></triptych-player>';
  writeFileSync(join(cwd, 'index.html'), `${player}<script type="module">${script}</script>`);
  cpSync(VAN, join(cwd, 'public/van'), { recursive: true });
  run([join(root, 'node_modules/.bin/vite'), 'build', '--base=/vite/']);
  for (const name of readdirSync(join(cwd, 'dist'), { recursive: true }).filter((it) =>
    it.includes('.'),
  ))
    rig.site.set(`/vite/${name}`, readFileSync(join(cwd, 'dist', name)));
  const page = await rig.open(t, '/vite/index.html');
  await expectPixel(page, 420, 330, [255, 215, 0, 255]);
  assert.equal(await page.title(), 'line');
}

/** The zip is the whole site, and has the other files too. */
async function checkSite(t, release) {
  const site = unzipSync(release.get('/triptych-site.zip'));
  for (const name of ['triptych.js', 'licences.txt', 'inform7-template.zip'])
    assert.ok(release.get(`/${name}`).equals(site[name]), name);
  for (const [name, bytes] of Object.entries(site)) rig.site.set(`/unzipped/${name}`, bytes);
  const page = await rig.open(t, '/unzipped/?story=../sample.z5');
  await settled(page);
  assert.match(await storyText(page), /night guard/);
}

test('the packaged site plays, and the tarball gives the command, the module and the script, with no Rust, and works with Vite', async (t) => {
  const PATH = [dirname(process.execPath), '/bin'].join(':');
  const installed = project(t, { ...process.env, PATH, RUSTC: 'false', CARGO: 'false' });
  // The tests have just built it.
  installed.run(['node', join(root, 'tools/package.js'), 'release']);
  const release = filesIn(join(installed.cwd, 'release'));
  const [tarball] = [...release.keys()].filter((it) => it.endsWith('.tgz'));
  installed.run(['npm', 'install', `./release${tarball}`]);
  await checkSite(t, release);
  await checkInstalled(t, installed);
  await checkVite(t, installed);
});

const isClone = existsSync(join(root, '.git'));
test('so does the last commit, from a git address', { skip: !isClone && 'no git' }, async (t) => {
  // Spares compiling the libraries again.
  const installed = project(t, { ...process.env, CARGO_TARGET_DIR: join(root, 'target') });
  installed.run(['npm', 'install', `git+${pathToFileURL(root)}`]);
  await checkInstalled(t, installed);
});

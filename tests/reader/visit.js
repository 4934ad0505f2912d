// One visit of the simulated reader: a clean profile, one game, and the actions that a seed chooses.

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { chromium } from 'playwright-core';
import { serveSite } from '../../tools/site.js';
import { PHONE, launchOptions } from '../support/browser.js';
import { ACTIONS, openGame } from './actions.js';
import { checkErrors, checkFields, checkStored, checkText } from './checks.js';
import { Faults } from './faults.js';
import { planFor } from './games.js';
import { watchPlayer } from './in-page.js';
import { Model } from './model.js';
import { makeMove } from './moves.js';
import { randomFor } from './random.js';
import { Failure, PATIENCE_MS, Reader } from './reader.js';

export { missingStories } from './games.js';

const WIDE = { viewport: { width: 1280, height: 800 } };
/** A tab that is dead answers nothing, so an action as a whole has a limit too. */
const LONGEST_ACTION_MS = 10 * PATIENCE_MS;

const hostPage = (script, [story, ...resources]) => `<!doctype html>
<html lang="en">
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>A host page</title>
<input id="comment" aria-label="Comment">
<script src="${script}"></script>
<triptych-player src="${story}" resources="${resources.join(' ')}"
  controls="undo history restart map settings help shortcuts inspector"></triptych-player>`;

export function describe(seed) {
  const { game, host, isPhone } = planFor(seed);
  return `seed ${seed}: ${game.name}, by ${host}, ${isPhone ? 'on a phone' : 'wide'}`;
}

/** Starts a browser and a server, for any number of visits, one at a time. */
export async function startReader() {
  const { site, server, origin } = await serveSite();
  const browser = await chromium.launch(launchOptions());
  return {
    /**
     * Opens the game and takes so many actions. Gives how many `actions` were checked, after how
     * many the text was `compared`, and any `failure`, with its `problem` and a whole `report`.
     */
    visit: (seed, count) => visit({ site, origin, browser }, seed, count),
    async stop() {
      await browser.close();
      server.close();
    },
  };
}

/** Puts the game on the site, and gives the address that the reader starts at. */
function publish(site, { game, host, isEmbed }) {
  const addresses = game.paths.map((path) => `games/${basename(path)}`);
  for (const [index, path] of game.paths.entries())
    site.set(`/${addresses[index]}`, readFileSync(path));
  if (!isEmbed) return `/index.html?story=${addresses[0]}`;
  site.set('/host.html', hostPage(host, addresses));
  return '/host.html';
}

async function visit({ site, origin, browser }, seed, count) {
  const plan = planFor(seed);
  const context = await browser.newContext({
    ...(plan.isPhone ? PHONE : WIDE),
    baseURL: origin,
    permissions: ['clipboard-read', 'clipboard-write'],
    // A service worker would answer for the parts, and no download could be made to fail.
    serviceWorkers: 'block',
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  context.on('weberror', (it) => errors.push(it.error().stack || String(it.error())));
  const reader = new Reader({
    plan,
    model: await Model.open(plan.game.paths, seed),
    faults: new Faults(),
    address: publish(site, plan),
    folder: mkdtempSync(join(tmpdir(), 'triptych-')),
  });
  const result = { actions: 0, compared: 0 };
  let stored = {};

  const check = async () => {
    const isCompared = await checkText(reader);
    await checkFields(reader);
    stored = await checkStored(reader, stored);
    checkErrors(errors);
    return isCompared;
  };
  const take = async ({ name, run, isMove }) => {
    reader.steps.push(`  ${result.actions}. ${name}`);
    await run(reader);
    const isCompared = await check();
    if (!isMove) await makeMove(reader).then(check);
    result.actions++;
    if (isCompared) result.compared++;
  };

  try {
    await context.addInitScript(watchPlayer, seed);
    await reader.faults.install(context);
    reader.page = await context.newPage();
    for (let step = 0; step <= count; step++) {
      reader.random = randomFor(seed, step);
      await inTime(chooseAction(reader, step).then(take));
    }
  } catch (error) {
    result.failure = await explain(reader, seed, error, errors);
  } finally {
    await context.close();
    reader.model.close();
    rmSync(reader.folder, { recursive: true });
  }
  return result;
}

async function chooseAction(reader, step) {
  const { random, faults, model } = reader;
  if (step > 0) {
    const view = await reader.look();
    return random.pickByWeight(ACTIONS.filter((it) => it.when?.(reader, view) ?? true));
  }
  // Most parts are fetched as the game opens.
  if (random.chance(0.25)) faults.now = { parts: random.pick(['fail', 100, 300]) };
  const name = `open, with the faults ${JSON.stringify(faults.now)}`;
  return { name, run: () => openGame(reader, [model.root]) };
}

function inTime(work, limit = LONGEST_ACTION_MS) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Failure('The tab does not answer.')), limit);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

async function explain(reader, seed, error, errors) {
  const view = await inTime(reader.look(), PATIENCE_MS).catch(() => undefined);
  const { wait, moves, command, typed, notices, text } = view ?? {};
  const report = [
    `Failed with ${describe(seed)}`,
    error instanceof Failure ? error.message : error.stack,
    ...errors.filter((it) => !error.message.includes(it)).map((it) => `Uncaught: ${it}`),
    `The page: ${JSON.stringify({ wait, moves, command, typed, notices, text: text?.slice(-200) })}`,
    'Steps:',
    ...reader.steps,
    `To repeat it: npm run soak -- --seed ${seed}`,
  ].join('\n');
  return { problem: error.message.split('\n')[0], report };
}

// Firefox and WebKit through their own drivers. Playwright drives only its own builds of those.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { find } from '../../tools/programs.js';
import { launchOptions } from './browser.js';

/** As `drive`, by the browser's name. Chromium has only `ask` for an address, `run` and `type`. */
export async function driveAny(test, name) {
  if (name !== 'Chromium') return drive(test, DRIVERS[name]);
  const browser = await chromium.launch(launchOptions());
  test.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  return {
    ask: (_, { url }) => page.goto(url),
    run: (script, ...values) => page.evaluate(`(${script})(...${JSON.stringify(values)})`),
    type: (text) => page.keyboard.type(text),
  };
}

export const DRIVERS = {
  Firefox: {
    command: (port) => ['geckodriver', `--port=${port}`, '--websocket-port=0'],
    wanted: { 'moz:firefoxOptions': { args: ['-headless'] } },
  },
  WebKit: {
    command: (port) => ['xvfb-run', '--auto-servernum', find('webkit'), `--port=${port}`],
    wanted: {},
  },
};

/** Tries until the action neither throws nor gives something false. */
export async function until(action, what = action) {
  for (const end = Date.now() + 20_000; ; await pause(100)) {
    const isLast = Date.now() > end;
    const result = await action().catch((error) => (isLast ? Promise.reject(error) : undefined));
    if (result) return result;
    if (isLast) throw new Error(`Never true: ${what}`);
  }
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A browser that lasts as long as the test. */
export async function drive(test, { command, wanted }) {
  const port = await freePort();
  const [program, ...args] = command(port);
  const driver = spawn(program, args, { stdio: 'ignore', detached: true });
  let base = `http://127.0.0.1:${port}`;
  const ask = async (path, body, method = body ? 'POST' : 'GET') => {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(base + path, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  test.after(async () => {
    await ask('', undefined, 'DELETE').catch(() => {});
    process.kill(-driver.pid);
  });
  await until(() => ask('/status'));
  base += `/session/${(await ask('/session', { capabilities: { alwaysMatch: wanted } })).sessionId}`;

  const run = (script, ...values) =>
    ask('/execute/sync', { script: `return (${script})(...arguments)`, args: values });
  const act = (...actions) => ask('/actions', { actions });
  /** The last visible element, in the page or the player, that has this text. */
  const look = (selector, text = '') =>
    until(
      () =>
        run(
          (css, words) => {
            const roots = [document, document.querySelector('triptych-player').shadowRoot];
            const all = roots.flatMap((root) => [...root.querySelectorAll(css)]);
            const it = all.findLast(
              (one) => one.textContent.includes(words) && one.getClientRects().length,
            );
            it?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
            const box = it?.getBoundingClientRect();
            return (
              box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) }
            );
          },
          selector,
          text,
        ),
      `${selector} ${text}`,
    );
  return {
    ask,
    run,
    look,
    async click(selector, text) {
      const presses = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      const move = { type: 'pointerMove', ...(await look(selector, text)) };
      await act({ type: 'pointer', id: 'mouse', actions: [move, ...presses] });
    },
    type(text) {
      const strokes = [...text.replaceAll('\n', '\ue006')].flatMap((value) =>
        ['keyDown', 'keyUp'].map((type) => ({ type, value })),
      );
      return act({ type: 'key', id: 'keyboard', actions: strokes });
    },
  };
}

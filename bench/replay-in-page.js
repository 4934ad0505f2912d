// Times the Play that in-browser.js serves, and sends back the Timing.

import { time } from './timing.js';

/** A browser that has just started keeps both cores busy for a while. */
const SETTLING_MS = 3000;

/** @type {(path: string) => Promise<any>} */
const importServed = (path) => import(path);

const { engine, play, commands } = await (await fetch('/play')).json();
const story = new Uint8Array(await (await fetch('/story')).arrayBuffer());
await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
const timing = await time(() => importServed(`/bench/${engine}.js`), play, story, commands).catch(
  (error) => ({ lastWords: String(error) }),
);
await fetch('/timing', { method: 'POST', body: JSON.stringify(timing) });

// A client of the session behind `remglk`, in this process and with its files in memory.

import { readFileSync } from 'node:fs';
import { instantiate } from '../../api/engine.js';
import '../../api/node.js';
import * as built from '../../pkg/glkote.js';
import './compiled.js';

const { Remglk } = await instantiate(built);

/** The metrics that RegTest uses. */
export const metrics = (width = 800) => ({
  ...{ width, height: 480, gridcharwidth: 10, gridcharheight: 12 },
  ...{ buffercharwidth: 10, buffercharheight: 12 },
});
export const INIT = {
  type: 'init',
  gen: 0,
  metrics: metrics(),
  support: ['timer', 'hyperlinks', 'graphics', 'graphicswin', 'graphicsext'],
};

/**
 * `send` gives the stanza that answers an event, and fills in its generation and its window. With
 * `isSingle`, each event has a new session, which goes on from the last one's autosave.
 */
export function connect(story, { isSingle = false, init = INIT, rngseed = 1 } = {}) {
  const files = new Map();
  let [stanzas, autosave, session, last] = [[]];
  const host = {
    read: (name) => files.get(name),
    write: (name, bytes) => Boolean(bytes ? files.set(name, bytes.slice()) : [files.delete(name)]),
    append: (name, text) => files.set(name, (files.get(name) ?? '') + text),
    keepAutosave: (text) => void (autosave = Buffer.from(text)),
    warn() {},
    send: (stanza) => stanzas.push(JSON.parse(stanza)),
  };
  const bytes = typeof story === 'string' ? readFileSync(story) : story;
  function send(event) {
    if (isSingle) session = void session?.free();
    const settings = { rngseed, singleturn: isSingle, autosave: isSingle, autometrics: !!autosave };
    session ??= new Remglk(bytes, settings, autosave, host);
    const asks = (it) => it.type === event.type || it[event.type];
    const whole = { gen: last?.gen, window: last?.input.find(asks)?.id, ...event };
    stanzas = [];
    session.feed(Buffer.from(JSON.stringify(whole)));
    if (stanzas.length !== 1) throw new Error(`${stanzas.length} stanzas answered one event`);
    if (stanzas[0].type === 'update') last = stanzas[0];
    return stanzas[0];
  }
  return { opening: send(init), send, files, type: (value) => send({ type: 'line', value }) };
}

/** The lines of one kind, `text` or `lines`, of all an update's windows. */
export const linesIn = (update, kind) => (update.content ?? []).flatMap((it) => it[kind] ?? []);

export const textIn = (update, kind = 'text') =>
  linesIn(update, kind)
    .map(
      ({ append, content = [] }) =>
        (append ? '' : '\n') + content.map((it) => it.text ?? '').join(''),
    )
    .join('');

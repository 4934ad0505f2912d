// Sends a story's transcript to the server that the page names. `crates/glkote` makes the records.

import { MACHINES } from '../../api/machines.js';
import { fill } from '../i18n/language.js';
import { words } from '../i18n/parchment.js';
import { randomName } from '../store/records.js';
import { storedObject } from '../store/settings.js';
import { cookie } from './cookie.js';

/** The format is in docs/reference/stored-formats.md. */
const KEY = 'triptych-recording-1';
/** A server that has not answered by then no longer holds back the next record. */
const PATIENCE_MS = 10_000;
/** A browser lets no more than 64 KB outlive its page. A character takes up to three bytes. */
const KEPT_ALIVE = 20_000;

/** @typedef {{ isOff?: boolean, sessions?: Record<string, string> }} Stored */

/** Where nothing can be stored, the choices hold until the page is closed. @type {Stored | undefined} */
let unstored;

/** @returns {Stored} */
const stored = () => unstored ?? storedObject(KEY);

/** @param {Stored} news */
function store(news) {
  const all = { ...stored(), ...news };
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
    unstored = undefined;
  } catch {
    unstored = all;
  }
}

/**
 * The feature, if the page asks for a transcript and the reader has not refused the site one.
 * @param {Record<string, any>} options
 * @returns {import('../player/features/context.js').Feature | undefined}
 */
export function recordingFor(options) {
  const { recording_url: url, recording_handler: handler, recording_label: label } = options;
  const feedback = new URLSearchParams(location.search).get('feedback') ?? '1';
  const hasCookie = () =>
    cookie(options.recording_cookie || 'transcript_recording_opt_out') === '1';
  if ((!url && !handler) || feedback !== '1' || hasCookie()) return undefined;
  // Only this module has the recorder, so that no other reader downloads it.
  for (const name of /** @type {const} */ (['story', 'version6', 'glulx']))
    MACHINES[name].load = () => /** @type {any} */ (import('../../pkg/glkote.js'));
  // Parchment has only the one format, and Quixe has the other by default.
  const usual = Reflect.get(window, 'parchment_options') ? 'simple' : 'glkote';
  const format = (options.recording_format ?? usual) === 'simple' ? 'simple' : 'glkote';
  const server = new URL(handler ? '' : url, document.baseURI);
  const site = server.host || words.thisSite;
  const isOn = () => !stored().isOff && !hasCookie();

  return ({ game, info, notice, menu, on }) => {
    if (info.kind !== 'story') return;
    const sessionId = sessionOf(`${url ?? ''} ${game.key()}`);
    let timestamp = Date.now();
    /** A server numbers the records as they come. */
    let sending = Promise.resolve();
    /** @param {object} record */
    const send = async (record) => isOn() && (handler ? handler(record) : post(server, record));
    game.startRecording(format === 'simple');
    for (const type of /** @type {const} */ (['move', 'jump']))
      on(type, () => (timestamp = Date.now()));
    on('request', () => {
      for (const turn of game.takeRecords().filter(isOn)) {
        const record = { format, sessionId, label, ...turn, timestamp, outtimestamp: Date.now() };
        sending = sending.then(() => send(record)).catch(warn);
      }
    });

    const news = () => ({
      text: fill(isOn() ? words.recording : words.notRecording, { site }),
      actions: isOn() ? [{ label: words.stop, action: toggle }] : [],
    });
    const toggle = () => {
      store({ isOff: isOn() });
      notice.tell(news());
    };
    on('start', () => isOn() && notice.add(news()));
    menu.push({
      group: 'sharing',
      label: async () => (isOn() ? words.stop : words.start),
      action: toggle,
    });
  };
}

/** One reader's play of one build is one session, however often the page is loaded. @param {string} name */
function sessionOf(name) {
  const { sessions } = stored();
  const id = `${sessions?.[name] ?? Date.now() + randomName()}`;
  store({ sessions: { ...sessions, [name]: id } });
  return id;
}

/** @type {(server: URL, record: object) => Promise<void>} */
async function post(server, record) {
  const body = JSON.stringify(record);
  const { ok, status } = await fetch(server, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
    keepalive: body.length < KEPT_ALIVE,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!ok) throw new Error(`The server answered ${status}.`);
}

/** @param {unknown} error */
const warn = (error) => console.warn('A record of the transcript was not sent.', error);

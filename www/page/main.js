// The page around the player: the ways to give it a story.

import { element, isTouchScreen, isTyping, listenForFiles } from '../ui/dom.js';
import { contentsOf, shelved } from '../storage/shelf.js';
import { acceptLaunches, workOffline } from './app.js';
import { publish } from './publishing.js';
import { fillShelf } from './shelf.js';
import { translatePage, words } from '../i18n/page.js';

/** @import { TriptychPlayer } from '../../api/element.js' */

const OFFLINE_DELAY_MS = 500;

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const player = /** @type {TriptychPlayer} */ (find('triptych-player'));

/**
 * @typedef {object} Internals
 * @property {import('../element/current-game.js').CurrentGame} current
 * @property {import('../ui/notice.js').Notice} notice
 * @property {import('../loader.js').Parts} parts
 */

/** @type {Internals} */
const internals = Reflect.get(player, Symbol.for('triptych.internals'));

/** @type {TriptychPlayer['load']} */
const open = (origin, source) => player.load(origin, source);

/** @param {import('../storage/shelf.js').ShelfEntry} entry */
async function openShelved(entry) {
  const files = (await contentsOf(entry.key, 'files').catch(() => [])) ?? [];
  const asFile = (/** @type {(typeof files)[0]} */ { name, bytes }) =>
    new File([/** @type {BlobPart} */ (bytes)], name);
  return open(files.map(asFile), entry);
}

/**
 * So that a reload comes back to this game, and a link to it says where to find it.
 * @param {string} [game]
 */
function noteInAddress(game) {
  const address = internals.current.source?.address;
  const query = address ? `?${new URLSearchParams({ story: address })}` : '';
  const fragment = game ? `#${new URLSearchParams({ game })}` : '';
  // Back then leads to the shelf. A frame shares its history with the page around it.
  const isFromShelf = window === top && find('#bar').hidden && !location.search && !location.hash;
  try {
    history[isFromShelf ? 'pushState' : 'replaceState'](
      null,
      '',
      location.href.replace(/[?#].*|$/, () => query + fragment),
    );
  } catch {
    // A sandboxed frame may not change its address.
  }
}

player.addEventListener('ready', ({ detail }) => {
  const title = detail.title || words.untitled;
  noteInAddress(detail.key);
  document.title = `${title} – Triptych`;
  find('#title').textContent = title;
  find('#publish').title = words.publishing;
  find('#publish').onclick = () => publish(internals);
  find('#bar').hidden = false;
  if (!isTouchScreen()) player.focus();
});

/**
 * A script, since a page that is opened as a file can fetch nothing else.
 * @param {string} id
 */
function openSample(id) {
  const script = element('script', { src: 'samples.js?%RELEASE%' });
  script.addEventListener('samples', (event) => open(Reflect.get(event, 'detail')[id]));
  script.addEventListener('error', () => say(words.noSamples));
  document.head.append(script);
}

/** @param {string} message */
function say(message) {
  Object.assign(find('#wanted'), { hidden: false, textContent: message }).scrollIntoView();
}

for (const sample of document.querySelectorAll('.samples button'))
  sample.addEventListener('click', () => openSample(sample.id));

for (const opener of document.querySelectorAll('button')) {
  if (opener.dataset.opens)
    opener.addEventListener('click', () => find(`#${opener.dataset.opens}`).click());
}
for (const picker of document.querySelectorAll('input')) listenForFiles(picker, open);

/** @param {DragEvent} event */
function isFileDrag(event) {
  const hasFiles = event.dataTransfer?.types.includes('Files');
  if (hasFiles) event.preventDefault();
  return hasFiles;
}

const veil = find('#drop');
for (const type of /** @type {const} */ (['dragenter', 'dragover'])) {
  addEventListener(type, (event) => (veil.hidden = !isFileDrag(event)));
}
// Moving between elements is a leave too, but one with somewhere to go.
addEventListener('dragleave', (event) => (veil.hidden ||= !event.relatedTarget));
addEventListener('drop', (event) => {
  veil.hidden = true;
  if (isFileDrag(event) && event.dataTransfer) open(event.dataTransfer);
});

addEventListener('keydown', (event) => {
  if (isTyping(event) && event.target !== player) player.focus();
});

// A picture's edits are kept nowhere.
addEventListener('beforeunload', (event) => {
  if (internals.current.picture?.edit) event.preventDefault();
});

// Going back, or following a link on a page that is already open, changes only the address.
addEventListener('popstate', () => location.reload());

/** Opens what the page's address names, from wherever it can be had. */
async function openNamed() {
  const story = new URLSearchParams(location.search).get('story');
  const fields = new URLSearchParams(location.hash.slice(1));
  const [key, title] = [fields.get('game'), fields.get('title')];
  // It has not failed if another game has been dropped meanwhile.
  let hasFailed = false;
  player.addEventListener('error', () => (hasFailed = true), { once: true });
  if (story ? (await open(story)) || !hasFailed : !key) return;
  // With no network, the shelf may have it.
  const entry = (await shelved()).find((it) => (key ? it.key === key : it.address === story));
  if (entry) return openShelved(entry);
  if (story || !title) return;
  const samples = [...document.querySelectorAll('.samples strong')];
  const ours = samples.find((it) => it.textContent === title);
  if (ours) return ours.parentElement?.click();
  say(words.wanted(title));
}

// Fetching the rest for use offline must not hold up the game that was asked for.
openNamed().finally(() => setTimeout(workOffline, OFFLINE_DELAY_MS, find('#update')));
translatePage();
fillShelf(find('.shelf'), openShelved);
acceptLaunches(open);

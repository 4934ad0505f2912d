// The entry of the landing page: the ways to give its player a story.

import { hostedBy } from '../player/main.js';
import { element, isField, isTouchScreen, isTyping, filePicker } from '../ui/dom.js';
import { publish } from '../publish.js';
import { list } from '../sources.js';
import { textIn } from '../store/files.js';
import { readRecord, readRecords, useRules } from '../store/records.js';
import { sourceInLink } from '../store/adventure-link.js';
import { acceptLaunches, workOffline } from './app.js';
import { backUp, edit, libraryHost, restore } from './host.js';
import { fullestOf } from './shelving.js';
import { fill, translatePage, words } from '../i18n/page.js';

const OFFLINE_DELAY_MS = 500;

/** @type {(selector: string) => HTMLElement} */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const player = /** @type {import('../../api/element.js').TriptychPlayer} */ (
  find('triptych-player')
);
const launcher = hostedBy(player, (it) =>
  libraryHost(it, () => (it.source ? location.assign('?') : showLibrary()), showTitle),
);
const { fetchPart } = launcher.frame.notice;
/** Ends when a game takes the landing page's place. */
const landing = new AbortController();

/** @type {typeof launcher.open} */
const open = (origin, how) => launcher.open(origin, how);

/** @type {Promise<import('../store/records.js').Rules> | undefined} */
let ownRules;
// A game that opens brings the same rules in its own module.
useRules(
  () => (ownRules ??= fetchPart(() => import('./sorter.js')).then((it) => it.newSorter(fetchPart))),
);

/** @param {unknown} error */
const fail = (error) =>
  launcher.frame.notice.show(error instanceof DOMException ? words.storageFailed : error);

/**
 * An older build is not what its address has, so a reload must not go there.
 * @param {{ owner: string, key: string, pick?: string, address?: string }} build
 */
async function openShelved({ owner, key, pick, address }, isNewest = true) {
  const contents = await readRecord({ kind: 'contents', owner, name: key });
  const files = fullestOf(contents).newest?.files ?? [];
  const asFiles = files.map(({ name, bytes }) => new File([bytes], name));
  return open(asFiles, { pick, address: isNewest ? address : undefined });
}

/** @param {string} title */
function showTitle(title) {
  [document.title, find('#title').textContent] = [`${title} – Triptych`, title];
}

/** The adventure that the page's address has brought. @type {{ source: string, fragment: string } | undefined} */
let linked;

/** @type {(source: string, fragment: string) => Promise<boolean>} */
function openLinked(source, fragment) {
  linked = { source, fragment };
  return open([new File([source], 'adventure.adv')], { isAdventure: true });
}

/** While that adventure is in play, its link stays in the address, to work on other devices too. */
function linkToAdventure() {
  const file = linked && launcher.story?.info.kind === 'adventure' && launcher.source?.files[0];
  return file && textIn({ files: [file] }) === linked?.source ? linked.fragment : undefined;
}

/**
 * Puts the game in the address, so that a reload comes back to it and a link says where to find it.
 * @param {string} [game]
 */
function noteInAddress(game) {
  const address = launcher.source?.address;
  const query = address ? `?${new URLSearchParams({ story: address })}` : '';
  const fragment = linkToAdventure() ?? (game ? `#${new URLSearchParams({ game })}` : '');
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

const backupPicker = filePicker((files) => list(files).then((it) => restore(launcher, it), fail));
backupPicker.id = 'backup';
find('#restore').addEventListener('click', () => backupPicker.click());

/** @type {Promise<unknown> | undefined} */
let listing;
/** From then on the list follows the store. */
function showLibrary() {
  /** @type {import('./listing.js').Actions} */
  const actions = {
    open: (build, isNewest) => openShelved(build, isNewest).catch(fail),
    backUp: (release) => backUp(launcher, release),
    restore: () => backupPicker.click(),
    fail,
  };
  listing ??= fetchPart(() => import('./listing.js')).then(
    ({ Listing }) => new Listing(find('.shelf'), actions, landing.signal),
  );
}

player.addEventListener('ready', ({ detail }) => {
  landing.abort();
  noteInAddress(detail.key);
  showTitle(detail.title || words.untitled);
  find('#publish').hidden = detail.kind !== 'picture';
  find('#publish').title = words.publishing;
  find('#publish').onclick = () => publish(launcher);
  find('#edit').hidden = detail.kind === 'story' || Boolean(launcher.story?.info.classroom);
  find('#edit').onclick = () => edit(launcher, launcher.source?.files ?? []);
  find('#bar').hidden = false;
  if (!isTouchScreen()) player.focus();
});

/** @param {string} id */
async function openSample(id) {
  const { samples } = await fetchPart(() => import('./samples.js'));
  await open(samples[id]);
}

/** `entries/page.js` hides it while a game that the address names is opening. */
const showLanding = () => document.documentElement.classList.remove('is-opening');
player.addEventListener('error', showLanding);

/** @param {string} message */
function say(message) {
  showLanding();
  Object.assign(find('#wanted'), { hidden: false, textContent: message }).scrollIntoView();
}

for (const sample of document.querySelectorAll('.samples button'))
  sample.addEventListener('click', () => openSample(sample.id));

for (const opener of document.querySelectorAll('button')) {
  if (opener.dataset.opens)
    opener.addEventListener('click', () => find(`#${opener.dataset.opens}`).click());
}
for (const picker of document.querySelectorAll('input'))
  if (picker.type === 'file') filePicker(open, picker);
document.body.append(backupPicker);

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
// A class's results take their own drops.
addEventListener('drop', () => (veil.hidden = true), true);
addEventListener('drop', (event) => {
  if (isFileDrag(event) && event.dataTransfer) open(event.dataTransfer);
});

addEventListener('keydown', (event) => {
  if (event.target === player || isField(event.target) || document.querySelector('dialog')) return;
  // On a tablet nothing has the focus at first, though it may have a keyboard.
  const isUnclaimed = event.target === document.body && [' ', 'Enter'].includes(event.key);
  if (event.key === 'Escape') launcher.frame.dismissNotice();
  else if (isTyping(event) || isUnclaimed) player.focus();
});

find('#address').addEventListener('submit', async (event) => {
  event.preventDefault();
  const typed = /** @type {HTMLInputElement} */ (find('#address input')).value.trim();
  const href = /^https?:\/\//i.test(typed) ? typed : `https://${typed}`;
  const advice = find('#refused');
  const explain = (/** @type {any} */ { detail }) => {
    if (detail?.code !== 'unreadable') return;
    launcher.frame.notice.hide();
    advice.replaceChildren(
      `${detail.message} ${words.fetchYourself} `,
      element('a', { href, target: '_blank', rel: 'noreferrer' }, words.openAddress),
    );
  };
  advice.replaceChildren();
  player.addEventListener('error', explain, { once: true });
  await open(href).finally(() => setTimeout(() => player.removeEventListener('error', explain)));
});

// Going back, or following a link on a page that is already open, changes only the address.
addEventListener('popstate', () => location.reload());

/** Opens what the page's address names, from wherever it can be had. */
async function openNamed() {
  const story = new URLSearchParams(location.search).get('story');
  const fields = new URLSearchParams(location.hash.slice(1));
  const [key, title] = [fields.get('game'), fields.get('title')];
  const adventure = fields.get('adventure');
  if (adventure)
    return sourceInLink(adventure).then(
      (it) => openLinked(it, location.hash),
      () => say(words.badLink),
    );
  // The story has not failed if another game has been dropped meanwhile.
  let hasFailed = false;
  player.addEventListener('error', () => (hasFailed = true), { once: true });
  if (story ? (await open(story)) || !hasFailed : !key) return;
  // With no network, the shelf may have it.
  const cards = (await readRecords('card')).map((it) => it.versions[0]);
  const card = cards
    .sort((a, b) => b.time - a.time)
    .find((it) => (key ? it.name === key : it.facts.address === story));
  const isNewest = card === cards.find((it) => it.facts.address === card?.facts.address);
  if (card) return openShelved({ ...card.facts, owner: card.owner, key: card.name }, isNewest);
  if (story) return;
  if (!title) return say(words.notHere);
  const samples = [...document.querySelectorAll('.samples strong')];
  const ours = samples.find((it) => it.textContent === title);
  if (ours) return ours.parentElement?.click();
  say(fill(words.wanted, { title }));
}

// Fetching the rest for use offline must not hold up the game that was asked for.
openNamed()
  .catch(fail)
  .finally(() => {
    setTimeout(workOffline, OFFLINE_DELAY_MS, find('#update'), !launcher.source);
    showLanding();
    if (!launcher.source) showLibrary();
  });
translatePage();
acceptLaunches(open);

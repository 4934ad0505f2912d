// The entry for a page that was written for Parchment or Quixe. It hosts the player that `start.js`
// has placed, and plays the story that the page names.

import { words } from '../i18n/parchment.js';
import { EMBED } from '../player/host.js';
import { hostedBy } from '../player/main.js';
import { filePicker, isTouchScreen } from '../ui/dom.js';
import { cookie } from './cookie.js';
import { recordingFor } from './recording.js';
import { pageOptions, standIn } from './start.js';
import { findStory } from './story.js';

/** @import { Launcher } from '../player/game/launcher.js' */

/** The refusals of a file that another player may have a use for. */
const FOREIGN = ['unsupported', 'unrecognised'];
/** A player that is lower than this has a port with no height of its own. */
const LOWEST = 100;

const own = /** @type {import('./start.js').StandIn} */ (standIn());
own.player.then(async (player) => {
  const launcher = hostedBy(player, () => EMBED);
  let hasRun = false;
  own.run = (given, story, format) => {
    hasRun = true;
    play(launcher, { ...pageOptions(), ...given }, story, format);
  };
  applyTheme(player, pageOptions());
  player.setAttribute('stylesheet', '');
  player.addEventListener('ready', () => window !== top || isTouchScreen() || player.focus());
  for (const call of own.calls) own.run(...call);
  // A page for Quixe starts it from a script of its own, at the latest when it has loaded.
  if (!Reflect.get(window, 'parchment_options')) await pageLoaded();
  if (!hasRun && (pageOptions().auto_launch ?? true)) own.run();
});

/** Settles after the page's own listeners have run. */
const pageLoaded = () =>
  new Promise((resolve) => {
    const soon = () => setTimeout(resolve);
    if (document.readyState === 'complete') soon();
    else addEventListener('load', soon);
  });

/** @type {(player: HTMLElement, options: Record<string, any>) => void} */
function applyTheme(player, options) {
  const chosen = options.theme || cookie(options.theme_cookie ?? 'parchment_theme');
  const theme = chosen || (matchMedia('(prefers-color-scheme: dark)').matches && 'dark');
  if (chosen) player.setAttribute('theme', chosen);
  // Parchment's own style sheets go by this.
  if (theme) document.documentElement.dataset.theme = theme;
}

/**
 * @param {Launcher} launcher
 * @param {Record<string, any>} options
 * @param {unknown} [given] A story that the page has handed over.
 * @param {unknown} [format]
 */
async function play(launcher, options, given, format) {
  const { frame } = launcher;
  const story = findStory(options, given, format);
  const recording = recordingFor(options);
  frame.host = { ...EMBED, features: recording ? [recording] : [], hasAttention: window === top };
  if (!story && options.story_loader)
    return options.story_loader((/** @type {unknown} */ it) => play(launcher, options, it));
  if (!story && offerChoice(launcher)) return undefined;
  takePort(frame.player);
  if (!story) return frame.notice.show(words.noStory);
  const { address, read } = story;
  const trying = new AbortController();
  /** @param {any} event */
  const fallBack = ({ detail }) => {
    if (!FOREIGN.includes(detail.code) || !options.fallback_url || !address) return;
    const other = new URL(options.fallback_url, document.baseURI);
    other.searchParams.set('story', new URL(address, document.baseURI).href);
    if (other.origin + other.pathname !== location.origin + location.pathname)
      location.replace(other);
  };
  frame.player.addEventListener('error', fallBack, { signal: trying.signal });
  await launcher.openFrom(read, { address, isFetched: Boolean(address) });
  return setTimeout(() => trying.abort());
}

/** @param {HTMLElement} player */
function takePort(player) {
  for (const id of ['about', 'errorpane']) document.getElementById(id)?.remove();
  player.hidden = false;
  // GlkOte fills its port whatever the page says, and has no buttons for a credit to lie over.
  if (player.parentElement?.id === 'windowport') player.parentElement.style.minWidth = '100%';
  Object.assign(player.style, { position: 'relative', zIndex: '1' });
  if (player.clientHeight < LOWEST) player.setAttribute('height', '100dvh');
}

/**
 * Parchment's front page asks for an address or a file. Says whether this is such a page.
 * @param {Launcher} launcher
 */
function offerChoice(launcher) {
  const ids = 'file-upload custom-file-upload play-url play-url-input play-url-button'.split(' ');
  const [picker, label, form, field, go] = ids.map((id) => document.getElementById(id));
  if (!(picker instanceof HTMLInputElement)) return false;
  const { player } = launcher.frame;
  player.hidden = true;
  for (const it of [label, form]) it?.style.setProperty('display', 'block');
  filePicker((files) => (takePort(player), launcher.open(files)), picker);
  label?.addEventListener('keydown', ({ key }) => [' ', 'Enter'].includes(key) && picker.click());
  const follow = () => {
    if (field instanceof HTMLInputElement && field.value && field.reportValidity())
      location.search = `${new URLSearchParams({ story: field.value })}`;
  };
  go?.addEventListener('click', follow);
  field?.addEventListener('keydown', ({ key }) => key === 'Enter' && follow());
  return true;
}

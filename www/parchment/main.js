// The entry for a page that was written for Parchment or Quixe. It hosts the player that `start.js`
// has placed, and plays the story that the page names.

import { words } from '../i18n/parchment.js';
import { EMBED } from '../player/host.js';
import { hostedBy } from '../player/main.js';
import { isTouchScreen } from '../ui/dom.js';
import { cookie } from './cookie.js';
import { findFrontPage } from './front-page.js';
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
  const launcher = hostedBy(player, () => hostFor(player));
  const showFrontPage = findFrontPage(launcher, () => takePort(player));
  let hasRun = false;
  own.run = (given, bytes, format) => {
    hasRun = true;
    const options = { ...pageOptions(), ...given };
    const story = findStory(options, bytes, format);
    if (story) play(launcher, story, options);
    else if (options.story_loader)
      options.story_loader((/** @type {unknown} */ it) => own.run(given, it));
    else if (showFrontPage) showFrontPage();
    else launcher.frame.notice.show(words.noStory);
  };
  applyTheme(player, pageOptions());
  player.setAttribute('stylesheet', '');
  player.addEventListener('ready', () => window !== top || isTouchScreen() || player.focus());
  for (const call of own.calls) own.run(...call);
  // A page for Quixe starts it from a script of its own, at the latest when it has loaded.
  if (!Reflect.get(window, 'parchment_options')) await pageLoaded();
  if (!hasRun && (pageOptions().auto_launch ?? true)) own.run();
});

/** @type {(player: HTMLElement) => import('../player/host.js').Host} */
const hostFor = ({ style }) => ({
  ...EMBED,
  hasAttention: window === top,
  // A credit must not lie over our buttons, and in High contrast nothing of the page may lie over the text.
  setState(name, isOn) {
    if (name === 'contrast') Object.assign(style, { position: 'relative', zIndex: isOn ? 1e9 : 1 });
  },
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
 * @param {NonNullable<ReturnType<typeof findStory>>} story
 * @param {Record<string, any>} options
 */
async function play(launcher, { address, read }, options) {
  const { player, host } = launcher.frame;
  host.features = [recordingFor(options) ?? []].flat();
  takePort(player);
  /** @param {any} event */
  const fallBack = ({ detail }) => {
    if (!FOREIGN.includes(detail.code) || !options.fallback_url || !address) return;
    const other = new URL(options.fallback_url, document.baseURI);
    other.searchParams.set('story', new URL(address, document.baseURI).href);
    if (other.origin + other.pathname !== location.origin + location.pathname)
      location.replace(other);
  };
  player.addEventListener('error', fallBack);
  await launcher.openFrom(read, { address, isFetched: Boolean(address) });
  setTimeout(() => player.removeEventListener('error', fallBack));
}

/** @param {HTMLElement} player */
function takePort(player) {
  for (const id of ['about', 'errorpane'])
    document.getElementById(id)?.style.setProperty('display', 'none');
  player.hidden = false;
  // GlkOte's windows fill the outer port, however narrow the inner one is.
  if (player.parentElement?.id === 'windowport') player.parentElement.style.minWidth = '100%';
  if (player.clientHeight < LOWEST) player.setAttribute('height', '100dvh');
}

// The map's button, and whether its pane is open. Left open, it opens in each game that has a map.

import { words } from '../../../i18n/index.js';
import { choose, settings } from '../../../store/settings.js';
import { iconButton } from '../../../ui/icons.js';

/** @type {typeof import('./view.js') | undefined} */
let part;
/** Once it has come, the map is given at once. Another `import()` could let the text be drawn first. */
export const fetchMap = async () => (part ??= await import('./view.js'));

/** @type {import('../context.js').Feature} */
export function addMap(context) {
  const { toolbar, on, emit, fetchPart, place, giveBackFocus } = context;
  const opener = iconButton('map', words.map, toggle);
  opener.ariaExpanded = 'false';
  toolbar.end.append(opener);
  /** @type {import('./view.js').MapView | undefined} */
  let map;
  let isAwaited = settings.hasMap;

  async function load() {
    const { MapView } = await fetchPart(fetchMap);
    if (!map) place('beside', (map = new MapView(context, toggle)).element);
    return map;
  }

  /** @param {boolean} isShown */
  function show(isShown) {
    isAwaited = false;
    if (map && isShown) emit('pane', map.element);
    map?.show(isShown);
    opener.ariaExpanded = String(isShown);
  }

  async function toggle() {
    const isByKeyboard = opener.matches(':focus-visible');
    const view = await load();
    const isShown = Boolean(view.element.hidden);
    show(isShown);
    if (isShown) view.makeRoom();
    // A map that hides the story should not be there when the next story is opened.
    choose({ hasMap: isShown && !view.isEnlarged });
    if (isShown && (isByKeyboard || view.isEnlarged)) view.focus();
    else giveBackFocus(opener);
  }

  on('pane', (pane) => pane === map?.element || show(false));
  on('turn', async () => {
    if (isAwaited && (await (await load()).hasRooms()) && isAwaited) show(true);
    else map?.update();
  });
}

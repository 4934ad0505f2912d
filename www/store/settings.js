// The reader's choices, which all players on a site share. The format is in
// docs/reference/stored-formats.md.

const KEY = 'triptych-settings-1';

export const CHOICES = /** @type {const} */ ({
  theme: ['auto', 'light', 'dark', 'sepia', 'contrast'],
  typeface: ['auto', 'serif', 'sans', 'mono'],
  width: ['narrow', 'medium', 'wide'],
  spacing: ['close', 'roomy', 'double'],
});
/** In percent. */
export const SIZES = { min: 80, max: 200, step: 10 };

const DEFAULTS = {
  theme: 'auto',
  typeface: 'auto',
  width: 'medium',
  spacing: 'close',
  size: 100,
  readsAloud: false,
  isMuted: false,
  isShared: false,
  hasShortcuts: matchMedia('(pointer: coarse)').matches,
  hasCompletion: true,
  hasTapping: true,
  hasMap: false,
  isNewcomer: true,
};

/** @typedef {typeof DEFAULTS} Settings */

export const settings = read();
/** Has a `change` event. */
export const changes = new EventTarget();

addEventListener('storage', ({ key }) => key === KEY && apply(read()));

/** @param {Partial<Settings>} news */
export function choose(news) {
  apply(news);
  try {
    // What this does not understand may be a later release's.
    localStorage.setItem(KEY, JSON.stringify({ ...storedObject(KEY), ...news }));
  } catch {
    // The choices still hold until the page is closed.
  }
}

/** @param {Partial<Settings>} news */
function apply(news) {
  Object.assign(settings, news);
  changes.dispatchEvent(new Event('change'));
}

/** @returns {Settings} */
function read() {
  return { ...DEFAULTS, ...Object.fromEntries(Object.entries(storedObject(KEY)).filter(isValid)) };
}

/** The object that `localStorage` has under a key. It is empty if none can be read. @type {(key: string) => object} */
export function storedObject(key) {
  try {
    return { ...JSON.parse(localStorage.getItem(key) ?? '{}') };
  } catch {
    return {};
  }
}

/** @param {[string, any]} entry */
function isValid([name, value]) {
  if (typeof value !== typeof Reflect.get(DEFAULTS, name)) return false;
  if (name === 'size') return value >= SIZES.min && value <= SIZES.max;
  return Reflect.get(CHOICES, name)?.includes(value) ?? true;
}

// The page as an installed app: offline, updated when the reader chooses, and opening files.

import { FOR_SAMPLES, isOwnPage, keepOffline } from '../store/offline.js';

/**
 * @param {HTMLElement} offer Has a button to update, and one to put that off.
 * @param {boolean} showsSamples The reader has seen the landing page, and not only a game.
 */
export async function workOffline(offer, showsSamples) {
  if (!isOwnPage()) return;
  document.head.append(
    Object.assign(document.createElement('link'), { rel: 'manifest', href: 'manifest.json' }),
  );
  let isPutOff = false;
  const showOffer = (/** @type {boolean} */ isReady) => (offer.hidden = isPutOff || !isReady);
  const registration = await keepOffline(showsSamples ? FOR_SAMPLES : [], showOffer);
  if (!registration) return;
  registration.addEventListener('updatefound', () => (isPutOff = false));
  // An installed app may stay open for weeks.
  document.addEventListener(
    'visibilitychange',
    () => document.hidden || registration.update().catch(() => {}),
  );

  const [update, later] = offer.querySelectorAll('button');
  later.addEventListener('click', () => (offer.hidden = isPutOff = true));
  update.addEventListener('click', () => {
    // Another tab may have let it in already.
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
    registration.waiting.postMessage('take over');
  });
}

/** @param {(files: File[]) => unknown} open Takes files that the system opens with the app. */
export function acceptLaunches(open) {
  /** @param {{ files: FileSystemFileHandle[] }} launch */
  const consume = async ({ files }) =>
    files.length > 0 && open(await Promise.all(files.map((handle) => handle.getFile())));
  Reflect.get(window, 'launchQueue')?.setConsumer(consume);
}

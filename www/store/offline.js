// Has the service worker keep what the stored games and drafts need, for use offline.

import { watch } from './changes.js';
import { startingWith } from './database.js';
import { keysIn } from './queue.js';
import { readRecords } from './records.js';

/** Names of what the service worker keeps on request. `tools/build-parts.js` has them all. */
const FOR_DRAFTS = ['editor', 'adventure', 'picture', 'published'];
export const FOR_SAMPLES = ['samples', 'story', 'adventure', 'picture'];

/** Only our own pages do this. In a frame they are on someone else's site. */
export const isOwnPage = () =>
  window === top &&
  location.protocol.startsWith('http') &&
  /\/((index|write)\.html)?$/.test(location.pathname);

/** What the stored games and drafts need. A card from an earlier release does not say. */
async function wantedOffline() {
  const cards = await readRecords('card');
  const drafts = await keysIn('records', startingWith('draft'));
  const modules = cards.flatMap(({ address: { name }, newest }) => {
    const likely = name.startsWith('zcode-') ? ['story', 'version6'] : [name.replace(/-.*/s, '')];
    return newest?.facts.modules ?? [...likely, 'picture'];
  });
  return [...new Set([...modules, ...(drafts.length > 0 ? FOR_DRAFTS : [])])];
}

/**
 * Says whether the worker has kept the wanted files.
 * @param {ServiceWorker} worker
 * @param {string[]} wanted
 * @returns {Promise<boolean>}
 */
function askToKeep(worker, wanted) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ wanted }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/**
 * Gives the worker's registration, unless the browser refuses. The page plays just as well then.
 * @param {string[]} more Names of what else to keep.
 * @param {(isReady: boolean) => void} [onUpdate] Hears whether a new release could open the whole library offline.
 */
export async function keepOffline(more = [], onUpdate) {
  if (!isOwnPage() || !('serviceWorker' in navigator)) return undefined;
  const registration = await navigator.serviceWorker.register('service-worker.js').catch(() => {});
  if (!registration) return undefined;
  /** @type {string[]} */
  let stored = [];
  const ask = async () => {
    const [{ active, waiting }, wanted] = [registration, [...stored, ...more]];
    if (active) askToKeep(active, wanted);
    const isReady = Boolean(active && waiting && (await askToKeep(waiting, wanted)));
    onUpdate?.(isReady);
  };
  const follow = () => registration.installing?.addEventListener('statechange', ask);
  registration.addEventListener('updatefound', follow);
  follow();
  addEventListener('online', ask);
  watch(['card', 'draft'], new AbortController().signal, async () => {
    // A library that cannot be read must not stand in the way of a release that may mend that.
    stored = await wantedOffline().catch(() => stored);
    ask();
  });
  return registration;
}

// Keeps one release of the page for use offline. A new one is fetched whole, and then waits until
// the reader takes it or closes the page.

/**
 * The build fills this in. The page names its script with the release, so a stale script cannot
 * go with a new page.
 */
const RELEASE = '%RELEASE%';
const FILES = [
  'index.html',
  `loader.js?${RELEASE}`,
  `samples.js?${RELEASE}`,
  `page.js?${RELEASE}`,
  `page.css?${RELEASE}`,
  'manifest.json',
  'icon.png',
  // Each has a hash of its contents in its name.
  ...'%PARTS%'.split(',').map((name) => `parts/${name}`),
];
/** The part of each module that is not fetched ahead, and whether `common` can stand in for it. @type {Record<string, boolean>} */
const MACHINES = JSON.parse(decodeURIComponent('%MACHINES%'));

/** The editor, the manual and the samples' pictures. Each file is kept once it has been used. */
const LATER = /^(write\.\w+(\?.*)?|(manual|parts|samples)\/.*)$/;

/** @type {any} The DOM's types and a worker's cannot both be loaded. */
const worker = self;
/** Several copies of the page may share a site. */
const PREFIX = `triptych ${worker.registration.scope} `;
const addresses = FILES.map((file) => new URL(file, location.href).href);

/** @param {string} address */
const nameIn = (address) => address.replace(/.*\/parts\//, '');

worker.addEventListener('install', (/** @type {any} */ event) => event.waitUntil(keep()));
worker.addEventListener('message', () => worker.skipWaiting());
worker.addEventListener('activate', (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', (/** @type {any} */ event) => {
  const { url, mode } = event.request;
  const address =
    mode === 'navigate' ? url.replace(/[?#].*/, '').replace(/\/$/, '/index.html') : url;
  if (addresses.includes(address)) event.respondWith(answer(address, event.request));
  else if (Object.hasOwn(MACHINES, nameIn(address))) event.respondWith(answerForMachine(address));
  else if (LATER.test(address.replace(worker.registration.scope, '')))
    event.respondWith(answerAndKeep(address, event.request));
});

/** Fails, to be tried again later, if the site is caught halfway through an upload. */
async function keep() {
  const responses = await Promise.all(addresses.map(download));
  const texts = await Promise.all(responses.slice(0, 2).map((it) => it.clone().text()));
  if (!responses.every(({ ok }) => ok) || !texts.every((text) => text.includes(RELEASE)))
    throw new Error('The site does not have all of this release.');
  const cache = await caches.open(PREFIX + RELEASE);
  await Promise.all(responses.map((it, at) => cache.put(addresses[at], it)));
}

/**
 * Reads the file at once: one that may not be cached holds its connection until then, and a host allows
 * only six. The copy is also no longer marked as redirected, which a navigation would refuse.
 * @param {string} address
 */
async function download(address) {
  const response = await fetch(address, {
    cache: address.includes('/parts/') ? 'no-cache' : 'reload',
  });
  return new Response(await response.blob(), response);
}

async function takeOver() {
  const isOld = (/** @type {string} */ name) =>
    name.startsWith(PREFIX) && name !== PREFIX + RELEASE;
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} address
 * @param {Request} request
 */
async function answer(address, request) {
  return (await caches.match(address, { cacheName: PREFIX + RELEASE })) ?? fetch(request);
}

/**
 * Keeps a machine's own module once it has been used. `common` stands in for those that it has when
 * there is no network, or the site has moved on to another release.
 * @param {string} address
 */
async function answerForMachine(address) {
  const cache = await caches.open(PREFIX + RELEASE);
  const kept = await cache.match(address);
  if (kept) return kept;
  const response = await fetch(address).catch(() => Response.error());
  const isScript = response.ok && response.headers.get('content-type')?.includes('script');
  if (isScript) cache.put(address, response.clone()).catch(() => {});
  if (isScript || !MACHINES[nameIn(address)]) return response;
  const common = addresses.find((it) => it.includes('/parts/common-')) ?? '';
  return (await cache.match(common)) ?? response;
}

/**
 * @param {string} address
 * @param {Request} request
 */
async function answerAndKeep(address, request) {
  const cache = await caches.open(PREFIX + RELEASE);
  const response = await fetch(request).catch(() => Response.error());
  if (!response.ok) return (await cache.match(address)) ?? response;
  cache.put(address, response.clone()).catch(() => {});
  return response;
}

export {};

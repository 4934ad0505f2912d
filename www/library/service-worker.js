// Keeps one release of the page for use offline. A new one is fetched whole, and then waits until
// the reader takes it or closes the page. The larger things, such as each machine and the editor, are
// kept once the page has asked for them or has used them.

import offline from 'built:offline';

const { release, always, ifWanted } = offline;

/** @type {any} The DOM's types and a worker's cannot both be loaded. */
const worker = self;
const { scope } = worker.registration;
/** Several copies of the page may share a site. */
const PREFIX = `triptych ${scope} `;
const OWN = PREFIX + release;
const FILES = new Set([...always, ...Object.values(ifWanted).flat()]);

worker.addEventListener('install', (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener('activate', (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener('message', (/** @type {any} */ event) => {
  if (!event.data.wanted) return worker.skipWaiting();
  const reply = (/** @type {boolean} */ isKept) => event.ports[0].postMessage(isKept);
  event.waitUntil(
    keepWanted(event.data.wanted).then(
      () => reply(true),
      () => reply(false),
    ),
  );
});
worker.addEventListener('fetch', (/** @type {any} */ event) => {
  const { url, mode } = event.request;
  const address =
    mode === 'navigate' ? url.replace(/[?#].*/, '').replace(/\/$/, '/index.html') : url;
  const file = address.replace(scope, '');
  if (FILES.has(file)) event.respondWith(answer(file, event));
});

const otherCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== OWN);

/** @param {string} file */
const withoutHash = (file) => file.replace(/-.{8}(?=\.\w+$)/, '');

/** The part, without its hash, that only a cache which kept this has. @param {string} name */
function signOf(name) {
  const wasm = `parts/${name}.wasm`;
  return ifWanted[name].map(withoutHash).includes(wasm) ? wasm : `parts/${name}.js`;
}

/** Fails, to be tried again later, if the site is caught halfway through an upload. */
async function install() {
  /** @type {Request[]} */
  const kept = [];
  for (const name of await otherCaches()) kept.push(...(await (await caches.open(name)).keys()));
  const stems = kept.map(({ url }) => withoutHash(url.replace(scope, '')));
  // A release that had no .wasm files cannot say what its library needs.
  const keepsAll = stems.length > 0 && !stems.some((it) => it.endsWith('.wasm'));
  const wasKept = (/** @type {string} */ name) => keepsAll || stems.includes(signOf(name));
  await Promise.all([...always.map(keep), keepWanted(Object.keys(ifWanted).filter(wasKept))]);
}

/** @param {string[]} names */
const keepWanted = (names) => Promise.all(names.flatMap((it) => ifWanted[it] ?? []).map(keep));

/** @param {string} file */
async function keep(file) {
  const cache = await caches.open(OWN);
  if (await cache.match(file)) return;
  // A part has a hash of its contents in its name, so any copy will do.
  const isPart = file.startsWith('parts/');
  const copy = isPart && (await caches.match(file));
  const response = copy || (await fetch(file, { cache: isPart ? 'default' : 'no-cache' }));
  await store(file, response);
}

/**
 * Rejects unless the response is this release's file. A host may answer with a page of its own.
 * @param {string} file
 * @param {Response} response
 */
async function store(file, response) {
  const isPage = response.headers.get('content-type')?.includes('html');
  const namesRelease = /^(index|write)\.html|^(page|write)\.js/.test(file);
  const isStale = namesRelease && !(await response.clone().text()).includes(release);
  if (!response.ok || isStale || (isPage && !file.endsWith('.html')))
    throw new Error(`The site does not have this release’s ${file}.`);
  // A navigation refuses a response that was redirected.
  const direct = response.redirected ? new Response(response.body, response) : response;
  await (await caches.open(OWN)).put(file, direct);
}

async function takeOver() {
  await Promise.all((await otherCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} file
 * @param {any} event
 */
async function answer(file, event) {
  const kept = await caches.match(file, { cacheName: OWN });
  if (kept) return kept;
  const response = await fetch(event.request);
  // The page has the file, whether or not it can be kept.
  event.waitUntil(store(file, response.clone()).catch(() => {}));
  return response;
}

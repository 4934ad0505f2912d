// The page as an installed app: offline, updated when the reader chooses, and opening files.

/** Only the page itself does this. In a frame it is on someone else's site. */
const isOwnPage =
  window === top &&
  location.protocol.startsWith('http') &&
  /\/(index\.html)?$/.test(location.pathname);

/** @param {HTMLElement} offer Has a button to update, and one to put that off. */
export async function workOffline(offer) {
  if (!isOwnPage || !('serviceWorker' in navigator)) return;
  document.head.append(
    Object.assign(document.createElement('link'), { rel: 'manifest', href: 'manifest.json' }),
  );
  // The page plays just as well where the browser refuses.
  const registration = await navigator.serviceWorker.register('service-worker.js').catch(() => {});
  if (!registration) return;

  const look = () => (offer.hidden = !(registration.waiting && registration.active));
  const watch = () => registration.installing?.addEventListener('statechange', look);
  registration.addEventListener('updatefound', watch);
  watch();
  look();
  // An installed app may stay open for weeks.
  document.addEventListener(
    'visibilitychange',
    () => document.hidden || registration.update().catch(() => {}),
  );

  const [update, later] = offer.querySelectorAll('button');
  later.addEventListener('click', () => (offer.hidden = true));
  update.addEventListener('click', () => {
    // Another tab may have let it in already.
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
    registration.waiting.postMessage('take over');
  });
}

/** @param {(files: File[]) => unknown} open For those that the system opens with the app. */
export function acceptLaunches(open) {
  /** @param {{ files: FileSystemFileHandle[] }} launch */
  const consume = async ({ files }) =>
    files.length > 0 && open(await Promise.all(files.map((handle) => handle.getFile())));
  Reflect.get(window, 'launchQueue')?.setConsumer(consume);
}

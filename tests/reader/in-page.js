// Functions that run in the page, so none may use anything outside itself. They only look and listen.

/** Runs before the page's own scripts. Gives the player its seed, and notes its turns. */
export function watchPlayer(seed) {
  window.turns = [];
  addEventListener('turn', ({ detail }) => window.turns.push(detail), true);
  const observer = new MutationObserver(() => {
    const player = document.querySelector('triptych-player');
    player?.setAttribute('seed', seed);
    if (player) observer.disconnect();
  });
  observer.observe(document, { childList: true, subtree: true });
}

/** All that the reader can see at one instant. */
export function lookAtPlayer() {
  const root = document.querySelector('triptych-player')?.shadowRoot;
  const all = (selector) => [...(root?.querySelectorAll(selector) ?? [])];
  const shown = (selector) => all(selector).filter((it) => it.checkVisibility());
  const texts = (elements) => elements.map((it) => it.textContent);
  const offers = texts(shown('.notice button, .retry'));
  const line = all('.command-line[data-wait=line] input, .ask input')[0];
  const key = all('.command-line[data-wait=key] input')[0];
  const field = line ?? key;
  const hasEnded =
    offers.includes('Start again') ||
    all('.ending[data-kind=won]:not(:empty), .ending[data-kind=fault]:not(:empty)').length > 0;
  const waits = {
    busy: all('.session[aria-busy=false]').length === 0,
    file: shown('div.panel').length > 0,
    more: all('.story[data-wait=more]').length > 0,
    ended: hasEnded,
    line,
    key,
    choice: all('.choices').length > 0,
    nothing: true,
  };
  const fields = [...all('input, textarea'), ...document.querySelectorAll('input, textarea')];
  const main = '.reader:not(.side)';
  return {
    wait: Object.keys(waits).find((name) => waits[name]),
    turns: window.turns.length,
    moves: window.turns.at(-1)?.moves,
    command: window.turns.at(-1)?.command,
    text: texts(all(`${main} .pages, ${main} .unfinished, .prose`))
      .join('\n')
      .slice(-50_000),
    isTextHidden: shown(main).some((it) => it.offsetHeight === 0),
    hasMenu: all(`${main} .pages button.item`).length > 0,
    hasMore: shown('.more').length > 0,
    scrolled: all('.scroller').reduce((sum, it) => sum + it.scrollTop, 0),
    notices: texts(shown('.notice p')).filter(Boolean),
    offers,
    typed: field?.value,
    maxLength: field?.maxLength >= 0 ? field.maxLength : undefined,
    hasFocus: Boolean(field?.matches(':focus')),
    fields: fields.map((it) => ({ name: it.ariaLabel ?? it.type, value: it.value })),
  };
}

/**
 * What must not shrink: the text of the notes, and the length in bytes of each block and of each
 * other record's newest version.
 */
export async function listStored() {
  if (!(await indexedDB.databases()).some((it) => it.name === 'triptych')) return {};
  const resultOf = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const database = await resultOf(indexedDB.open('triptych'));
  const names = ['blocks', 'records'];
  const transaction = (window.untroubledTransaction ?? database.transaction).call(database, names);
  const [blocks, versions] = await Promise.all(
    names.map((it) => resultOf(transaction.objectStore(it).getAll())),
  );
  database.close();
  const listed = {};
  for (const { key, id, bytes } of blocks) listed[`blocks ${key} ${id}`] = bytes.length;
  for (const { kind, owner, name, files } of versions.sort((a, b) => a.time - b.time)) {
    // A story's data files are the story's to change, and what has no owner is the device's own.
    if (kind === 'data' || !owner) continue;
    const [key, bytes] = [`records ${kind} ${owner} ${name}`, files[0]?.bytes];
    if (kind === 'notes') listed[key] = `${listed[key] ?? ''}${new TextDecoder().decode(bytes)}`;
    else listed[key] = bytes?.size ?? bytes?.length ?? 0;
  }
  return listed;
}

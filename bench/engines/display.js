// A GlkOte display that draws nothing.

/** The engine must have returned before it is answered. A browser would delay a timer. */
const soon =
  globalThis.setImmediate ??
  ((/** @type {() => void} */ action) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = action;
    port2.postMessage(0);
  });

/** Sizes in characters. @type {Record<string, number>} */
const metrics = { width: 80, height: 50 };
for (const kind of ['buffer', 'grid'])
  metrics[`${kind}charwidth`] = metrics[`${kind}charheight`] = 1;
for (const gap of ['buffermargin', 'gridmargin', 'graphicsmargin', 'inspacing', 'outspacing']) {
  metrics[`${gap}x`] = metrics[`${gap}y`] = 0;
}

/**
 * @param {import('../timing.js').Player} player
 * @param {() => void} finish
 * @param {(error: unknown) => void} fail
 * @param {string[]} support What the story is offered besides text.
 */
export function display(player, finish, fail, support = []) {
  /** @type {(event: object) => void} */
  let send;
  /** @type {{ id: number, type?: string }[]} */
  let requests = [];
  return {
    /** @param {{ accept(event: object): void }} options */
    init(options) {
      send = (event) => soon(() => options.accept(event));
      send({ type: 'init', gen: 0, metrics, support, ...player.init });
    },
    /** @param {any} data */
    update(data) {
      if (data.type === 'error') return fail(new Error(data.message));
      player.observe?.(data);
      for (const window of data.content ?? []) {
        for (const line of window.text ?? []) player.print(textOf(line.content), window.id);
      }
      if (data.specialinput) {
        const { filetype } = data.specialinput;
        const filename = filetype === 'save' ? 'position' : player.fileNames?.[filetype];
        const value = filename ? { filename } : null;
        return send({ type: 'specialresponse', gen: data.gen, response: 'fileref_prompt', value });
      }
      requests = data.input ?? requests;
      const request = requests.find(({ type }) => type);
      const text = request && player.next();
      if (!request || text === undefined) return finish();
      const value = request.type === 'char' ? (text[0] ?? 'return') : text;
      send({ type: request.type, gen: data.gen, window: request.id, value });
    },
    error: fail,
    log() {},
    warning() {},
    getlibrary: () => null,
  };
}

/** @param {any[]} runs Objects, or else styles and texts by turns. */
function textOf(runs = []) {
  return runs
    .map((run, index) => run.text ?? (index % 2 && typeof run === 'string' ? run : ''))
    .join('');
}

// Times blending and recolouring through the public API, beside Canvas 2D and a plain copy.
// Every layer covers the frame with random colours and alphas, so nothing can be skipped.

import { load } from '../api/index.js';
import { median } from './median.js';

const [WIDTH, HEIGHT] = [1920, 1080];
const ROUNDS = 15;
/** An operation's time is that of a script with this many more of it, less one without. */
const REPEATS = 10;
const RECOLOR = 'COLORIZE_BITMAP upper 0 75 50 180\n';
const BLEND = 'BLEND_BITMAP upper INTO result\n';

function frame() {
  return /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d')
  );
}

function noise() {
  const context = frame();
  const image = new ImageData(WIDTH, HEIGHT);
  for (let at = 0; at < image.data.length; at += 65536)
    crypto.getRandomValues(image.data.subarray(at, at + 65536));
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/** @param {() => void} action */
function time(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/** @param {number} layer */
const fetchLayer = (layer) => `STORE "${layer}"\nFETCH_BITMAP_INTO upper\n`;

export async function measure() {
  const canvases = Array.from({ length: 6 }, noise);
  const layers = await Promise.all(canvases.map((canvas) => createImageBitmap(canvas)));
  const files = await Promise.all(
    canvases.map(async (canvas, index) => ({
      name: `${index}.png`,
      bytes: await (await canvas.convertToBlob()).arrayBuffer(),
    })),
  );
  const game = await load([
    ...files,
    { name: 'bench.bvm', bytes: new TextEncoder().encode('# To come') },
  ]);
  game.input({ type: 'color', color: '#1e66d0' });
  const context = frame();

  /** @param {string} body */
  function runScript(body) {
    const defines = ['upper', 'result'].map((id) => `DEFINE_BITMAP ${id} ${WIDTH} ${HEIGHT}\n`);
    game.input({ type: 'script', text: `${defines.join('')}${body}RETURN_BITMAP result` });
    const update = game.step(Infinity).updates.at(-1);
    if (update?.type !== 'image') throw new Error('The script gave no picture.');
    return update;
  }

  /**
   * Reading a pixel back makes the canvas do what it has queued.
   * @param {number[]} indexes
   * @param {(position: number) => boolean} isFiltered
   */
  function draw(indexes, isFiltered) {
    indexes.forEach((index, position) => {
      context.filter = isFiltered(position) ? 'hue-rotate(215deg)' : 'none';
      context.drawImage(layers[index], 0, 0);
    });
    context.getImageData(0, 0, 1, 1);
  }

  const start = fetchLayer(0) + BLEND + fetchLayer(1) + RECOLOR;
  const each = (/** @type {string} */ line) =>
    (time(() => runScript(start + line.repeat(REPEATS))) - time(() => runScript(start))) / REPEATS;
  const all = [0, 1, 2, 3, 4, 5];
  const picture = all
    .map((layer) => fetchLayer(layer) + (layer === 1 ? RECOLOR : '') + BLEND)
    .join('');
  const [from, to] = [1, 2].map((value) => new Uint8Array(4 * WIDTH * HEIGHT).fill(value));
  const repeated = Array(REPEATS).fill(1);

  const rounds = Array.from({ length: ROUNDS }, () => [
    time(() => repeated.forEach(() => to.set(from))) / REPEATS,
    each(BLEND),
    time(() => draw(repeated, () => false)) / REPEATS,
    each(RECOLOR),
    time(() => draw([1, 1], () => true)) / 2,
    time(() => {
      const { pixels } = runScript(picture);
      context.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), WIDTH), 0, 0);
      draw([], () => false);
    }),
    time(() => {
      context.clearRect(0, 0, WIDTH, HEIGHT);
      draw(all, (position) => position === 1);
    }),
  ]);
  const [copy, ...medians] = rounds[0].map((_, column) =>
    median(rounds.map((round) => round[column])),
  );
  return {
    copy,
    blend: medians.slice(0, 2),
    recolour: medians.slice(2, 4),
    'six layers, one recolour, on a canvas': medians.slice(4),
  };
}

// Times blending and recolouring through the public API, beside Canvas 2D and a plain copy.
// There are two sets of layers: shapes, like a real picture's, and noise, where nothing can be
// skipped.

import { load } from '../api/index.js';
import { median } from './median.js';

const [WIDTH, HEIGHT] = [1920, 1080];
const ROUNDS = 15;
/** An operation's time is that of a script with this many more of it, less one without. */
const REPEATS = 10;
const SIX = [0, 1, 2, 3, 4, 5];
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

/**
 * An opaque background, or an ellipse with a soft shadow over about a fifth of the frame.
 * @param {number} index
 */
function shape(index) {
  const context = frame();
  context.fillStyle = context.createLinearGradient(0, 0, WIDTH, HEIGHT);
  context.fillStyle.addColorStop(0, `hsl(${50 * index} 75% 30%)`);
  context.fillStyle.addColorStop(1, `hsl(${50 * index} 75% 70%)`);
  Object.assign(context, { shadowBlur: 40, shadowColor: 'black' });
  if (index === 0) context.rect(0, 0, WIDTH, HEIGHT);
  else context.ellipse(320 * index, HEIGHT / 2, 300, 440, 0, 0, 2 * Math.PI);
  context.fill();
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
  const canvases = [...SIX.map(noise), ...SIX.map(shape)];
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

  /**
   * @param {number[]} indexes
   * @param {string} line
   */
  function timeOperation([lower, upper], line) {
    // Both bitmaps have pixels of their own after this, so what follows copies nothing.
    const start = fetchLayer(lower) + BLEND + fetchLayer(upper) + RECOLOR + BLEND;
    const extra =
      time(() => runScript(start + line.repeat(REPEATS))) - time(() => runScript(start));
    const draws = line === BLEND ? REPEATS : 2;
    return [
      extra / REPEATS,
      time(() => draw(Array(draws).fill(upper), () => line === RECOLOR)) / draws,
    ];
  }

  /** @param {number[]} indexes */
  function timePicture(indexes) {
    const script = indexes.map(
      (layer, position) => fetchLayer(layer) + (position === 1 ? RECOLOR : '') + BLEND,
    );
    const ours = time(() => {
      const { pixels } = runScript(script.join(''));
      context.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), WIDTH), 0, 0);
      draw([], () => false);
    });
    const canvas = time(() => {
      context.clearRect(0, 0, WIDTH, HEIGHT);
      draw(indexes, (position) => position === 1);
    });
    return [ours, canvas];
  }

  const [from, to] = [1, 2].map((value) => new Uint8Array(4 * WIDTH * HEIGHT).fill(value));
  const copy = () => [time(() => Array.from({ length: REPEATS }, () => to.set(from))) / REPEATS];
  /** @type {Record<string, () => number[]>} */
  const tasks = { copy };
  for (const [name, indexes] of Object.entries({
    shapes: SIX.map((index) => 6 + index),
    noise: SIX,
  })) {
    tasks[`${name}: blend`] = () => timeOperation(indexes, BLEND);
    tasks[`${name}: recolour`] = () => timeOperation(indexes, RECOLOR);
    tasks[`${name}: six layers`] = () => timePicture(indexes);
  }
  // The tasks take turns, so that whatever else the machine is doing weighs on all alike.
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(tasks).map((task) => task()));
  const medians = rounds[0].map((sides, task) =>
    sides.map((_, side) => median(rounds.map((round) => round[task][side]))),
  );
  return Object.fromEntries(Object.keys(tasks).map((name, task) => [name, medians[task]]));
}

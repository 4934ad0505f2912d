// Times a picture of six layers until it is on a canvas, beside Canvas 2D drawing the same scene.
// There are two sets of layers: shapes, like a real picture's, and noise, where nothing can be
// skipped. The second layer takes the colour.

import { engine } from '../api/engine.js';
import { ImageView } from '../www/player/windows/graphics/image.js';
import { median } from './median.js';

/** @typedef {{ first(): number, drag(hue: number): void, flip(layer: number, isOn: boolean): void }} Scene */

const [WIDTH, HEIGHT] = [1920, 1080];
const ROUNDS = 15;
const DRAGS = 8;
const SIX = [0, 1, 2, 3, 4, 5];

function frame() {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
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

/** Reading a pixel back makes a canvas do what it has queued. @param {HTMLCanvasElement | null} canvas */
const finish = (canvas) => canvas?.getContext('2d')?.getImageData(0, 0, 1, 1);

/**
 * Draws the scene as the element does, but without its pauses between slices.
 * @param {HTMLCanvasElement[]} layers
 * @param {boolean} isTint
 * @returns {Promise<Scene>}
 */
async function ours(layers, isTint) {
  const { load } = await engine('picture');
  const paint = isTint
    ? { tint: 'paint' }
    : { recolor: 'paint', key: 'hsl(0 75% 50%)', tolerance: 180 };
  const descriptor = {
    version: 2,
    options: Object.fromEntries(SIX.map((it) => [it, true])),
    colors: { paint: '#1e66d0' },
    layers: SIX.map((it) => ({ image: `${it}.png`, when: `${it}`, ...(it === 1 && paint) })),
  };
  const files = [
    { name: 'scene.json', bytes: await new Blob([JSON.stringify(descriptor)]).arrayBuffer() },
  ];
  for (const [index, layer] of layers.entries())
    files.push({
      name: `${index}.png`,
      bytes: await (await fetch(layer.toDataURL())).arrayBuffer(),
    });
  const [game, view] = [load(files, {}, 'picture'), new ImageView()];
  /** @param {import('../api/index.js').Input} input */
  const draw = (input) => {
    game.input(input);
    if (game.step(Infinity).updates.at(-1)?.update.type !== 'image')
      throw new Error('There is no picture.');
    finish(view.element.querySelector('canvas'));
  };
  game.paintWith(view);
  draw({ type: 'color' });
  const text = game.info.script ?? '';
  return {
    first() {
      // After a picture of another size, the machine has nothing left but the decoded images.
      game.paintWith({ paint() {} });
      draw({ type: 'script', text: 'DEFINE_BITMAP dot 1 1\nRETURN_BITMAP dot' });
      game.paintWith(view);
      return time(() => draw({ type: 'script', text }));
    },
    drag: (hue) => draw({ type: 'color', id: 'paint', color: `hsl(${hue} 75% 47%)` }),
    flip: (layer, on) => draw({ type: 'status', id: `${layer}`, on }),
  };
}

/**
 * @param {HTMLCanvasElement[]} canvases
 * @param {boolean} isTint
 * @returns {Promise<Scene>}
 */
async function canvas2d(canvases, isTint) {
  const layers = await Promise.all(canvases.map((it) => createImageBitmap(it)));
  const [context, kept] = [frame(), frame()];
  /** @param {number} hue */
  const recolor = (hue) => {
    kept.reset();
    if (!isTint) kept.filter = `hue-rotate(${hue}deg)`;
    kept.drawImage(layers[1], 0, 0);
    if (!isTint) return;
    Object.assign(kept, {
      globalCompositeOperation: 'multiply',
      fillStyle: `hsl(${hue} 75% 47%)`,
    }).fillRect(0, 0, WIDTH, HEIGHT);
    Object.assign(kept, { globalCompositeOperation: 'destination-in' }).drawImage(layers[1], 0, 0);
  };
  /** @param {number} [hidden] */
  const draw = (hidden) => {
    context.clearRect(0, 0, WIDTH, HEIGHT);
    for (const it of SIX)
      if (it !== hidden) context.drawImage(it === 1 ? kept.canvas : layers[it], 0, 0);
    finish(context.canvas);
  };
  const drag = (/** @type {number} */ hue) => (recolor(hue), draw());
  return {
    first: () => time(() => drag(215)),
    drag,
    flip: (layer, isOn) => draw(isOn ? undefined : layer),
  };
}

/** @type {Record<string, (scene: Scene, round: number) => number>} */
const TASKS = {
  'first drawing': (scene) => scene.first(),
  'dragging a colour': (scene, round) =>
    time(() => Array.from({ length: DRAGS }, (_, at) => scene.drag(round * DRAGS + at))) / DRAGS,
  'a switch': (scene) =>
    time(() => SIX.forEach((it) => [false, true].forEach((isOn) => scene.flip(it, isOn)))) /
    (2 * SIX.length),
};

/** Gives for each task the median of our times, of Canvas 2D's, and of each round's ratio. */
export async function measure() {
  /** @type {Record<string, number[]>} */
  const figures = {};
  for (const isTint of [false, true]) {
    for (const [name, layers] of Object.entries({
      shapes: SIX.map(shape),
      noise: SIX.map(noise),
    })) {
      const scenes = [await ours(layers, isTint), await canvas2d(layers, isTint)];
      // The two scenes take turns, so that other load on the machine weighs on both alike.
      const rounds = Array.from({ length: ROUNDS }, (_, round) =>
        Object.values(TASKS).map((task) => scenes.map((it) => task(it, round))),
      );
      for (const [at, task] of Object.keys(TASKS).entries()) {
        const rows = rounds.map((round) => [...round[at], round[at][1] / round[at][0]]);
        figures[`${name}, ${isTint ? 'tinted' : 'recoloured'}: ${task}`] = [0, 1, 2].map((it) =>
          median(rows.map((row) => row[it])),
        );
      }
    }
  }
  const [context, pixels] = [frame(), new ImageData(WIDTH, HEIGHT)];
  crypto.getRandomValues(pixels.data.subarray(0, 65536));
  const put = () => time(() => (context.putImageData(pixels, 0, 0), finish(context.canvas)));
  return { figures, put: median(Array.from({ length: ROUNDS }, put)) };
}

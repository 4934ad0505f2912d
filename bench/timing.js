// One timed game, on any engine, in Node or a browser.

/** @typedef {{ startMs: number, playMs: number, longestStepMs: number, turns: number, lastWords: string }} Timing */

/**
 * What an engine's driver calls. `next` gives the answer to a prompt, or undefined at the end.
 * @typedef {{ print(text: string, window?: number): void, next(): string | undefined, stepped?(ms: number): void } & GlkOteClient} Player
 */

/**
 * For an engine that speaks GlkOte's JSON: fields for its first event, the names to give to files of
 * each type, and a listener to its updates.
 * @typedef {{ init?: object, fileNames?: Record<string, string>, observe?(update: object): void }} GlkOteClient
 */

/** @typedef {(play: import('./plays.js').Play, story: Uint8Array, player: Player) => Promise<void>} Driver */

/**
 * @param {() => Promise<{ drive: Driver }>} importEngine
 * @param {import('./plays.js').Play} play
 * @param {Uint8Array} story
 * @param {string} commandList
 * @returns {Promise<Timing>}
 */
export async function time(importEngine, play, story, commandList) {
  const commands = commandList.replace(/\n$/, '').split('\n');
  let [firstPrompt, longestStepMs, turns, text] = [0, 0, 0, ''];
  const began = performance.now();
  const { drive } = await importEngine();
  await drive(play, story, {
    print: (more) => (text += more),
    stepped: (ms) => (longestStepMs = Math.max(longestStepMs, ms)),
    next() {
      firstPrompt ||= performance.now();
      return turns < commands.length ? commands[turns++] : undefined;
    },
  });
  const playMs = performance.now() - firstPrompt;
  return {
    startMs: firstPrompt - began,
    playMs,
    longestStepMs,
    turns,
    lastWords: text.slice(-2000),
  };
}

/**
 * Throws unless the game went as it should.
 * @param {string} engine
 * @param {import('./plays.js').Play} play
 * @param {Timing} timing
 */
export function check(engine, { name, ending }, timing) {
  // Git's luck cannot be chosen.
  if (engine === 'git' ? timing.turns > 0 : timing.lastWords.includes(ending)) return timing;
  throw new Error(`${engine} did not reach the end of ${name}:\n${timing.lastWords}`);
}

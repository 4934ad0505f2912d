// Plays Glulx games on Triptych and on its two peers, by turns.

import { giveUp } from '../tools/commands.js';
import { medianOf } from './median.js';

/** @import { Play } from './plays.js' */
/** @import { Timing } from './timing.js' */

/**
 * Prints the tables.
 * @param {string} place
 * @param {Play[]} plays
 * @param {number} count The number of rounds.
 * @param {(engine: string, play: Play) => Timing | Promise<Timing>} replay
 */
export async function compare(place, plays, count, replay) {
  /** @type {Record<string, object>[]} */
  const [playing, starting] = [{}, {}];
  for (const play of plays) {
    /** @type {Record<string, Timing>[]} */
    const rounds = [];
    while (rounds.length < count) {
      const [ours, glulxe] = [await replay('triptych', play), await replay('glulxe', play)];
      if (glulxe.turns !== ours.turns)
        giveUp(`The engines played different turns of ${play.name}.`);
      rounds.push({ ours, glulxe, git: await replay('git', play) });
    }
    /** @param {(timing: Timing, ours: Timing) => number} ms */
    const row = (ms) => ({
      Triptych: medianOf(rounds, ({ ours }) => ms(ours, ours)),
      Glulxe: medianOf(rounds, ({ ours, glulxe }) => ms(glulxe, ours)),
      Git: medianOf(rounds, ({ ours, git }) => ms(git, ours)),
      'times the faster': medianOf(
        rounds,
        ({ ours, glulxe, git }) => Math.min(ms(glulxe, ours), ms(git, ours)) / ms(ours, ours),
      ),
    });
    playing[play.name] = {
      turns: rounds[0].ours.turns,
      // With its own luck, Git's game may end sooner.
      ...row((it, ours) => (it.playMs * ours.turns) / it.turns),
      'longest step': medianOf(rounds, ({ ours }) => ours.longestStepMs),
    };
    starting[play.name] = row((it) => it.startMs);
  }
  console.log(`\nPlaying Glulx in ${place}, in ms. Medians of ${count} rounds.`);
  console.table(playing);
  console.log('From import to the first prompt, in ms.');
  console.table(starting);
}

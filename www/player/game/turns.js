// Tells the features and the host page of each turn, of the end, and of a fault.

/** @import { Turn } from '../../../api/element.js' */

/**
 * @param {Pick<import('./opening.js').Opening, 'game' | 'bookmark'>} opening
 * @param {Pick<import('../features/context.js').BasicContext, 'on' | 'emit'>} context
 * @param {Pick<import('../frame.js').Frame, 'tell' | 'reportError'>} frame
 */
export function watchTurns({ game, bookmark }, { on, emit }, frame) {
  /** The moment that was last told of. */
  let told = '';
  /** The fault that the game has stopped on. @type {unknown} */
  let fault;
  on('fault', (error) => frame.reportError((fault = error)));
  on('jump', () => (fault = undefined));

  return {
    /** The game is between turns. @param {import('../../../pkg/triptych.js').State} state */
    arrive(state) {
      const current = game.current();
      if (!current || current.moment.id === told) return;
      told = current.moment.id;
      bookmark.put(game.key(), told);
      const turn = turnOf(current);
      emit('turn', turn);
      frame.tell('turn', turn);
      if (state.type === 'ended') frame.tell('end', turn);
    },

    /** Throws the fault, if the game has stopped on one. */
    current() {
      if (fault) throw fault;
      return turnOf(game.current());
    },
  };
}

/** @type {(current: import('../../../pkg/triptych.js').Current | null) => Turn} */
function turnOf(current) {
  const { label: command = '', place = '', moves = 0 } = current?.moment ?? {};
  return { command, reply: current?.reply ?? '', place, moves };
}

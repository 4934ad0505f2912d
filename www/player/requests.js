// Reads what a game is waiting for.

/** @import { Request, State } from '../../pkg/triptych.js' */

/** @param {State} state */
export const requestsOf = (state) => (state.type === 'waiting' ? state.requests : []);

/**
 * @template {Request['type']} Type
 * @param {State} state
 * @param {Type[]} types
 */
export const requestIn = (state, ...types) =>
  /** @type {Extract<Request, { type: Type }> | undefined} */ (
    requestsOf(state).find((request) => types.some((type) => type === request.type))
  );

/**
 * Whether the game will go on by itself. It is running, or waits for a file that it has named, which
 * the player reads or writes without asking.
 * @param {State} state
 */
export const isUnderWay = (state) =>
  state.type === 'busy' || Boolean(requestIn(state, 'save', 'restore')?.name);

/** Whether the game has ended or waits for a move, and not for a file. @param {State} state */
export const isBetweenTurns = (state) =>
  state.type !== 'busy' && !requestIn(state, 'save', 'restore');

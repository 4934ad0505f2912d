// What our own pages may reach inside their player.

/** @import { TriptychPlayer } from '../player/element.js' */

export const player =
  /** @type {import('../../api/element.js').TriptychPlayer & TriptychPlayer} */ (
    document.querySelector('triptych-player')
  );

/** A browser that is too old has none, and its player says so. @type {ReturnType<typeof import('../player/internals.js').internalsOf>} */
export const internals = Reflect.get(player, Symbol.for('triptych.internals'));

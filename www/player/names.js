export const TAG = 'triptych-player';

/** The element's static method that takes the player's code. It is gone once it has been called. */
export const SUPPLY = Symbol.for('triptych.supply');

// What the build turns these imports into.

declare module '*.css' {
  const text: string;
  export default text;
}

/** A folder, as a zip. */
declare module 'zip:*' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '*.adv' {
  const text: string;
  export default text;
}

declare module '*.z5' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** What the build gives each part of the player. */
declare const triptychParts: import('./player/loader.js').Parts;

/** What the build gives `start.js`. */
declare const triptychIndex: import('./player/loader.js').Parts['index'];
declare const triptychHeld: Record<string, import('./player/loader.js').Part>;
declare const triptychStart: Function;

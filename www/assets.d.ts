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

/** A file, as xz in base64. */
declare module 'xz:*' {
  const base64: string;
  export default base64;
}

declare module '*.adv' {
  const text: string;
  export default text;
}

declare module '*.z5' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The function that the build wraps dist/triptych.js in. */
declare function triptychScript(): void;

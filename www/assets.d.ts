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

/** A script that the build has made. */
declare module 'text-of:*' {
  const text: string;
  export default text;
}

/** What the build tells the script that starts a player or a page. */
declare module 'built:parts' {
  const parts: import('./player/loader.js').Parts;
  export default parts;
}

/** What the build tells the service worker. */
declare module 'built:offline' {
  const offline: { release: string; always: string[]; ifWanted: Record<string, string[]> };
  export default offline;
}

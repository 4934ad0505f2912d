// The browsers that the page and the player are built for. `www/player/start.js` turns older ones away.

/** As Lightning CSS takes them. */
export const CSS_TARGETS = { safari: (16 << 16) | (4 << 8), firefox: 121 << 16, chrome: 111 << 16 };

/** Far older browsers must be able to read the scripts, if only to say that they will not do. */
export const SYNTAX = 'es2018';

// The browsers that the page and the player are built for. `www/player/start.js` turns older ones away.

/** The browsers' versions, in the form that Lightning CSS takes. */
export const CSS_TARGETS = { safari: (16 << 16) | (4 << 8), firefox: 121 << 16, chrome: 111 << 16 };

/** The same browsers, as targets for the syntax of the modules. */
export const SYNTAX = ['safari16.4', 'firefox121', 'chrome111'];

/** Far older browsers must be able to read the classic scripts, if only to say that they will not do. */
export const OLDEST_SYNTAX = 'es2018';

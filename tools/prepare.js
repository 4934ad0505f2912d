// npm runs this before it packs the package, and so when it installs it from a git address.

// It also does each time that `npx triptych-player` is run in the checkout, which is built by then.
if (process.env.npm_command !== 'exec') await import('./build.js');

export {};

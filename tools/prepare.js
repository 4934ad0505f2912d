// npm runs this before it packs the package, and so when it installs it from a git address.

// npm also runs this for each `npx triptych-player` in the checkout, which is built by then.
if (process.env.npm_command !== 'exec') await import('./build.js');

export {};

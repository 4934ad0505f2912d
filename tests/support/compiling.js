// A page with a strict policy, on which a story is compiled.

import { readFileSync } from 'node:fs';
import { fixture } from './files.js';

/** The first two replies. The numbers are OEIS A000720's. */
export const PRIMES = ['9592 primes below 100000.', '17984 primes below 200000.'];

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
/** Counts the modules that are made and those that run. After `?refuse`, it refuses them all. */
const WATCH = `window.modules = { asked: 0, run: 0 };
  const counting = (name, count) => WebAssembly[name] = new Proxy(WebAssembly[name], {
    construct: (real, [first, imports]) => (count(imports), new real(first, imports)) });
  counting('Module', () => { if (modules.asked++, location.search) throw new RangeError('Too large.'); });
  counting('Instance', (imports) => { if (imports.env) modules.run++; });`;

/** Puts it at /primes.html. */
export function servePrimes(site) {
  site.set('/primes.ulx', readFileSync(fixture('primes/story.ulx'))).set('/watch.js', WATCH);
  site.set(
    '/primes.html',
    `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <script src="watch.js"></script><script src="loader.js" data-story="primes.ulx"></script>`,
  );
}

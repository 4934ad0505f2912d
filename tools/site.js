// A server on this machine, for the browser tests and the benchmark.

import { once } from 'node:events';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { root } from './commands.js';

/** @type {Record<string, string | undefined>} */
export const MEDIA = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.webp': 'image/webp',
  '.wasm': 'application/wasm',
};

/**
 * A folder's files, by their paths on a site.
 * @param {string} folder
 * @returns {Map<string, string | Uint8Array>}
 */
export function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return new Map(
    files.map((name) => [`/${name.replaceAll('\\', '/')}`, readFileSync(join(folder, name))]),
  );
}

/** Serves dist/, and whatever else is put in `site` under its path, on a port of its own. */
export async function serveSite() {
  const site = filesIn(join(root, 'dist'));
  const server = createServer((request, response) => {
    const path = decodeURI(request.url?.split('?')[0] ?? '').replace(/\/$/, '/index.html');
    const media = MEDIA[extname(path)];
    response.writeHead(site.has(path) ? 200 : 404, media ? { 'content-type': media } : {});
    response.end(site.get(path));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { site, server, origin: `http://127.0.0.1:${port}` };
}

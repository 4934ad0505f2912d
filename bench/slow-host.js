// A static host behind a slow line. The browser's own throttling would leave out a service worker.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { MEDIA } from '../tools/site.js';

const LATENCY_MS = 60;
/** 9 Mbit/s. */
const BYTES_PER_MS = 1125;
/** Responses take turns on the line, with this many bytes each. */
const SHARE = 4096;

/**
 * Gzips every file, and lets it be cached for ten minutes, as GitHub Pages does. `sent` has the
 * bytes of each response, and when it was asked for.
 * @param {Map<string, string | Uint8Array>} site By their paths.
 */
export async function serveSlowly(site) {
  const bodies = new Map([...site].map(([path, it]) => [path, gzipSync(it)]));
  /** @type {{ path: string, bytes: number, at: number }[]} */
  const sent = [];
  let [freeAt, underWay] = [0, 0];

  const server = createServer(async (request, response) => {
    const path = decodeURI(request.url?.split('?')[0] ?? '');
    const file = bodies.get(path);
    if (!file) return void response.writeHead(404, { 'cache-control': 'max-age=600' }).end();
    const etag = `"${createHash('sha1').update(file).digest('hex')}"`;
    const body = request.headers['if-none-match'] === etag ? Buffer.of() : file;
    sent.push({ path, bytes: body.length, at: Date.now() });
    underWay++;
    await pause(LATENCY_MS);
    response.writeHead(body === file ? 200 : 304, {
      etag,
      'cache-control': 'max-age=600',
      'content-encoding': 'gzip',
      'content-length': file.length,
      'content-type': MEDIA[extname(path)] ?? 'application/octet-stream',
    });
    for (let at = 0; at < body.length; at += SHARE) {
      const share = body.subarray(at, at + SHARE);
      // A timer is often a little late, which must not slow the line.
      freeAt = Math.max(freeAt, performance.now() - 2) + share.length / BYTES_PER_MS;
      await pause(freeAt - performance.now());
      response.write(share);
    }
    response.end();
    underWay--;
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const isQuiet = () => underWay === 0 && Date.now() - (sent.at(-1)?.at ?? 0) > 1000;
  return {
    sent,
    origin: `http://127.0.0.1:${port}`,
    close: () => server.close(),
    /** Waits until a page has fetched all that it wants in the background. */
    async quiet() {
      do await pause(250);
      while (!isQuiet());
    },
  };
}

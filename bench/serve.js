import { once } from 'node:events';
import { createServer } from 'node:http';

/** @typedef {Record<string, [type: string, body: string | Buffer]>} Site */

/**
 * Serves what `site` holds at the time of each request, on a port of its own.
 * @param {Site} site
 */
export async function serve(site) {
  const server = createServer((request, response) => {
    const [type, body] = site[request.url?.split('?')[0] ?? ''] ?? ['text/plain', ''];
    response.setHeader('content-type', type).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { server, origin: `http://127.0.0.1:${port}` };
}

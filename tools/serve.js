// Serves dist/ on this machine only: at $PORT, or else the first free port from 8000.

import { context } from 'esbuild';
import { announce, root } from './commands.js';

const server = await context({ absWorkingDir: root });
const { port } = await server.serve({
  servedir: 'dist',
  host: '127.0.0.1',
  port: Number(process.env.PORT) || undefined,
});
announce(`Triptych is at http://localhost:${port}/ (Ctrl+C stops it)`);

import { compare } from './glulx-peers.js';
import { alabaster, vampire, zork } from './glulx-plays.js';
import { BROWSERS, replayIn } from './in-browser.js';

for (const name of BROWSERS)
  await compare(name, [alabaster, zork, vampire], 3, (engine, play) =>
    replayIn(name, engine, play),
  );

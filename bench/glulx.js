import { compare } from './glulx-peers.js';
import { glulxPlays } from './glulx-plays.js';
import { replay } from './in-node.js';

await compare('Node', glulxPlays, 3, replay);

// `npm run tool -- COMMAND` runs a command with the project's Rust toolchain on its PATH.

import { giveUp, run } from './commands.js';
import { useToolchain } from './toolchain.js';

const [program, ...args] = process.argv.slice(2);
if (!program) giveUp('Usage: npm run tool -- COMMAND [ARGUMENT]...');
useToolchain();
run(program, ...args);

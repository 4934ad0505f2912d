// `npm run fuzz -- [TARGET]... [--minutes N]` runs libFuzzer on each target of fuzz/, or on those
// named. What it finds is written to fuzz/artifacts/.

import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { announce, root, run } from './commands.js';
import { useCargoFuzz, useToolchain } from './toolchain.js';

const { values, positionals } = parseArgs({
  options: { minutes: { type: 'string', default: '10' } },
  allowPositionals: true,
});
const all =
  readFileSync(join(root, 'fuzz/src/lib.rs'), 'utf8').match(/(?<=Target \{\s+name: ")\w+/g) ?? [];

useToolchain();
useCargoFuzz();
// The release profile is for size, and its LTO does not link with the instrumentation.
Object.assign(process.env, {
  CARGO_PROFILE_RELEASE_LTO: 'false',
  CARGO_PROFILE_RELEASE_OPT_LEVEL: '2',
});
for (const target of positionals.length > 0 ? positionals : all) {
  announce(`Fuzzing ${target}`);
  const corpus = join(root, 'fuzz/corpus', target);
  mkdirSync(corpus, { recursive: true });
  Object.assign(process.env, { TARGET: target, CORPUS: corpus });
  run(
    'cargo',
    ...['fuzz', 'run', 'target', corpus, '--features=libfuzzer-sys'],
    // The crate has no `unsafe` for a sanitizer to check, and without one stable Rust will do.
    ...['--sanitizer=none', '--debug-assertions', '--'],
    `-max_total_time=${60 * Number(values.minutes)}`,
    `-artifact_prefix=${join(root, 'fuzz/artifacts/target', target)}-`,
    ...['-timeout=20', '-rss_limit_mb=2048', '-print_final_stats=1'],
  );
}

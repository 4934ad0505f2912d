import { announce, run } from './commands.js';
import { useToolchain } from './toolchain.js';

useToolchain();
announce('rustfmt');
run('cargo', 'fmt', '--all', '--check');
announce('clippy');
for (const scope of [
  ['--workspace', '--all-features'],
  ['--package=triptych', '--target=wasm32-unknown-unknown', '--all-features'],
  // The story module is the only build with no version 6.
  ['--package=triptych-story-module', '--target=wasm32-unknown-unknown'],
]) {
  run('cargo', 'clippy', '--locked', '--all-targets', ...scope, '--', '--deny', 'warnings');
}
announce('Prettier');
run('npx', 'prettier', '--check', '.');
announce('ESLint');
run('npx', 'eslint', '--max-warnings', '0');
announce('tsc');
run('npx', 'tsc');

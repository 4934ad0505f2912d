// `pack`: writes a compiled adventure to a folder.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * @param {ReturnType<typeof import('../pkg/triptych.js').pack>} packed
 * @param {string} folder
 */
export function writeAdventure({ files, warnings }, folder) {
  mkdirSync(folder, { recursive: true });
  const present = readdirSync(folder);
  /** @param {string} name */
  const pathOf = (name) => join(folder, present.find((it) => it.toUpperCase() === name) ?? name);
  for (const { name, bytes } of files) {
    // Ours is always the same, so any other belongs to a game that cannot be made again.
    const isGuard = name === 'INIT.DAT' && present.some((it) => it.toUpperCase() === name);
    if (isGuard && !readFileSync(pathOf(name)).equals(bytes)) {
      throw new Error(
        `“${folder}” holds an adventure that pack did not write. Choose another folder.`,
      );
    }
  }
  for (const { name, bytes } of files) writeFileSync(pathOf(name), bytes);
  for (const warning of warnings) if (warning.type === 'warning') console.error(warning.message);
}

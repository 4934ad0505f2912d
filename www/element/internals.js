// What the player does only on Triptych's own pages. No embed fetches these parts.

/** @param {import('./current-game.js').CurrentGame} current */
export function internalsOf(current) {
  const { notice } = current.frame;
  return {
    current,
    notice,
    library: () => notice.fetchPart(() => import('../features/library/library.js')),
    edit: async () =>
      (await notice.fetchPart(() => import('../features/editor/editor.js'))).openEditor(current),
  };
}

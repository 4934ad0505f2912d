// What the player does only on Triptych's own pages. No embed fetches these parts.

/** @param {import('./current-game.js').CurrentGame} current */
export function internalsOf(current) {
  const { notice } = current.frame;
  return {
    current,
    notice,
    library: () => notice.fetchPart(() => import('../library/library.js')),
    edit: async () =>
      (await notice.fetchPart(() => import('../editor/editor.js'))).openEditor(current),
  };
}

// The reader's notes and named saves, each in a pane beside the story.

import { words } from '../../../i18n/index.js';

/** @type {import('../context.js').Feature} */
export function addPapers(context) {
  const { info, autosave, menu, fetchPart } = context;
  if (!autosave.isWanted) return;
  for (const paper of /** @type {const} */ (['notes', 'saves'])) {
    const action = async () => {
      const { showPaper, PAPERS } = await fetchPart(() => import('./pane.js'));
      await showPaper(context, words[paper], (signal) => PAPERS[paper](context, signal));
    };
    if (paper === 'notes' || info.kind === 'story')
      menu.push({
        group: 'papers',
        label: words[paper],
        control: paper === 'notes' ? paper : 'history',
        action,
      });
  }
}

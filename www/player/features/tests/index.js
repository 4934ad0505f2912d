// Replays testers' files and the author's own earlier play on this build, when the author asks, and
// when the build has just arrived.

import { words } from '../../../i18n/index.js';

/** @type {import('../context.js').Feature} */
export function addTests(context) {
  const { autosave, menu, on, offers, fetchPart } = context;
  /** @type {Promise<import('./pane.js').TestsPane> | undefined} */
  let fetched;
  const pane = () =>
    (fetched ??= fetchPart(() => import('./pane.js')).then((it) => new it.TestsPane(context)));
  const action = async () => (await pane()).open();
  menu.push({ group: 'authoring', label: words.tests, control: 'inspector', action });

  on('cases', (files) => offers('inspector') && Boolean(pane().then((it) => it.add(files))));
  // A reader whose game has been corrected downloads none of this.
  on('carry', async (earlier) => {
    if (earlier.wasInPlay || offers('inspector')) (await pane()).compare(earlier);
  });
  on('start', async ({ isNew, succeeds }) => {
    // If this read fails, the pane says so when it is opened.
    const hasCases = () => autosave.work.has('case').catch(() => false);
    if (fetched || !offers('inspector')) return;
    // A build that the author goes back to has had no moves carried to it.
    if ((succeeds && !isNew) || (isNew && (await hasCases()))) (await pane()).compare();
  });
}

// Replays testers' files and the author's own earlier play on this build, when the author asks, and
// when the build is new.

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
  on('start', async ({ isNew }) => {
    // If this read fails, the pane says so when it is opened.
    const hasCases = () => autosave.work.has('case').catch(() => false);
    if (isNew && !fetched && offers('inspector') && (await hasCases())) (await pane()).compare();
  });
}

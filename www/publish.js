// Downloads the game that is in the player as a page of its own.

import { publishedPage } from '../api/publish.js';
import { base64Of } from './base64.js';
import { fill, namesOf, words } from './i18n/index.js';
import { download } from './ui/dom.js';

/** @param {Pick<import('./player/game/launcher.js').Launcher, 'story' | 'picture' | 'source' | 'frame' | 'pictureSettings'>} launcher */
export async function publish({ story, picture, source, frame, pictureSettings }) {
  const { notice, player } = frame;
  const info = (story ?? picture)?.info;
  if (!info || !source) return;
  const { script } = await notice.fetchPart(() => import('./published.js'));
  const files = await Promise.all(
    source.files.map(async ({ name, bytes }) => ({ name, base64: await base64Of(bytes) })),
  );
  const title = info.title || words.untitled;
  const { statuses, color, colors } = pictureSettings;
  const sheets = player.getAttribute('stylesheet')?.split(' ') ?? [];
  const styles = await Promise.all(sheets.map(async (it) => (await fetch(it)).text()));
  const settings = { statuses, color, colors };
  download(`${title}.html`, publishedPage(script, { ...info, title }, files, { settings, styles }));
  notice.show(fill(words.published, { names: namesOf(files) }));
}

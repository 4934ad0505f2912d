// All that the reader has played, as a text to send to the author.

import { fill, language } from '../../../i18n/language.js';
import { words } from '../../../i18n/testing.js';
import { readRemarks } from '../../../store/remarks.js';

/** @param {Pick<import('../context.js').Context, 'game' | 'info' | 'autosave'>} context */
export async function playedText({ game, info, autosave }) {
  // The text is also the way out when reads fail, so it then says what it lacks.
  const remarks = await readRemarks(autosave).catch(() => undefined);
  await autosave.readIndex().catch(() => {});
  /** @type {import('../../../../pkg/triptych.js').Wording} */
  const wording = words.marks;
  const [given, marks] = [remarks?.map((it) => it[0]) ?? [], wording].map((it) =>
    JSON.stringify(it),
  );
  const played = await autosave.withBlocks(() => game.played(given, marks));
  const { text, first, last, duration } = played;
  const dates = new Intl.DateTimeFormat(language, { dateStyle: 'long', timeStyle: 'short' });
  const minutes = Math.ceil(duration / 60_000);
  const heading = [
    info.title,
    played.serial && fill(words.release, { ...played }),
    fill(words.playedAt, { dates: dates.formatRange(first, last), minutes }),
    !remarks && words.remarksUnread,
  ];
  return [...heading.filter(Boolean), text].join('\n');
}

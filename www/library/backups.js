// Backing up and restoring, as the reader sees them.

import { fill } from '../i18n/language.js';
import { words } from '../i18n/library.js';
import { write } from '../store/queue.js';
import { StoredRecord, askToPersist, readRecord } from '../store/records.js';
import { download } from '../ui/dom.js';
import { worksIn } from './backup-reader.js';
import { makeBackup } from './backup.js';
import { Report } from './report.js';
import { restoreWork } from './restore.js';

const LAST_BACKUP = { kind: 'backup', owner: '', name: '' };

/** @param {string} [release] A release of the one game to back up. Without it, the whole library. */
export async function backUp(release) {
  const report = new Report(words.backingUp);
  let made;
  try {
    made = await makeBackup(release, report);
  } catch {
    return report.finish(report.signal.aborted ? words.stopped : words.notBackedUp);
  }
  // Swedish dates are as ISO 8601's.
  const date = new Date().toLocaleDateString('sv');
  const name = `${(release && made.folders[0]) || 'Triptych library'} ${date}.zip`;
  const files = [new File([made.zip], name, made.zip)];
  const damaged = made.damaged.map((path) => fill(words.damagedHere, { path }));
  const save = () => download(name, made.zip);
  if (release && navigator.canShare?.({ files })) {
    // Some browsers say that they share a zip, and then refuse.
    const share = () =>
      navigator.share({ files }).catch((error) => error.name === 'AbortError' || save());
    report.finish(words.gameBackedUp, damaged);
    return report.offer([
      { label: words.share, action: share },
      { label: words.download, action: save },
    ]);
  }
  save();
  report.finish(release ? words.gameBackedUp : words.backedUp, damaged);
  if (release) return;
  const last = await readRecord(LAST_BACKUP).catch(() => new StoredRecord(LAST_BACKUP));
  await write('backup', await last.change({}));
}

/**
 * @param {import('./zip.js').Entry[]} entries
 * @param {() => void} [onDone] Called when the reader has seen the report.
 */
export async function restoreWithReport(entries, onDone) {
  const report = new Report(words.restoring, onDone);
  const backup = await worksIn(entries).catch(() => undefined);
  if (!backup) return report.finish(words.badBackup);
  const { works, strays } = backup;
  askToPersist();
  const [came, passed] = /** @type {string[][]} */ ([[], []]);
  let isDamaged = false;
  for (const [index, { title, read }] of works.entries()) {
    if (report.signal.aborted) {
      passed.push(fill(words.notReached, { title }));
      continue;
    }
    report.progress(index / works.length, title);
    const contents = await read().catch(() => undefined);
    const damaged = contents?.damaged.map((it) => `${title}/${it}`) ?? [title];
    passed.push(...damaged.map((path) => fill(words.damagedThere, { path })));
    isDamaged ||= damaged.length > 0;
    try {
      if (contents) came.push(...(await restoreWork(contents)));
    } catch (error) {
      const sentence = error instanceof DOMException ? words.noRoomFor : words.damagedThere;
      passed.push(fill(sentence, { title: contents?.title ?? title, path: title }));
    }
  }
  passed.push(...strays.map((path) => fill(words.notInBackup, { path })));
  const counts = Object.entries(words.came).flatMap(([kinds, sentence]) => {
    const { length: count } = came.filter((it) => kinds.split(' ').includes(it));
    return count > 0 ? fill(sentence, { count }) : [];
  });
  const nothing = passed.length > 0 ? words.nothingCame : words.nothingNew;
  const lines = [...(isDamaged ? [words.damaged] : []), counts.join('\n') || nothing];
  report.finish(lines.join('\n'), passed);
}

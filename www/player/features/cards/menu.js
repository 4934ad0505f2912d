// What a reader seldom wants.

import { words } from '../../../i18n/index.js';
import { documentNames } from '../../../store/documents.js';
import { button } from '../../../ui/dom.js';

/**
 * @param {import('../../game/story.js').Play} play
 * @param {() => void} close
 */
export async function menuFor({ frame, current, controls, aids, autosave, info, game }, close) {
  const [isKept, hasHistory] = [
    autosave.isWanted && frame.offers('history'),
    frame.offers('history'),
  ];
  const count = frame.isPage ? (await documentNames(game.key())).length : 0;
  /** @type {[label: string, isOffered: boolean, action: () => unknown][]} */
  const items = [
    [words.notes, isKept, () => aids.showPaper('notes')],
    [
      count ? `${words.documents} (${count})` : words.documents,
      frame.isPage,
      () => aids.showPaper('documents'),
    ],
    [words.saves, isKept && info.kind === 'story', () => aids.showPaper('saves')],
    [words.link, hasHistory, () => controls.copyLink()],
    [words.export, hasHistory, () => controls.export()],
    [words.publish, frame.isPage, () => current.publish()],
    [words.inspector.open, frame.offers('inspector'), () => current.inspect()],
    [words.startOver, frame.offers('restart'), () => controls.startOver()],
  ];
  return items
    .filter((it) => it[1])
    .map(([label, , action]) => button(label, () => (close(), action())));
}

// A typed remark: it is shown, kept, and added to any transcript. The story is given nothing.

import { words } from '../../../i18n/index.js';
import { addRemark } from '../../../store/remarks.js';

/** @type {import('../context.js').Feature} */
export function addRemarks(context) {
  const { game, screen, notice, on, emit } = context;
  let isFirst = true;
  on('remark', (text) => {
    const moment = game.current()?.moment;
    if (moment) addRemark(context, moment, text);
    for (const update of game.logRemark(text)) emit('update', update);
    screen.startReply();
    screen.text?.pages.addRemark(text);
    notice.tell({ text: words.remarkKept }, isFirst && { text: words.remarkHint });
    isFirst = false;
  });
}

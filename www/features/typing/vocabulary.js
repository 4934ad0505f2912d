// The words that can be suggested: those that the story has shown and that its dictionary has.
// So they are in its language, and give nothing away.

const WORD = /[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu;
/** Characters of text to look back through. */
const REMEMBERED = 40_000;
const MOST = 16;
/** Dictionaries have these, but no one wants them as the thing to examine. */
const FILLERS = new Set(
  `the and you your are was his her its him she they them this that these those there here but not
  for from into onto out off over under which what who some any one can has have more than then very
  les des une aux vous votre vos ton tes son ses est sont pas par pour qui que ici elle cette ces
  это как что или его она они вас для под над при тут здесь`.split(/\s+/),
);

export class Vocabulary {
  /** All that has been shown, the last reply, and the player's commands. */
  #texts = { all: '', reply: '', typed: '' };
  /** Likeliest first. It is worked out only once the player types. @type {string[] | undefined} */
  #shown;
  /** Each word as the story spells it, or '' if it has none such. @type {Map<string, string>} */
  #spellings = new Map();
  #story;
  #own;

  /**
   * @param {{ knows(word: string): boolean }} story
   * @param {string[]} own Commands that it knows, which need not have been shown.
   */
  constructor(story, own) {
    this.#story = story;
    this.#own = own;
  }

  /** For another moment of the game. */
  reset() {
    this.#texts = { all: '', reply: '', typed: '' };
    this.#shown = undefined;
    this.#spellings.clear();
  }

  /** @param {import('../../../api/index.js').Run[]} runs */
  read(runs) {
    const texts = this.#texts;
    for (const { text, style } of runs) {
      texts.all = lately(texts.all + text);
      if (style?.input) texts.typed = lately(`${texts.typed}\n${text}`);
      texts.reply = style?.input ? '' : lately(texts.reply + text);
    }
    this.#shown = undefined;
  }

  /**
   * @param {string} start What has been typed of the word, which may be nothing.
   * @param {boolean} isFirst It starts the command, so it is likely a verb.
   */
  complete(start, isFirst) {
    const { all, reply, typed: commands } = this.#texts;
    // What the player has named before is often what they carry.
    this.#shown ??= [...new Set([reply, commands, all].flatMap(newestFirst))];
    const things = this.#shown.filter((word) => word.length > 2 && !FILLERS.has(word));
    const [own, typed] = [this.#own, plain(start.toLowerCase())];
    const pool = !start
      ? things.filter((word) => !own.includes(word))
      : isFirst
        ? [...own, ...things]
        : [...things, ...own];
    const found = new Set();
    for (const word of pool) {
      const spelling = plain(word).startsWith(typed) && this.spell(word);
      if (spelling && found.add(spelling).size === MOST) break;
    }
    return /** @type {string[]} */ ([...found]);
  }

  /** The last two lines of the last reply, without a bare prompt. */
  get lastWords() {
    const lines = this.#texts.reply.slice(-400).split('\n');
    return lines
      .filter((line) => /\p{L}/u.test(line))
      .slice(-2)
      .join('\n');
  }

  /**
   * Those that the story has just offered in capitals, or else yes and no if it has just asked.
   * @param {string[]} yesAndNo
   */
  answers(yesAndNo) {
    const { lastWords } = this;
    const capitals = lastWords.match(/(?<!\p{L})\p{Lu}{3,}(?!\p{L})/gu) ?? [];
    const offered = capitals.map((word) => this.spell(word.toLowerCase())).filter(Boolean);
    if (offered.length > 1 && lastWords.includes(',')) return offered;
    return /\?[^.!\n]*$/.test(lastWords) ? yesAndNo : [];
  }

  /**
   * French stories often keep their words without accents.
   * @param {string} word
   */
  spell(word) {
    const spelling =
      this.#spellings.get(word) ?? [word, plain(word)].find((it) => this.#story.knows(it)) ?? '';
    this.#spellings.set(word, spelling);
    return spelling;
  }
}

/** @param {string} text */
function lately(text) {
  return text.length > 2 * REMEMBERED ? text.slice(-REMEMBERED) : text;
}

/** @param {string} text */
function newestFirst(text) {
  return text.toLowerCase().split('\n').reverse().join(' ').match(WORD) ?? [];
}

/** @param {string} word */
function plain(word) {
  return word
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+/gu, '')
    .normalize();
}

/**
 * The word that is drawn under the pointer, in lower case.
 * @param {MouseEvent} event
 */
export function wordAt({ target, clientX: x, clientY: y }) {
  const node = target instanceof HTMLSpanElement && target.firstChild;
  if (!(node instanceof Text)) return undefined;
  // Safari's own way to find the text at a point does not look inside a shadow root.
  const range = new Range();
  for (const { 0: word, index } of node.data.matchAll(WORD)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const holds = (/** @type {DOMRect} */ box) =>
      x >= box.left - 2 && x <= box.right + 2 && y >= box.top && y <= box.bottom;
    if ([...range.getClientRects()].some(holds)) return word.toLowerCase();
  }
}

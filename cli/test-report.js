// What `test` prints: the remarks, each change, and then a line for each case.

/** @import { CaseReport, Change, Piece, TestReport } from '../pkg/tester-exports.js' */

/** How many of the replies that are put down to chance are named. */
const CHANCE_SHOWN = 5;
/** As `git diff --word-diff` has them: what comes before and after some words, and their colour. */
const MARKS = { old: ['[-', '-]', 31], new: ['{+', '+}', 32] };

/**
 * @param {TestReport} report
 * @param {object} more
 * @param {boolean[]} more.passed For each case, once any blessing is counted.
 * @param {string[]} more.unread A sentence for each file that could not be opened.
 * @param {string[]} more.written The files of blessed replies.
 * @param {boolean} more.hasColour
 */
export function describe(report, { passed, unread, written, hasColour }) {
  const { cases, changes, changed, chance, remarks } = report;
  const where = (/** @type {{ case: number, line?: number | null }} */ it) =>
    plain(cases[it.case].name + (it.line ? `:${it.line}` : ''));
  /** @param {Change} change */
  const heading = ({ commands, number, place, count, ...at }) => {
    const others = count > 1 ? `, and ${counted(count - 1, 'other move')} alike` : '';
    return `${where(at)}: ${turn(number, commands.at(-1) ?? '', place)}${others}`;
  };
  /** @param {Pick<Change, 'pieces'>} change */
  const reply = ({ pieces }) =>
    marked(pieces, hasColour)
      .split(/\s*\n\s*/)
      .filter(Boolean)
      .map((it) => `| ${it}`);
  /** @param {Change} change */
  const body = ({ commands, pieces, failed, stop }) => [
    ...(commands.length > 1 ? [`After: ${plain(commands.slice(0, -1).join('; '))}`] : []),
    ...failed.map(([line, check]) => `The check on line ${line} fails: ${plain(check)}`),
    ...(stop ? [stop.type === 'fault' ? plain(stop.message) : UNFIT] : []),
    ...reply({ pieces }),
  ];
  const byChance = cases.reduce((sum, it) => sum + it.chance, 0);
  const failures = unread.length + passed.filter((it) => !it).length;
  const sections = [
    remarks.map(
      ({ text, label, count, place, ...at }) =>
        `Remark ${where(at)}: ${turn(count, label, place)}\n  * ${plain(text)}`,
    ),
    ...changes.map((it) => [`Changed ${heading(it)}`, ...body(it).map((line) => `  ${line}`)]),
    changed > changes.length
      ? [`${counted(changed - changes.length, 'more change')} not listed.`]
      : [],
    [
      ...chance
        .slice(0, CHANCE_SHOWN)
        .flatMap((it) => [`Chance ${heading(it)}`, ...reply(it).map((line) => `  ${line}`)]),
      ...(byChance
        ? [`Replies that differ from seed to seed, and fail nothing: ${byChance}.`]
        : []),
    ],
    [
      ...cases.map(
        (it, at) => `${passed[at] ? 'ok    ' : 'FAILED'} ${plain(it.error ?? totals(it))}`,
      ),
      ...unread.map((it) => `FAILED ${it}`),
      ...written.map((it) => `Blessed replies are in ${it}`),
    ],
    [
      `${counted(changed, 'change')}. ${failures} of ${counted(cases.length + unread.length, 'case')} failed.`,
    ],
  ];
  return sections
    .filter((it) => it.length > 0)
    .map((it) => it.join('\n'))
    .join('\n\n');
}

const UNFIT = 'The game does not take this move, so those after it have not been played.';

/** @type {(number: number, label: string, place: string) => string} */
const turn = (number, label, place) =>
  plain(`${number || label ? `move ${number}, > ${label}` : 'opening'}${place && ` (${place})`}`);

/** @param {CaseReport} report */
function totals({ name, moves, compared, changed, chance, unplayed }) {
  const facts = [
    counted(moves, 'move'),
    compared === 0 && 'no blessed replies to compare',
    changed > 0 && `${changed} changed`,
    chance > 0 && `${chance} by chance`,
    unplayed > 0 && `${unplayed} not reached`,
  ];
  return `${name}: ${facts.filter(Boolean).join(', ')}`;
}

/** @type {(pieces: Piece[], hasColour: boolean) => string} */
const marked = (pieces, hasColour) =>
  pieces
    .map(({ side, text: raw }, at) => {
      const text = plain(raw, '\n');
      if (side === 'both') return text;
      const [[open, close, colour], words] = [MARKS[side], text.trimEnd()];
      const shown = `${open}${words}${close}`;
      const space = pieces[at + 1]?.side === 'new' ? '' : text.slice(words.length);
      // The last word that both have may have no space after it.
      const gap = pieces[at - 1]?.side === 'both' && /\S$/.test(pieces[at - 1].text) ? ' ' : '';
      return gap + (hasColour ? `\x1b[${colour}m${shown}\x1b[0m` : shown) + space;
    })
    .join('');

/** A tester's text must not command the terminal. @type {(text: string, kept?: string) => string} */
const plain = (text, kept) => text.replace(/\p{Cc}/gu, (it) => (it === kept ? it : ' '));

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

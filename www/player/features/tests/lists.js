// The items of the tests' three lists: changes, remarks and files.

import { fill, words } from '../../../i18n/index.js';
import { words as testing } from '../../../i18n/testing.js';
import { button, element } from '../../../ui/dom.js';
import { headerOf, remarkItem } from '../history/remarks.js';

/** @import { CaseReport, Change, Piece, TestReport } from '../../../../pkg/tester-exports.js' */

/** @type {(report: TestReport, at: { case: number, line?: number | null }) => string} */
const sourceOf = ({ cases }, { case: at, line }) =>
  line ? fill(testing.atLine, { name: cases[at].name, line }) : cases[at].name;

/**
 * @param {TestReport} report
 * @param {Change} change
 * @param {(route: Uint8Array) => unknown} go
 */
export function changeItem(report, change, go) {
  const { commands, number, place, pieces, failed, stop, count, route } = change;
  const turn = { label: commands.at(-1) ?? '', count: number, place };
  const action = button(words.goHere, () => go(route));
  const problems = [
    ...failed.map(([line, check]) => fill(testing.checkFails, { line, check })),
    stop && (stop.type === 'fault' ? stop.message : testing.unfit),
    count > 1 && fill(testing.alike, { count: count - 1 }),
  ];
  const sides = pieces.some((it) => it.side !== 'both')
    ? [sideOf(words.before, pieces, 'new'), sideOf(words.after, pieces, 'old')]
    : [pieces.length > 0 && sideOf(words.after, pieces, 'old')];
  const way = element('p', {}, commands.slice(0, -1).join(' › '));
  return element(
    'li',
    {},
    headerOf({ ...turn, source: sourceOf(report, change) }, action),
    element('div', { class: 'sides' }, ...sides),
    ...problems.map((it) => (it ? element('small', {}, it) : undefined)),
    commands.length > 1 && element('details', {}, element('summary', {}, testing.way), way),
  );
}

/** @type {(name: string, pieces: Piece[], without: Piece['side']) => HTMLElement} */
function sideOf(name, pieces, without) {
  const parts = pieces.flatMap(({ side, text: spaced }) => {
    const text = spaced.replace(/\s*\n\s*/g, '\n');
    if (side === without) return [];
    if (side === 'both') return text;
    const changed = text.trimEnd();
    return [element(side === 'old' ? 'del' : 'ins', {}, changed), text.slice(changed.length)];
  });
  return element('div', {}, element('small', {}, name), element('p', {}, ...parts));
}

/**
 * @param {Pick<import('../context.js').Context, 'follow'>} context
 * @param {TestReport} report
 */
export const remarkItems = (context, report) =>
  report.remarks.map((it) => {
    const route = it.route.length > 0 && (() => it.route);
    return remarkItem(context, { ...it, source: sourceOf(report, it) }, route);
  });

/**
 * @param {CaseReport} report
 * @param {(HTMLElement | false)[]} actions
 */
export function fileItem({ name, error, compared, ...counts }, ...actions) {
  const facts = /** @type {const} */ (['moves', 'changed', 'chance', 'unplayed'])
    .filter((it) => counts[it] > 0 || it === 'moves')
    .map((it) => fill(testing.counts[it], { count: counts[it] }));
  if (compared === 0) facts.push(testing.noReplies);
  const header = element('header', { role: 'group', 'aria-label': name }, element('b', {}, name));
  header.append(...actions.filter((it) => it !== false));
  // The machines' own messages are in English.
  const about = element('small', { lang: error ? 'en' : undefined }, error ?? facts.join(' · '));
  return element('li', {}, header, about);
}

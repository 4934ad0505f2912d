// Draws an illustration, whose statuses are facts about the game.

import { engine } from '../../../../api/engine.js';
import { messageOf } from '../../../../api/errors.js';
import { onCrash } from '../../../../api/guard.js';
import { onAbort, within } from '../../../lifetime.js';
import { Notice } from '../../../ui/notice.js';
import { Picture } from '../picture/picture.js';

/** @import { Context } from '../context.js' */

/** More problems would push the game out of sight. The console has them all. */
const MAX_TOLD = 4;

/**
 * @param {Pick<Context, 'game' | 'source' | 'signal' | 'on' | 'fetchPart' | 'place' | 'focus' | 'showsMistakes' | 'reportError'>} context
 * @param {HTMLElement} pane
 * @param {string} pick The picture's name among the game's files.
 */
export async function illustrate(context, pane, pick) {
  const { game: story, source, on, fetchPart, reportError } = context;
  const tell = problemTeller(context);
  const fault = (/** @type {unknown} */ error) => tell(messageOf(error)) && reportError(error);
  const lifetime = within(context.signal);
  const { signal } = lifetime;
  const end = (/** @type {unknown} */ error) => void (lifetime.abort(), fault(error));
  onAbort(signal, () => pane.remove());

  const game = await fetchPart(() => engine('picture'))
    .then(({ load }) => load(source.files, { pick }, 'picture'))
    .catch(end);
  if (!game) return;
  onAbort(signal, () => game.free());
  onCrash(game, end);
  const picture = new Picture(
    game,
    { files: source.files },
    { signal, fetchPart, fault, warn: tell },
  );
  for (const warning of picture.info.warnings ?? []) tell(warning);
  pane.append(picture.element);

  const holds = (/** @type {string} */ id) => {
    const isOn = story.holds(id);
    if (isOn === undefined) tell(`The picture asks about “${id}”, and the game has no such thing.`);
    return isOn ?? false;
  };
  // Statuses that name no fact stay as the descriptor has them.
  const facts = picture.defaults.statuses.map(({ id }) => id).filter((id) => id.includes(':'));
  let shown = '';
  const update = () => {
    const statuses = Object.fromEntries(facts.map((id) => [id, holds(id)]));
    if (shown === (shown = JSON.stringify(statuses))) return;
    // The statuses' ids would give the game away.
    picture.configure({ statuses, alt: picture.info.title });
  };
  on('turn', update);
  update();
}

/**
 * Gives a function that tells each problem once, after those before it, which may be its cause.
 * The function says whether the problem is new.
 * @param {Pick<Context, 'place' | 'focus' | 'showsMistakes'>} context
 */
function problemTeller({ place, focus, showsMistakes }) {
  // The player's own notice would be taken for the next piece of news.
  const notice = new Notice(focus);
  /** @type {Set<string>} */
  const problems = new Set();
  return (/** @type {string} */ problem) => {
    if (problems.has(problem)) return false;
    problems.add(problem);
    console.warn(problem);
    place('instead', notice.element);
    if (showsMistakes()) notice.show([...problems].slice(0, MAX_TOLD).join(' '));
    return true;
  };
}

// Every way that a story or an adventure is given something. Each becomes a task in the loop's
// queue, with the rule for when it fits.

import { codeOf, failure } from '../../../api/errors.js';
import { words } from '../../i18n/index.js';
import { isBetweenTurns, isUnderWay, requestIn, requestsOf } from '../requests.js';

/** @import { Input, State } from '../../../pkg/triptych.js' */
/** @import { BasicContext } from '../features/context.js' */

const MOVES = new Set(['line', 'key', 'click', 'menu', 'choice', 'link']);
/** Inputs that come while the reader may be typing, so a story that wants to know is told what. */
const INTERRUPTIONS = new Set(['tick', 'link', 'resize', 'sound-ended']);

/**
 * @param {import('../../../pkg/triptych.js').Playthrough} game
 * @param {import('./loop.js').GameLoop} loop
 * @param {object} needs
 * @param {Pick<BasicContext, 'emit' | 'notice' | 'offers'>} needs.context
 * @param {import('../../../pkg/triptych.js').Info} needs.info
 * @param {import('../../store/autosave.js').Autosave} needs.autosave
 * @param {() => number | undefined} needs.seed
 * @param {() => [Input, number][]} needs.typing What has been typed so far, with its window.
 */
export function inputsOf(game, loop, { context, info, autosave, seed, typing }) {
  const { emit, notice, offers } = context;
  /** Ends when the reader asks for another moment. What they had typed ahead was for this one. */
  let typedAhead = new AbortController();

  /**
   * Throws if the game refuses the input, and then nothing has changed.
   * @param {Input} input
   * @param {number} [window]
   */
  function give(input, window) {
    if (input.type === 'line' && isOurUndo(input.text)) return travel(() => game.undo());
    if (INTERRUPTIONS.has(input.type) && !game.isBusy())
      for (const typed of typing()) game.input(...typed);
    game.input(input, window);
    if (MOVES.has(input.type)) emit('move');
  }

  /** Readers type UNDO at stories that were written before it was. @param {string} line */
  const isOurUndo = (line) =>
    /^\s*undo\s*$/i.test(line) &&
    info.kind === 'story' &&
    offers('undo') &&
    !game.aids().knows('undo') &&
    game.current()?.canUndo;

  /**
   * Takes the game to another moment, unless `go` returns false.
   * @param {() => unknown} go
   * @param {{ isMove?: boolean, cause?: import('../features/context.js').Cause, news?: string }} [how]
   */
  async function travel(go, { isMove = false, cause, news } = {}) {
    try {
      if ((await autosave.withBlocks(go)) === false) return;
    } catch (error) {
      if (codeOf(error) === 'internal') throw error;
      return notice.show(error);
    }
    emit('jump', isMove, cause);
    if (news) notice.show(news);
    else notice.hide();
  }

  /** A jump need not wait: it is the way out of a story that never stops. @type {typeof travel} */
  function jump(go, how) {
    typedAhead.abort();
    typedAhead = new AbortController();
    return loop.add({ run: () => travel(go, how), ignoresPause: true });
  }

  /** @type {<T>(run: () => T, signal?: AbortSignal) => Promise<T>} */
  const betweenTurns = (run, signal) =>
    loop.add({
      run,
      when: (state) => (signal?.aborted ? 'never' : isBetweenTurns(state) ? 'now' : 'later'),
    });

  return {
    jump,
    betweenTurns,
    undo: () => jump(() => Boolean(game.current()?.canUndo) && game.undo(), { cause: 'undo' }),
    redo: () => jump(() => Boolean(game.current()?.canRedo) && game.redo(), { cause: 'redo' }),
    goTo: (/** @type {string} */ moment) => jump(() => game.goTo(moment)),
    loadSave: (/** @type {Uint8Array} */ file) =>
      jump(() => game.loadSave(file), { isMove: true, news: words.restored }),
    startOver() {
      const news = game.current()?.canUndo && offers('history') ? words.startedOver : undefined;
      return jump(() => game.startOver(seed()), { cause: 'restart', news });
    },

    /**
     * A line waits until the story asks for one. A key waits only while a turn is under way.
     * @param {Extract<Input, { type: 'line' | 'key' }>} input
     * @param {number} [window] Where it was typed. The story may be asking elsewhere by then.
     */
    type(input, window) {
      if (input.type === 'line' && info.kind === 'story') {
        const [isRemark, text] = game.aids().readLine(input.text);
        // A remark is not dropped by a jump, as a line that was typed ahead is.
        if (isRemark) return betweenTurns(() => emit('remark', text));
        input = { ...input, text };
      }
      const { signal: ahead } = typedAhead;
      const when = (/** @type {State} */ state) => {
        if (ahead.aborted || state.type === 'ended') return 'never';
        if (requestIn(state, input.type)) return 'now';
        return isUnderWay(state) || input.type === 'line' ? 'later' : 'never';
      };
      const run = () => {
        const asking = requestsOf(game.state()).filter((it) => it.type === input.type);
        const request = asking.find((it) => 'window' in it && it.window === window) ?? asking[0];
        if (request.type === 'key') return give(input, request.window);
        if (request.type !== 'line' || input.type !== 'line') return undefined;
        const terminator = request.terminators.find((it) => it === input.terminator);
        return give({ ...input, terminator }, request.window);
      };
      return loop.add({ when, run });
    },

    /**
     * Any other answer is to what is on the screen, so it is dropped if the game has moved on.
     * @param {Input} input
     * @param {number} [window]
     */
    answer: (input, window) =>
      loop.add({
        when: (state) => (state.type === 'waiting' ? 'now' : 'never'),
        run: () => give(input, window),
      }),

    /**
     * The engine puts off news that comes in the middle of a turn.
     * @param {() => Input | undefined} news Asked when its turn comes.
     * @param {import('./loop.js').Task['when']} [when]
     */
    interrupt(news, when) {
      const run = () => {
        const input = news();
        return input && give(input);
      };
      loop.add({ when, run });
    },

    /**
     * Rejects if the game has no use for the text.
     * @param {string} text A command, a key's name, or a choice's label.
     * @param {(command: string) => void} remember
     * @param {AbortSignal} signal Withdraws the text, if it has not been given yet.
     */
    send: (text, remember, signal) =>
      betweenTurns(() => {
        const { window, input } = game.interpret(text) ?? {};
        if (input?.type === 'line') remember(text);
        if (input) return give(input, window);
        const hasEnded = game.state().type === 'ended';
        const problem = hasEnded ? 'The game has ended.' : `There is no “${text}” to press here.`;
        throw failure('unexpected-input', problem);
      }, signal),
  };
}

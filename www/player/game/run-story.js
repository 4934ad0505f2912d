// Runs a story or an adventure: joins its loop, its inputs and its view, and gives each feature
// its context.

import { codeOf, failure } from '../../../api/errors.js';
import { fill, namesOf, words } from '../../i18n/index.js';
import { unlessAborted, within } from '../../lifetime.js';
import { DATA_FILE, addDataFiles } from '../../store/saves.js';
import { playerHasFocus } from '../../ui/dom.js';
import { FEATURES } from '../features/index.js';
import { isBetweenTurns } from '../requests.js';
import { keepTime } from './clock.js';
import { followNewLink, followRoute, greet, offerLateRead, offerWalkthrough } from './greeting.js';
import { inputsOf } from './inputs.js';
import { GameLoop } from './loop.js';
import { followSize } from './resize.js';
import { StoryView } from './story-view.js';
import { watchTurns } from './turns.js';

export { findPlace } from './opening.js';

/** @import { Files } from '../../sources.js' */
/** @typedef {ReturnType<typeof runStory>} RunningStory */

/**
 * @param {import('./opening.js').Opening} opening
 * @param {object} launch
 * @param {import('../frame.js').Frame} launch.frame
 * @param {Files} launch.files All that the story came among.
 * @param {import('../../../pkg/triptych.js').NamedBytes[]} launch.positions
 * @param {() => void} launch.reopen On a shared device, this asks again who is reading.
 * @param {(files: File[]) => unknown} launch.open
 * @param {() => void} launch.afterGreeting
 */
export function runStory(opening, { frame, files, positions, reopen, open, afterGreeting }) {
  const { game, info, engine, source, signal, autosave, facts, plan } = opening;
  const { host, player, seed, disable } = frame;
  const basics = frame.contextFor(signal);
  const { on, emit, notice } = basics;
  let hasMoved = false;

  const loop = new GameLoop(game, signal, {
    async draw(output) {
      await view.draw(output);
      if (!view.isAtMore && isBetweenTurns(output.state)) turns.arrive(output.state);
    },
    fault: (error) => emit('fault', error),
    rest: (rest) => emit('rest', { ...rest, isPaused: loop.isPaused && !view.isAtMore }),
  });
  const pause = () => loop.pause();
  const typing = () => view.screen.typing();
  const inputs = inputsOf(game, loop, { context: basics, info, autosave, seed, typing });
  /** @type {StoryView} */
  const view = new StoryView(opening, basics, inputs, { pause, changeReader: reopen });
  const turns = watchTurns(opening, basics, frame);
  opening.reader?.follow(basics);
  keepTime(game, inputs.interrupt, basics);
  followSize(frame, info, inputs.interrupt, basics);
  on('move', () => ((hasMoved = true), notice.hide()));
  on('rest', () => autosave.save());
  autosave.addEventListener('read', () => offerLateRead(context, facts, autosave.leftAt));

  /** Ends when there is no more point in waiting for a turn. */
  let awaited = within(signal);
  on('stop', () => {
    awaited.abort(failure('unexpected-input', 'The reader has stopped the story.'));
    awaited = within(signal);
  });
  /** Gives the turn that an input leads to. @param {Promise<unknown>} input */
  const turnAfter = (input) =>
    unlessAborted(
      awaited.signal,
      input.then(() => inputs.betweenTurns(turns.current)),
    );

  /** @type {import('../features/context.js').Context} */
  const context = {
    ...basics,
    ...inputs,
    game,
    info,
    engine,
    source,
    autosave,
    seed,
    disable,
    pause,
    screen: view.screen,
    toolbar: view.toolbar,
    storyNotice: view.notice,
    menu: [],
    aids: game.aids(),
    ownsAddress: Boolean(host.ownsAddress),
    interrupt: (input) => inputs.interrupt(() => input),
    send: (text) =>
      turnAfter(inputs.send(text, (it) => view.screen.commandLine?.remember(it), awaited.signal)),
    proceed: (isStepping) => loop.add({ run: () => game.unpause(isStepping), ignoresPause: true }),
    report: (problem) => view.report(problem),
    giveBackFocus: (opener) => view.giveBackFocus(opener),
    hasAttention: () => host.hasAttention || hasMoved || playerHasFocus(view.element),
    follow: (route, news) => followRoute(context, route, news),
    open,
  };
  frame.stage.replaceChildren(view.element);
  for (const add of [...FEATURES, ...host.features]) add(context);

  /** Nothing is shown until it is known where the game starts. */
  async function start() {
    const release = pause();
    try {
      if (host.greet) notice.tell(await host.greet(context, opening.earlier));
      else notice.tell(...(await greet(context, opening, positions)));
      afterGreeting();
      const [{ isFetched, isPlayed }, { succeeds }] = [facts, plan];
      emit('start', {
        files,
        isImport: plan.export === 'go',
        isFetched,
        isNew: !isPlayed,
        succeeds,
      });
    } catch (error) {
      if (signal.aborted || codeOf(error) === 'internal') return;
      notice.show(error);
      frame.reportError(error);
    }
    release();
  }
  const started = start();

  /** Present while the player is off its page. @type {(() => void) | undefined} */
  let releaseAway;
  return {
    game,
    info,
    engine,
    source,
    context,
    send: context.send,
    restart: () => turnAfter(started.then(inputs.startOver)),
    focus: () => view.focus(),
    takesTyping: () => Boolean(view.screen.commandLine),
    followLink: () => followNewLink(context, facts),

    /** The player's size, its attributes, its place on the page or the settings have changed. */
    refresh() {
      if (player.isConnected) releaseAway = void releaseAway?.();
      else releaseAway ??= pause();
      emit('layout');
    },

    /** Says whether testers' files have been taken. @param {Files} dropped */
    takeCases: (dropped) => emit('cases', dropped).includes(true),

    /**
     * Takes a file that the game is asking for, a saved position, data files, or a list of commands
     * to play from the beginning. Says whether this was one.
     * @param {Files} dropped
     */
    takeFile(dropped) {
      const bytes = new Uint8Array(dropped[0]?.bytes);
      const dataFiles = dropped.filter(({ name }) => DATA_FILE.test(name));
      if (dropped.length === 1 && emit('file', bytes).includes(true)) notice.hide();
      else if (dataFiles.length > 0 && info.kind === 'story') {
        const text = fill(words.dataAdded, { names: namesOf(dataFiles) });
        addDataFiles(autosave.work, dataFiles).then(() => notice.show(text));
      } else if (dropped.length !== 1) return false;
      else if (engine.isSavedPosition(bytes.subarray(0, 12))) inputs.loadSave(bytes);
      else return offerWalkthrough(context, bytes);
      return true;
    },

    /** @returns {import('./opening.js').Handover} */
    handOver() {
      const [{ build, suffix }, isNew] = [autosave, !facts.isPlayed && !hasMoved];
      // The panes are inert during a replay, half of which must not pass for the reader's game.
      // Nor must the moves that were made after the rest of the history was removed.
      if ((isNew && frame.panes.inert) || autosave.isRemoved)
        return { build, suffix, unsaved: () => [] };
      const current = game.current();
      const route = () => autosave.withBlocks(() => game.replay().route());
      return {
        build,
        suffix,
        moment: current?.moment.id,
        position: game.namedPosition(),
        unsaved: () => game.log().unsavedBlocks(),
        route: game.isPlayed() || current?.canUndo ? route : undefined,
      };
    },
  };
}

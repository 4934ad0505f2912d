// A story or adventure on the screen: hands its updates to the windows and to the speaker, and its
// requests to whichever answers them.

import { failure } from '../../../api/errors.js';
import { Logs } from '../features/files/logs.js';
import { Strip } from '../features/typing/strip.js';
import { words } from '../../i18n/index.js';
import { element, isTouchScreen, playerHasFocus } from '../../ui/dom.js';
import { Notice } from '../../ui/notice.js';
import { Toolbar } from '../../ui/toolbar.js';
import { Announcer } from '../windows/announcer.js';
import { listenToPointer } from '../windows/pointer.js';
import { Screen, loadViews } from '../windows/screen.js';
import { asksForStatus } from '../windows/text/command-line.js';
import { Runner, fileRequestIn, requestsOf } from './loop.js';

/** @import { Input, Output, Request, State, Update } from '../../../pkg/triptych.js' */

const MOVES = new Set(['line', 'key', 'click', 'menu', 'choice', 'link']);
const SOUNDS = new Set(['sound', 'bleep', 'sound-channel']);
/** How long a game may run without waiting before the reader is offered a way out. */
const PATIENCE_MS = 2000;

export class Session {
  element = element('section', { class: 'session' });
  #notice = new Notice(() => this.focus());
  #game;
  #play;
  #runner;
  #screen;
  #toolbar;
  #strip;
  #announcer = new Announcer();
  #logs;
  /** @type {import('../windows/screen.js').Windows} */
  #windows;
  /** These two are fetched when first needed. @type {import('../features/sound/speaker.js').Speaker | undefined} */
  #speaker;
  /** @type {import('../features/files/panel.js').FilePanel | undefined} */
  #files;
  /** The canvas is being read, and the next key is ours and not the game's. */
  #isAtMore = false;
  #hasOfferedStop = false;
  #columns = 0;
  hasMoved = false;
  hasFaulted = false;
  /** @type {Set<string>} */
  #reported = new Set();

  /**
   * @param {import('./story.js').Play} play
   * @param {import('../windows/screen.js').Windows} windows Their views have been loaded.
   */
  constructor(play, windows) {
    const { game, info, controls, aids } = (this.#play = play);
    this.#game = game;
    this.#windows = windows;
    this.#toolbar = new Toolbar([controls.bar, aids.bar], () => this.#refocus());
    this.#logs = new Logs(info.title, this.#toolbar);
    this.#strip = new Strip(game);
    this.#screen = new Screen({
      game,
      info,
      toolbar: this.#toolbar,
      reader: play.reader,
      changeReader: () => play.current.reopen(),
      readAloud: (text) => aids.readAloud(text),
      answer: (input, window) => this.#answer(input, window),
      report: (problem) => this.#report(problem),
      startAgain: () => controls.startOver(),
    });
    this.#runner = new Runner(game, {
      prepare: (output) => this.#prepare(output),
      show: (output) => this.#show(output),
      beforeInterruption: () => this.#screen.reportTyping(),
      fault: (error) => {
        this.hasFaulted = true;
        this.#request({ type: 'ended' }, error);
        play.fault(error);
      },
      onSlice: (busyFor) => this.#afterSlice(busyFor),
    });
    listenToPointer(this.#screen, {
      link: (id, label, window) => this.#answer({ type: 'link', id, label }, window),
      click: (event, buttons) => this.#click(event, buttons),
      tapWord: (event) => this.#strip.tap(event),
      focus: () => this.focus(),
      refocus: () => this.#refocus(),
    });
    this.element.ariaLabel = info.title || words[info.kind];
    this.element.append(
      this.#screen.element,
      aids.welcome,
      this.#notice.element,
      this.#toolbar.element,
    );
    // What is inside a busy element may go unannounced.
    this.elements = [this.element, this.#announcer.element];
    this.element.addEventListener('keydown', (event) => {
      if (!asksForStatus(event, requestsOf(this.#runner.state))) return;
      const { lines } = this.#screen;
      this.#announcer.say(lines.length > 0 ? lines : [words.noStatus]);
    });
    for (const type of ['keydown', 'click'])
      this.element.addEventListener(type, () => this.#speaker?.wake(), true);
    this.#arrange();
  }

  /** Whether it has ended or waits for a move, and not for a file or for itself. */
  get isBetweenTurns() {
    const { state } = this.#runner;
    const file = fileRequestIn(requestsOf(state));
    return state.type !== 'busy' && !file && !this.#isAtMore;
  }

  get hasEnded() {
    return this.#runner.state.type === 'ended';
  }

  get language() {
    return this.#screen.element.lang;
  }

  /** Whether the reader types at it. */
  get takesTyping() {
    return Boolean(this.#screen.commandLine);
  }

  run() {
    this.#speaker?.wake();
    if (!this.#isAtMore) this.#runner.run();
  }

  pause() {
    this.#runner.pause();
    this.#speaker?.sleep();
  }

  /**
   * The game has been taken to another moment.
   * @param {boolean} [keepsScreen] By a move, whose reply follows what is there.
   */
  reset(keepsScreen) {
    this.#notice.hide();
    this.#runner.reset();
    this.#isAtMore = this.hasFaulted = false;
    if (keepsScreen) return this.#screen.startReply();
    this.#speaker?.reset();
    this.#screen.reset();
  }

  close() {
    this.#runner.pause();
    this.#runner.state = { type: 'ended' };
    this.#speaker?.close();
    this.#screen.close();
  }

  focus() {
    if (!this.#files?.focus()) this.#screen.focus();
  }

  /** @param {{ columns: number, rows: number }} [size] Without it, the reader's settings have changed. */
  layOut(size) {
    // An on-screen keyboard changes only the height, and should not upset the story.
    if (size && this.#columns !== (this.#columns = size.columns))
      this.#runner.input({ type: 'resize', ...size });
    this.#strip.draw();
    this.#screen.layOut();
  }

  /** @param {string} text A command, a key's name, or a choice's label. */
  send(text) {
    const { window, input } = this.#game.interpret(text) ?? {};
    const problem = this.hasEnded ? 'The game has ended.' : `There is no “${text}” to press here.`;
    if (!input) throw failure('unexpected-input', problem);
    if (input.type === 'line') this.#screen.commandLine?.remember(text);
    this.#answer(input, window);
  }

  /**
   * Takes a dropped file if the game is asking for one, and says whether it did.
   * @param {Uint8Array} bytes
   */
  offerFile(bytes) {
    const isWanted = requestsOf(this.#runner.state).some(({ type }) => type === 'restore');
    if (isWanted) this.#files?.send(bytes);
    return isWanted;
  }

  /**
   * Throws if the game refuses the input, and then nothing has changed.
   * @param {Input} input
   * @param {number} [window]
   */
  #answer(input, window) {
    if (this.#isAtMore) {
      this.#isAtMore = false;
      this.#runner.reset();
      return this.run();
    }
    if (this.#runner.state.type !== 'waiting') return;
    if (input.type === 'line' && this.#play.takeCommand(input.text)) return;
    this.#runner.pause();
    try {
      this.#runner.input(input, window);
      if (!MOVES.has(input.type)) return;
      this.#screen.startReply();
      this.hasMoved = true;
      this.#play.frame.notice.hide();
      this.#play.aids.noteMove();
    } finally {
      this.run();
    }
  }

  /** A phone's keyboard comes up only when the text is tapped. */
  #refocus() {
    if (!isTouchScreen()) this.focus();
  }

  /**
   * Says whether the click was used.
   * @param {MouseEvent} event
   * @param {number} buttons
   */
  #click(event, buttons) {
    const point = this.#isAtMore ? { x: 0, y: 0, window: 0 } : this.#screen.pointAt(event);
    if (!point || event.target instanceof HTMLInputElement) return false;
    this.#refocus();
    const { x, y, window } = point;
    const text = this.#isAtMore ? '' : this.#screen.commandLine?.takeLine();
    this.#answer({ type: 'click', x, y, buttons, double: event.detail === 2, text }, window);
    return true;
  }

  /** @param {string} problem It is told only once. */
  #report(problem) {
    if (!this.#reported.has(problem) && !this.hasEnded) this.#notice.show(problem);
    this.#reported.add(problem);
  }

  /**
   * Fetches whatever it takes to show a step, if that is not here yet.
   * @param {Output} output
   */
  #prepare({ updates, state }) {
    this.#windows = this.#game.takeLayout() ?? this.#windows;
    const hasSound = updates.some(({ update }) => SOUNDS.has(update.type));
    const file = fileRequestIn(requestsOf(state));
    if (this.#windows !== this.#screen.windows)
      return this.#notice.fetchPart(() => loadViews(this.#windows)).then(() => this.#arrange());
    if (hasSound && !this.#speaker) return this.#notice.fetchPart(() => this.#addSpeaker());
    if (file && !this.#files) return this.#notice.fetchPart(() => this.#addFilePanel());
  }

  #arrange() {
    this.#screen.arrange(this.#windows);
    const { commandLine, element: windows } = this.#screen;
    this.element.classList.toggle('adventure', !commandLine);
    this.#announcer.element.lang = windows.lang;
    if (!commandLine) return;
    this.#strip.attach(commandLine);
    if (!this.#strip.element.parentNode) this.#play.aids.welcome.after(this.#strip.element);
  }

  async #addSpeaker() {
    const { Speaker } = await import('../features/sound/speaker.js');
    const speaker = (this.#speaker ??= new Speaker(this.#game, {
      onEnd: (id) => this.#runner.input({ type: 'sound-ended', id }),
      onFailure: () => this.#report(words.badSounds),
    }));
    this.#toolbar.offerSwitch(words.mute, (isOn) => speaker.mute(isOn), 'mute');
  }

  async #addFilePanel() {
    const { FilePanel } = await import('../features/files/panel.js');
    this.#files ??= new FilePanel(
      this.#play,
      (input) => this.#answer(input),
      () => this.#screen.focus(),
    );
    this.#notice.element.before(this.#files.element);
  }

  /** @param {Output} output */
  #show({ updates, state }) {
    for (const { window, update } of updates)
      if (!this.#screen.show(window, update)) this.#perform(update);
    if (!this.#isAtMore) return this.#request(state);
    this.#runner.pause();
    this.#request({ type: 'waiting', requests: [{ type: 'key', window: this.#windows[1] ?? 0 }] });
  }

  /** @param {Update} update One that belongs to no window. */
  #perform(update) {
    // Text that is on show is paged by its own window.
    if (update.type === 'more') this.#isAtMore = this.#screen.isCanvasAlone;
    if (update.type === 'bleep') this.#speaker?.bleep(update.high);
    if (update.type === 'sound') this.#speaker?.play(update);
    if (update.type === 'sound-channel') this.#speaker?.setChannel(update);
    if (update.type === 'silence') this.#speaker?.silence(update.channel);
    if (update.type === 'transcript' || update.type === 'recording')
      this.#logs.append(update.type, update.text);
    if (update.type === 'warning') console.warn(update.message);
  }

  /**
   * @param {State} state
   * @param {unknown} [fault]
   */
  #request(state, fault) {
    const requests = requestsOf(state);
    this.element.ariaBusy = String(state.type === 'busy');
    this.#screen.request(state, { isAtMore: this.#isAtMore, fault });
    this.#files?.request(requests);
    if (state.type === 'busy') return;
    if (this.#hasOfferedStop) this.#notice.hide();
    this.#hasOfferedStop = false;
    const { commandLine } = this.#screen;
    if (!commandLine) return;
    this.#strip.attach(commandLine);
    this.#strip.request(this.#screen.lines.join('\n'));
    this.#offerControls(requests);
    if (this.#screen.menus.walk()) return;
    this.#narrate(requests.map(({ type }) => type));
    commandLine.sendTypedAhead();
    if (state.type === 'ended') this.#notice.insist(fault ?? words.ended, [this.#startAgain]);
  }

  get #startAgain() {
    return { label: words.startAgain, action: () => this.#play.controls.startOver() };
  }

  /** @param {Request['type'][]} awaited */
  #narrate(awaited) {
    const { lines, menus, text } = this.#screen;
    const page = menus.current && text?.rows.runs.length ? text.pages.pageLines : [];
    const said = this.#game.narrate(
      lines,
      awaited.includes('key') && !awaited.includes('timer'),
      page,
    );
    // A player among other things on a page waits to be used.
    if (this.#play.frame.isPage || this.hasMoved || playerHasFocus(this.element))
      this.#announcer.say(said);
  }

  /** @param {Request[]} requests */
  #offerControls(requests) {
    this.#toolbar.showMenus(requests.find((it) => it.type === 'menu')?.menus ?? [], (id, item) =>
      this.#answer({ type: 'menu', id, item, text: this.#screen.commandLine?.takeLine() }),
    );
    if (this.#screen.isCanvasAlone)
      this.#toolbar.offer(words.continue, () => this.#screen.commandLine?.pressKey(' ')).className =
        'continue';
  }

  /** @param {number} busyFor */
  #afterSlice(busyFor) {
    this.#screen.bringIntoView();
    const isStuck = busyFor > PATIENCE_MS && !this.#isAtMore && !this.#game.isPaused();
    if (isStuck && !this.#hasOfferedStop) {
      this.#hasOfferedStop = true;
      this.#notice.insist(words.slow, [{ label: words.stop, action: () => this.#stop() }]);
    }
    this.#play.afterSlice();
  }

  #stop() {
    this.pause();
    this.#hasOfferedStop = false;
    const carryOn = () => {
      this.#notice.hide();
      this.run();
    };
    this.#notice.insist(words.stopped, [
      { label: words.carryOn, action: carryOn },
      this.#startAgain,
    ]);
  }
}

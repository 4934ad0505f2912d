// One story in play: steps it, hands its updates to the views, and its waits to whichever answers.

import { codeOf, failure } from '../../api/errors.js';
import { Strip } from '../features/typing/strip.js';
import { element, isTouchScreen, playerHasFocus } from '../ui/dom.js';
import { Notice } from '../ui/notice.js';
import { words } from '../i18n/index.js';
import { CommandLine, asksForStatus } from '../windows/text/command-line.js';
import { FilePanel } from '../features/files/panel.js';
import { Logs } from '../features/files/logs.js';
import { Narrator } from '../windows/narrator.js';
import { Pacer } from './pacer.js';
import { listenToPointer } from '../windows/pointer.js';
import { Speaker } from '../features/sound/speaker.js';
import { Stage } from '../windows/screen.js';
import { Toolbar } from '../ui/toolbar.js';

/** @import { Input, Update, Wait } from '../../api/index.js' */

const MOVES = new Set(['line', 'key', 'click', 'menu']);

export class StorySession {
  #game;
  #notice = new Notice(() => this.focus());
  #host;
  #toolbar;
  #commandLine;
  #stage;
  #speaker;
  #files;
  #logs;
  #strip;
  #narrator;
  #pacer;
  /** Those that are choosing from a menu. @type {Generator<string> | undefined} */
  #keys;
  /** @type {Wait} */
  #wait = { type: 'busy' };
  #columns = 0;
  /** The canvas is being read, and the wait is ours and not the story's. */
  #isPaused = false;
  /** @type {Set<string>} */
  #reported = new Set();
  /** The next step draws the screen from nothing. */
  #isBlank = true;
  #isNew = true;
  #hasMoved = false;

  /**
   * @param {import('../../pkg/triptych.js').Playthrough} game
   * @param {import('./play.js').SessionHost} host
   */
  constructor(game, host) {
    this.#game = game;
    this.#host = host;
    this.#toolbar = new Toolbar(host.controls, () => this.#refocus());
    const { info } = game;
    const answer = this.#answer.bind(this);
    this.#commandLine = new CommandLine(
      answer,
      (key) =>
        (!this.#stage.menu || key.startsWith('Page')) && this.#stage.reader.turnPageWith(key),
    );
    const onBadPicture = () => this.#report(words.badPictures);
    this.#stage = new Stage(game, this.#commandLine, this.#toolbar, onBadPicture);
    this.#speaker = new Speaker(game, {
      onEnd: (id) => this.#endSound(id),
      onFailure: () => this.#report(words.badSounds),
    });
    this.#files = new FilePanel({ id: host.savesKey, title: info.title }, answer, () =>
      this.#commandLine.focus(),
    );
    this.#logs = new Logs(info.title, this.#toolbar);
    this.#strip = new Strip(game, this.#commandLine);
    this.#narrator = new Narrator(
      this.#stage,
      () => host.isAlone || this.#hasMoved || playerHasFocus(this.element),
    );
    this.#pacer = new Pacer(this.#notice, {
      work: () => this.#work(),
      tick: () => answer({ type: 'tick' }),
      pause: () => this.pause(),
      run: () => this.run(),
      startAgain: host.startAgain,
    });
    this.#stage.onChoose = (keys) => {
      this.#keys = keys;
      this.#pressNextKey();
    };

    const story = this.#stage.element;
    listenToPointer(this.#stage, {
      click: (event, buttons) => this.#click(event, buttons),
      tapWord: (event) => this.#strip.tap(event),
      focus: () => this.focus(),
      refocus: () => this.#refocus(),
    });
    this.element = element('section', {
      class: 'session',
      'aria-label': info.title || words.story,
    });
    this.#narrator.element.lang = story.lang;
    this.element.append(story, host.welcome, this.#strip.element, this.#files.element);
    this.element.append(this.#notice.element, this.#toolbar.element);
    // What is inside a busy element may go unannounced.
    this.elements = [this.element, this.#narrator.element];
    this.element.addEventListener('keydown', (event) => {
      if (asksForStatus(event, this.#wait)) this.#narrator.readStatus();
    });
    for (const type of ['keydown', 'click']) {
      this.element.addEventListener(type, () => this.#speaker.wake(), true);
    }
  }

  /** Carries on from wherever the game stands. */
  run() {
    this.#speaker.wake();
    this.#carryOn();
  }

  #carryOn() {
    if (this.#wait.type === 'busy') this.#pacer.startWork();
    else this.#pacer.startClock(this.#wait);
  }

  pause() {
    this.#pacer.stop();
    this.#speaker.sleep();
  }

  /**
   * The game has been taken to another moment.
   * @param {boolean} [keepsScreen] By a move, whose reply follows what is there.
   */
  reset(keepsScreen) {
    this.#notice.hide();
    this.#commandLine.reset();
    this.#keys = undefined;
    this.#wait = { type: 'busy' };
    this.#stage.reader.follow();
    if (keepsScreen) return this.#stage.text.startReply();
    this.#speaker.silence('effect');
    this.#speaker.silence('music');
    this.#stage.reset();
    this.#strip.vocabulary.reset();
    this.#isBlank = true;
  }

  close() {
    this.#speaker.close();
    this.#stage.close();
    this.pause();
    this.#wait = { type: 'ended' };
    this.#game.free();
  }

  focus() {
    if (!this.#files.focus()) this.#commandLine.focus();
  }

  /**
   * An on-screen keyboard changes only the height, and should not upset the story.
   * @param {{ columns: number, rows: number }} size
   */
  resize(size) {
    if (size.columns !== this.#columns) this.#game.input({ type: 'resize', ...size });
    this.#columns = size.columns;
    this.#stage.layOut();
  }

  /** @param {string} text A command, or at a key wait the key's name. */
  send(text) {
    if (this.#wait.type === 'ended') throw failure('unexpected-input', 'The story has ended.');
    if (this.#wait.type === 'line') this.#commandLine.enter(text);
    else this.#answer({ type: 'key', key: text === 'Space' ? ' ' : text || 'Enter' });
  }

  /** The reader's settings have changed. */
  restyle() {
    this.#strip.draw();
    this.#stage.layOut();
    this.#stage.reader.bringIntoView();
  }

  /**
   * Takes a dropped file if the story is asking for one, and says whether it did.
   * @param {Uint8Array} bytes
   */
  offerFile(bytes) {
    const isWanted = this.#wait.type === 'restore';
    if (isWanted) this.#files.send(bytes);
    return isWanted;
  }

  /**
   * Throws if the game refuses the input, and then nothing has changed.
   * @param {Input} input
   */
  #answer(input) {
    if (this.#wait.type === 'ended') return;
    if (input.type === 'line' && this.#host.takesCommand(input.text)) return;
    if (!this.#isPaused) this.#game.input(input);
    if (!this.#isPaused && MOVES.has(input.type)) {
      this.#stage.text.startReply();
      this.#stage.reader.follow();
      this.#hasMoved = true;
      this.#host.onMove();
    }
    this.#wait = { type: 'busy' };
    this.#carryOn();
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
    const point = this.#isPaused ? { x: 0, y: 0 } : this.#stage.pointAt(event);
    if (!point || event.target instanceof HTMLInputElement) return false;
    this.#refocus();
    const text = this.#isPaused ? '' : this.#commandLine.takeLine();
    this.#answer({ type: 'click', ...point, buttons, double: event.detail === 2, text });
    return true;
  }

  /** @param {number} id */
  #endSound(id) {
    const input = /** @type {const} */ ({ type: 'sound-ended', id });
    const isReading = this.#wait.type === 'line' || (this.#wait.type === 'key' && !this.#isPaused);
    if (isReading) this.#answer(input);
    else this.#game.input(input);
  }

  /** @param {string} problem It is told only once. */
  #report(problem) {
    if (!this.#reported.has(problem) && this.#wait.type !== 'ended') this.#notice.show(problem);
    this.#reported.add(problem);
  }

  #work() {
    let fault;
    try {
      this.#isPaused = false;
      const step = this.#game.step();
      for (const update of step.updates) this.#show(update);
      if (this.#isBlank) this.#catchUp(step.updates);
      this.#await(this.#isPaused ? { type: 'key' } : step.wait);
    } catch (error) {
      // The player hears of a crash by itself, and closes this.
      if (codeOf(error) === 'internal') return;
      this.#await({ type: 'ended' }, (fault = error));
    }
    this.#stage.reader.bringIntoView();
    this.#host.onStep(this.#isPaused ? { type: 'busy' } : this.#wait, fault);
  }

  /** @param {Update[]} updates They may tell of many turns. */
  #catchUp(updates) {
    this.#stage.text.findReply();
    const runs = updates.flatMap((it) => (this.#isNew && it.type === 'text' ? it.runs : []));
    for (const { text, style } of runs) if (style?.input) this.#commandLine.remember(text);
    this.#isBlank = this.#isNew = false;
  }

  /** @param {Update} update */
  #show(update) {
    this.#narrator.hear(update);
    if (update.type === 'text') this.#strip.vocabulary.read(update.runs);
    switch (update.type) {
      case 'more':
        // Text that is on show is paged by the reader.
        return (this.#isPaused = this.#stage.isCanvasAlone);
      case 'bleep':
        return this.#sounding().bleep(update.high);
      case 'sound':
        return this.#sounding().play(update);
      case 'silence':
        return this.#speaker.silence(update.channel);
      case 'transcript':
      case 'recording':
        return this.#logs.append(update.type, update.text);
      case 'warning':
        return console.warn(update.message);
      default:
        return this.#stage.show(update);
    }
  }

  #sounding() {
    this.#toolbar.offerSwitch(words.mute, (isOn) => this.#speaker.mute(isOn));
    return this.#speaker;
  }

  /**
   * @param {Wait} wait
   * @param {unknown} [ending]
   */
  #await(wait, ending = words.ended) {
    this.#wait = wait;
    this.element.ariaBusy = String(wait.type === 'busy');
    this.#stage.await(wait, this.#isPaused);
    this.#files.await(wait, () => this.#game.standing()?.here.place ?? '');
    if (wait.type === 'busy') return this.#game.isHeld() || this.#pacer.keepWorking();
    this.#strip.await(wait, this.#stage.lines.join('\n'));
    this.#offerControls(wait);
    this.#pacer.finishWork();
    if (this.#pressNextKey()) return;
    this.#keys = undefined;
    this.#narrator.await(wait);
    const typedAhead = this.#commandLine.takeTypedAhead();
    if (typedAhead) return this.#answer(typedAhead);
    this.#pacer.startClock(wait);
    if (wait.type === 'ended') {
      this.#notice.insist(ending, [{ label: words.startAgain, action: this.#host.startAgain }]);
    }
  }

  /** Says whether there was one. */
  #pressNextKey() {
    const key = this.#wait.type === 'key' && this.#keys?.next(this.#stage.menu).value;
    if (!key) return false;
    this.#narrator.skip();
    this.#answer({ type: 'key', key });
    return true;
  }

  /** @param {Wait} wait */
  #offerControls(wait) {
    this.#toolbar.showMenus(('menus' in wait && wait.menus) || [], (id, item) => {
      if ('menus' in this.#wait)
        this.#answer({ type: 'menu', id, item, text: this.#commandLine.takeLine() });
    });
    if (!this.#stage.isCanvasAlone) return;
    const press = () => this.#wait.type === 'key' && this.#answer({ type: 'key', key: ' ' });
    this.#toolbar.offer(words.continue, press).className = 'continue';
  }
}

// One game in play: steps it, hands its updates to the views, and its waits to whichever answers.

import { element, isTyping, messageOf } from './dom.js';
import { CommandLine } from './views/command-line.js';
import { FilePanel } from './views/file-panel.js';
import { Logs } from './views/logs.js';
import { Notice } from './views/notice.js';
import { Reader } from './views/reader.js';
import { TextView } from './views/text.js';
import { TopView } from './views/top.js';

/** @import { Game, Input, Update, Wait } from '../api/index.js' */

/** How long a story may run without a wait before the player is offered a way out. */
const PATIENCE_MS = 2000;

export class Session {
  #game;
  #notice = new Notice(() => this.focus());
  #onMove;
  #startAgain;
  #top = new TopView();
  #commandLine;
  #text;
  #reader;
  #files;
  #logs;
  /** @type {Wait} */
  #wait = { type: 'busy' };
  /** The next slice of work or tick of the story's clock. */
  #timer = 0;
  #busySince = 0;
  #hasOfferedStop = false;
  #columns = 0;

  /**
   * @param {Game} game
   * @param {() => unknown} startAgain
   * @param {() => void} onMove
   */
  constructor(game, startAgain, onMove) {
    this.#game = game;
    this.#onMove = onMove;
    this.#startAgain = startAgain;
    const { info } = game;
    const answer = this.#answer.bind(this);
    this.#commandLine = new CommandLine(answer, (key) => this.#reader.turnPageWith(key));
    this.#text = new TextView(info, this.#commandLine.element);
    this.#reader = new Reader(this.#text);
    this.#files = new FilePanel(info, answer, () => this.#commandLine.focus());
    this.#logs = new Logs(info.title, () => this.focus());

    const story = element('div', { class: 'story', lang: info.language ?? '' });
    story.append(this.#top.element, this.#reader.element);
    story.addEventListener('click', () => {
      if (document.getSelection()?.toString() === '') this.focus();
    });
    // After selecting some text, typing should still go to the story.
    story.addEventListener('keydown', (event) => {
      if (isTyping(event)) this.focus();
    });
    this.element = element('section', { class: 'session', 'aria-label': info.title || 'Story' });
    this.element.append(story, this.#files.element, this.#notice.element, this.#logs.element);
  }

  /** Carries on from wherever the game stands. */
  run() {
    this.pause();
    if (this.#wait.type !== 'busy') return this.#startClock();
    this.#busySince = performance.now();
    this.#work();
  }

  pause() {
    clearTimeout(this.#timer);
  }

  close() {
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
    this.#commandLine.placeIn(this.#typingCell());
  }

  /**
   * Takes a dropped file if the story is asking for one, and says whether it did.
   * @param {{ bytes: ArrayBuffer | Uint8Array }[]} files
   */
  offerFiles(files) {
    const isWanted = this.#wait.type === 'restore' && files.length === 1;
    if (isWanted) this.#files.send(new Uint8Array(files[0].bytes));
    return isWanted;
  }

  /**
   * Throws if the game refuses the input, and then nothing has changed.
   * @param {Input} input
   */
  #answer(input) {
    if (this.#wait.type === 'ended') return;
    this.#game.input(input);
    if (input.type === 'line' || input.type === 'key') {
      this.#text.startReply();
      this.#reader.follow();
      this.#onMove();
    }
    this.#wait = { type: 'busy' };
    this.run();
  }

  #work() {
    try {
      const step = this.#game.step();
      for (const update of step.updates) this.#show(update);
      this.#await(step.wait);
    } catch (error) {
      this.#await({ type: 'ended' }, messageOf(error));
    }
    this.#reader.bringIntoView();
  }

  /** @param {Update} update */
  #show(update) {
    switch (update.type) {
      case 'text':
        return this.#text.print(update.runs);
      case 'clear':
        return this.#text.newPage(update);
      case 'box':
        return this.#text.addBox(update.rows);
      case 'status':
        return this.#top.showStatus(update);
      case 'grid':
        return this.#top.showGrid(update);
      case 'transcript':
      case 'recording':
        return this.#logs.append(update.type, update.text);
      case 'warning':
        return console.warn(update.message);
    }
  }

  /**
   * @param {Wait} wait
   * @param {string} [ending]
   */
  #await(wait, ending = 'The story has ended.') {
    this.#wait = wait;
    this.element.ariaBusy = String(wait.type === 'busy');
    this.#commandLine.await(wait, this.#typingCell());
    this.#files.await(wait, this.#top.location);
    if (wait.type === 'busy') return this.#keepWorking();
    if (this.#hasOfferedStop) this.#notice.hide();
    this.#hasOfferedStop = false;
    const typedAhead = this.#commandLine.takeTypedAhead();
    if (typedAhead) return this.#answer(typedAhead);
    this.#startClock();
    if (wait.type === 'ended') {
      this.#notice.insist(ending, [{ label: 'Start again', action: this.#startAgain }]);
    }
  }

  #typingCell() {
    return this.#wait.type === 'line' ? this.#top.locate(this.#wait.cursor) : undefined;
  }

  #keepWorking() {
    this.#timer = window.setTimeout(() => this.#work());
    if (this.#hasOfferedStop || performance.now() - this.#busySince < PATIENCE_MS) return;
    this.#hasOfferedStop = true;
    const stop = () => {
      this.pause();
      this.#hasOfferedStop = false;
      const carryOn = () => {
        this.#notice.hide();
        this.run();
      };
      this.#notice.insist('The story has been stopped.', [
        { label: 'Carry on', action: carryOn },
        { label: 'Start again', action: this.#startAgain },
      ]);
    };
    this.#notice.insist('The story is taking a long time.', [{ label: 'Stop', action: stop }]);
  }

  /** No time passes for a story in a hidden tab. */
  #startClock() {
    if (!('timeout' in this.#wait)) return;
    const tick = () => (document.hidden ? this.#startClock() : this.#answer({ type: 'tick' }));
    this.#timer = window.setTimeout(tick, this.#wait.timeout);
  }
}

// All that a feature is given. It takes the few members that it needs, and never sees the player.

import type { Turn } from '../../../api/element.js';
import type { Engine, ModuleName } from '../../../api/engine.js';
import type * as Rust from '../../../pkg/triptych.js';
import type { Autosave } from '../../store/autosave.js';
import type { EarlierBuild } from '../../store/builds.js';
import type { Files } from '../../sources.js';
import type { News, Notice } from '../../ui/notice.js';
import type { Toolbar } from '../../ui/toolbar.js';
import type { Emitter } from '../events.js';
import type { Rest } from '../game/loop.js';
import type { Screen } from '../windows/screen.js';

/** What a game is made of. */
export interface Source {
  files: Files;
  /** Where the files were first fetched from. */
  address?: string;
  module: ModuleName;
  /** A picture's images are fetched when they are to show. */
  fetchesImages?: boolean;
}

/** Where a feature's element goes: by the game, in its place, or under everything. */
export type Place = 'above' | 'beside' | 'over' | 'instead' | 'below';

/** The button that has made a jump. */
export type Cause = 'undo' | 'redo' | 'restart';

/** The arguments of each event. A listener that can claim an event does so by returning true. */
export type Events = {
  /**
   * The reader has been greeted, and the game is about to be shown. A build `isNew` if it has no
   * moves, and `succeeds` if it takes the place of another build of its work.
   */
  start: [
    arrival: {
      files: Files;
      isImport: boolean;
      isFetched: boolean;
      isNew: boolean;
      succeeds: boolean;
    },
  ];
  /** An earlier build's moves have been replayed on this one. */
  carry: [earlier: EarlierBuild];
  /** A step is about to be drawn. A listener may give a promise, and the drawing waits for it. */
  output: [output: Rust.Output];
  /** An update that belongs to no window, such as a sound. */
  update: [update: Rust.Update];
  /** A step has been drawn, and this is what the game wants next. */
  request: [state: Rust.State];
  /** The game is at a new moment, and is between turns. */
  turn: [turn: Turn];
  /** The reader has made a move. */
  move: [];
  /** The reader has typed these words to the author, and the game is between turns. */
  remark: [text: string];
  /** The game has been taken to another moment. After a move, the screen carries on. */
  jump: [isMove: boolean, cause?: Cause];
  /** The loop is about to give the browser a turn. */
  rest: [Rest & { isPaused: boolean }];
  /** The reader has stopped a story that was taking too long. */
  stop: [];
  fault: [error: unknown];
  /** The player's size, its attributes or the reader's settings have changed. */
  layout: [];
  /** A pane has opened beside the story, and any other gives way. */
  pane: [element: HTMLElement];
  /** A pane has opened in the story's place, and any other gives way. */
  cover: [element: HTMLElement];
  /** The reader has asked to hear this. */
  speak: [text: string];
  /** A key or a click has reached the story. */
  press: [event: Event];
  /** The game is to have the keyboard. It can be claimed. */
  focus: [];
  /** The story's text has been clicked. It can be claimed. */
  tap: [event: MouseEvent];
  /** One file that is no game has been dropped. It can be claimed. */
  file: [bytes: Uint8Array];
  /** Testers' files have been dropped. A listener can claim them. */
  cases: [files: Files];
};

/** What any game gives, a picture too. */
export interface BasicContext extends Pick<Emitter<Events>, 'on' | 'emit'> {
  /** The game's lifetime. */
  signal: AbortSignal;
  /** The player's own, under the game. */
  notice: Notice;
  /** Fetches a part of the player, offering to try again. It never settles once the game is over. */
  fetchPart<T>(load: () => Promise<T>): Promise<T>;
  /** Puts an element in the player, until the game ends. */
  place(where: Place, element: HTMLElement): void;
  /** Whether the `controls` attribute has this name, and the game does not withhold it. */
  offers(control: string): boolean;
  /** Gives the keyboard to the game. */
  focus(): void;
  /** Whether an author's mistakes are shown, and not only written to the console. */
  showsMistakes(): boolean;
  /** Tells the page around the player. */
  reportError(error: unknown): void;
}

export interface MenuItem {
  /** The menu lists the groups in this order, with `authoring` under one entry. */
  group: 'papers' | 'sharing' | 'authoring' | 'game';
  label: string | (() => Promise<string>);
  /** The item shows only if the player offers this control. */
  control?: string;
  action(): unknown;
}

/** If the game cannot go there, the reader is told why. */
export interface Jumps {
  undo(): Promise<void>;
  redo(): Promise<void>;
  goTo(moment: string): Promise<void>;
  startOver(): Promise<void>;
  loadSave(file: Uint8Array): Promise<void>;
  /** Any other way to another moment. `go` may take time, and returns false to stay. */
  jump(go: () => unknown): Promise<void>;
}

/** What a story or an adventure gives. */
export interface Context extends BasicContext, Jumps {
  /** To read. Inputs go through the functions below, which queue them. */
  game: Omit<Rust.Playthrough, 'step' | 'input'>;
  info: Rust.Info;
  aids: Rust.Aids;
  engine: Engine;
  source: Source;
  autosave: Autosave;
  screen: Screen;
  toolbar: Toolbar;
  menu: MenuItem[];
  /** Between the story's text and its toolbar. */
  storyNotice: Notice;
  /** Whether the page's address is the player's alone, with no route of a site's in it. */
  ownsAddress: boolean;

  /** Answers what the game is asking now. Rejects if the game refuses the input. */
  answer(input: Rust.Input, window?: number): Promise<unknown>;
  /** Tells the game of something that it did not ask the reader for. */
  interrupt(input: Rust.Input): void;
  /** Does what the element's `send` does. */
  send(text: string): Promise<Turn>;
  /** Does something once the game is between turns, and nobody holds it. */
  betweenTurns<T>(run: () => T): Promise<T>;
  /** Tells the reader of a problem with the story, only once. */
  report(problem: string): void;
  /** Lets a game that is at a breakpoint go on. */
  proceed(isStepping: boolean): void;
  /** Holds the game still, and gives the function that releases it. */
  pause(): () => void;
  /** Keeps the reader's hands off the game, and gives the function that ends that. */
  disable(): () => void;
  /** Gives the keyboard to the game, or on a touch screen to `opener`, so that none comes up. */
  giveBackFocus(opener?: HTMLElement): void;
  /** Whether the reader has turned to this player, so that it may speak. */
  hasAttention(): boolean;
  /** The value of the `seed` attribute. */
  seed(): number | undefined;
  /** Replays a route from the beginning, and tells `news` there, with the way back. */
  follow(route: () => Uint8Array, news: News): Promise<void>;
  /** Opens files in place of this game, whatever other use the host has for them. */
  open(files: File[]): unknown;
}

export type Feature = (context: Context) => void;

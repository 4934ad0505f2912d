// Types for <triptych-player>, which dist/triptych.js defines: `import 'triptych-player/triptych.js'`.

import type { ErrorCode, Kind } from './index.js';

/** An address, a drop, picked files, or one file's contents. */
export type Origin = string | URL | DataTransfer | Iterable<File> | Blob | Uint8Array | ArrayBuffer;

/** A moment at which the game waits for the reader, or has ended. */
export interface Turn {
  /** What was typed or pressed to get here. Empty at the start. */
  command: string;
  /** What the game said then, as plain text. */
  reply: string;
  /** The player's location, as the status line shows it. */
  place: string;
  /** How many the reader has made. */
  moves: number;
}

export interface PlayerEventMap {
  /** A game has started. `key`, whose form may be anything, tells it from others. A picture has none. */
  ready: CustomEvent<{ title: string; kind: Kind; key?: string }>;
  /** At the first prompt, after each move, and after going to another moment. */
  turn: CustomEvent<Turn>;
  /** After the `turn` at which a game ends. */
  end: CustomEvent<Turn>;
  /** A visitor has used one of a picture's controls. */
  change: CustomEvent<Pick<PlayerMembers, 'options' | 'colors'>>;
  /** A picture has been drawn. */
  draw: CustomEvent<object>;
  /** A game could not be opened, or has stopped on a fault. `unreadable` includes a failed download. */
  error: CustomEvent<{ code: ErrorCode | 'unreadable'; message: string }>;
}

export interface PlayerMembers {
  /** Reflects the `src` attribute. */
  src: string;
  /** A picture's statuses. Those left out are as its descriptor has them. Assign a new object. */
  statuses: Readonly<Record<string, boolean>>;
  /** All of a picture's switches and choices. Assign a new object; those left out get their defaults. */
  options: Readonly<Record<string, string | boolean>>;
  /** A picture's one colour, or its first: any CSS colour. With null it is as its descriptor has it. */
  color: string | null;
  /** All of a picture's named colours. Assign a new object; those left out get their defaults. */
  colors: Readonly<Record<string, string>>;
  /** The picture, once all that has been set is drawn: a PNG by default. Rejects if there is none. */
  toBlob(type?: string, quality?: number): Promise<Blob>;
  /**
   * Resolves to whether a game was started. If not, the player says why, and any game in play
   * carries on. `pick` chooses among several.
   */
  load(origin: Origin, options?: { pick?: string }): Promise<boolean>;
  /**
   * Types a command, presses a key by its name, or presses an adventure's choice by its label.
   * Calls take their turns. Rejects with a `TriptychError` if the game cannot take it, or stops on a
   * fault. If the story asks for a file, it waits until the reader has answered.
   */
  send(text: string): Promise<Turn>;
  /** Starts over. The earlier game stays in the history. */
  restart(): Promise<Turn>;
}

export interface TriptychPlayer extends HTMLElement, PlayerMembers {
  addEventListener<Type extends keyof PlayerEventMap>(
    type: Type,
    listener: (this: TriptychPlayer, event: PlayerEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...args: Parameters<HTMLElement['addEventListener']>): void;
  removeEventListener<Type extends keyof PlayerEventMap>(
    type: Type,
    listener: (this: TriptychPlayer, event: PlayerEventMap[Type]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...args: Parameters<HTMLElement['removeEventListener']>): void;
}

declare global {
  interface HTMLElementTagNameMap {
    'triptych-player': TriptychPlayer;
  }
}

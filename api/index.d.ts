import type { Details, Info, Input, Step } from '../pkg/triptych.js';

export type {
  Align,
  Area,
  Bitmap,
  Caret,
  Channel,
  Choice,
  ChoiceKind,
  Color,
  Cursor,
  Direction,
  ErrorCode,
  Fade,
  FileKind,
  Format,
  Info,
  Input,
  Kind,
  Mark,
  Menu,
  Milestone,
  Paint,
  Picture,
  Placement,
  Playing,
  Run,
  Setting,
  SoundChannel,
  Status,
  Step,
  Style,
  StyleName,
  Time,
  Update,
  Wait,
} from '../pkg/triptych.js';

/** One file's bytes, or several named files. A zip stands for the files in it. */
export type Files =
  Uint8Array | ArrayBuffer | ReadonlyArray<{ name: string; bytes: Uint8Array | ArrayBuffer }>;

/** How to start a game. */
export interface Options {
  /** The same files, options and inputs always give the same game. Random by default. */
  seed?: number;
  /** In place of `seed`: gives the random numbers of `dfrotz -s`. */
  frotzSeed?: number;
  /** In place of `seed`: gives the random numbers of `glulxe --rngseed`. */
  glulxeSeed?: number;
  /** Offers a Glulx story no graphics, sound, timers or links. */
  textOnly?: boolean;
  /** A Glulx story's own files come as `save` and `restore` waits. Otherwise they last as long as the game. */
  dataFiles?: boolean;
  /** The screen's width in characters; 80 by default. */
  columns?: number;
  /** The screen's height in lines; 25 by default. */
  rows?: number;
  /** Which game to play when the files hold several. */
  pick?: string;
}

/** A loaded game. */
export interface Game {
  readonly info: Info;
  /**
   * Runs until the game needs something, or has done about `budget` instructions' work. Throws
   * once the game has stopped on a fault.
   */
  step(budget?: number): Step;
  /**
   * Answers the wait that the last step returned. If it does not fit, throws and changes nothing.
   * In a Glulx story it is for the `window` that it names, or else the first that it fits.
   */
  input(input: Input & { window?: number }): void;
  /**
   * The whole state of a story or an adventure, while it waits for the player or has ended. Throws
   * in the middle of a turn, which is when the wait is `busy`, `save` or `restore`.
   */
  snapshot(): Uint8Array<ArrayBuffer>;
  /**
   * Goes back to a snapshot, at any time. The game then waits as it did, and takes an `input`.
   * Throws, and changes nothing, if the snapshot is damaged or is of another game.
   */
  restore(snapshot: Uint8Array | ArrayBuffer): void;
  /** The picture or sound that an update has named. AIFF comes as WAV, which browsers can play. */
  resource(name: string): Blob | undefined;
  /** Releases its memory without waiting for the garbage collector. It cannot be used afterwards. */
  free(): void;
}

/** What `load`, `step` and `input` throw. */
export interface TriptychError extends Error, Details {}

/**
 * Finds the game among the files and readies it for its first `step`. Rejects with a
 * `TriptychError` if they hold no game that can be played, hold several, or are past a limit.
 */
export function load(files: Files, options?: Options): Promise<Game>;

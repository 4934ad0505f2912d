import type { Files, Game, Options } from '../pkg/triptych.js';

export type {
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
  FileKind,
  Files,
  Game,
  Info,
  Input,
  Kind,
  Mark,
  Menu,
  Milestone,
  Options,
  Paint,
  Run,
  Status,
  Step,
  Style,
  Time,
  TriptychError,
  Update,
  Wait,
} from '../pkg/triptych.js';

/**
 * Finds the game among the files and readies it for its first `step`. Rejects with a
 * `TriptychError` if they hold no game that can be played, hold several, or are past a limit.
 */
export function load(files: Files, options?: Options): Promise<Game>;

// What the player says, in English.

export default {
  language: 'en',
  /** @param {string} text */
  quoted: (text) => `“${text}”`,
  /** @type {(label: string, text: string) => string} */
  labelled: (label, text) => `${label}: ${text}`,

  // Opening
  opening: 'Opening…',
  whichOne: 'Which one would you like?',
  replaying: 'Replaying the moves…',
  startWithThem: 'Start this story again with them',
  /** @param {string} title */
  otherLink: (title) => `The link is for “${title}”. This is another story.`,
  otherRelease:
    'The link was made on another release of this game, and may lead elsewhere in this one.',
  followAnyway: 'Follow it anyway',
  /** @param {string} name */
  unreadable: (name) => `“${name}” could not be read.`,
  tryZip: 'Try its files, or a zip.',
  /** @type {(address: string | URL, cause: string) => string} */
  notFetched: (address, cause) => `“${address}” could not be fetched: ${cause}.`,
  fromFile: 'a page that is opened as a file may not read other files. Serve it from a web server',
  unreachable: 'its server cannot be reached, or does not let other sites read it (CORS)',
  /** @param {number} status */
  answered: (status) => `the server answered ${status}`,
  partExported:
    'The browser could not read all of the history, so older moves may be missing from the file.',
  partFailed:
    'Part of Triptych could not be downloaded. Check your connection, or reload the page.',
  tryAgain: 'Try again',
  badExport: 'That playthrough is damaged, or comes from a newer Triptych.',
  crashed:
    'Triptych has run out of memory, or into a bug of its own. You can carry on from the last move that was kept.',

  // A story
  story: 'Story',
  adventure: 'Adventure',
  storyText: 'Story text',
  /** @param {number} number */
  sideText: (number) => `Window ${number}`,
  status: 'Status',
  noStatus: 'This story shows no status.',
  onScreen: 'On the screen',
  command: 'Command',
  pressKey: 'Press a key',
  continue: 'Continue',
  more: 'More',
  text: 'Text',
  mute: 'Mute',
  badPictures: 'Some of this story’s pictures cannot be shown.',
  badSounds: 'Some of this story’s sounds are in a format that cannot be played here.',
  ended: 'The story has ended.',
  slow: 'The story is taking a long time.',
  stopped: 'The story has been stopped.',
  stop: 'Stop',
  carryOn: 'Carry on',
  startAgain: 'Start again',
  /** @type {(score?: number, moves?: number) => string[]} */
  score: (score, moves) => [`Score: ${score}`, `Moves: ${moves}`],
  /** @param {string} title */
  cover: (title) => `Cover of ${title}`,
  logs: { transcript: 'Download the transcript', recording: 'Download the recording' },
  logNames: { transcript: 'Transcript', recording: 'Recording' },

  // Files
  saving: {
    position: 'Save this position',
    data: 'Save the story’s data',
    commands: 'Save the commands',
  },
  restoring: {
    position: 'Restore a position',
    data: 'Load the story’s data',
    commands: 'Replay a list of commands',
  },
  savedGame: 'Saved game',
  name: 'Name',
  save: 'Save',
  downloadFile: 'Download',
  cancel: 'Cancel',
  chooseFile: 'Choose a file…',
  wouldNotKeep: 'This browser would not keep it. Download it instead.',
  noSaves: 'Nothing is saved in this browser for this story.',

  // History
  undo: 'Undo',
  redo: 'Redo',
  history: 'History',
  startOver: 'Start over',
  close: 'Close',
  dismiss: 'Dismiss',
  turns: 'Transcript',
  branches: 'Branches',
  search: 'Search the transcript',
  earlier: 'Earlier turns',
  later: 'Later turns',
  nothingFound: 'Nothing matches.',
  beginning: 'The beginning',
  goHere: 'Play from here',
  youAreHere: 'You are here',
  go: 'Go there',
  current: 'Being played',
  branchName: 'Name of the branch',
  link: 'Copy link',
  copied: 'The link to this moment has been copied.',
  copyThis: 'The link to this moment:',
  noLink: 'This history is too long for a link, or part of it is lost. Export it instead.',
  transcript: 'Download text',
  export: 'Export',
  import: 'Import…',
  notKept: 'Not kept',
  nothingKept: 'Nothing is being kept: this browser’s storage is full or blocked. You can play on.',
  download: 'Download the playthrough',
  notShelved: 'There is no room for this story on the shelf, so you will need its file again.',
  damaged: 'Part of the autosave was damaged, and has been set aside.',
  downloadDamaged: 'Download that part',
  restoreOne: 'Restore a position that came with the story?',
  restored: 'The saved position has been restored.',
  imported: 'The playthrough has been imported.',
  /** @param {number} moves */
  linkStopped: (moves) =>
    `The link does not fit this game after move ${moves}, or was stopped there.`,
  linked: 'This is the moment that the link leads to.',
  /** @param {number} count */
  carriedOver: (count) => `This game has changed since you played it. Moves replayed: ${count}.`,
  /** @param {string} place */
  leftAt: (place) => `You had left off at “${place}”.`,
  found: 'The moves from your last visit could not be read at first, and have now been found.',
  backToOwn: 'Back to my own game',
  startedOver: 'Started over. Your earlier game is under History.',
  /** @param {number} moves */
  resumed: (moves) => `Resumed where you left off, after move ${moves}.`,
  /** @param {number} moves */
  move: (moves) => `Move ${moves}`,
  /** @param {number} number */
  branch: (number) => `Branch ${number}`,
  /** @param {number} moves */
  parts: (moves) => (moves ? `branches off after move ${moves}` : 'from the beginning'),

  // Less typing
  shortcuts: 'Shortcuts',
  send: 'Send',
  deleteWord: 'Delete the last word',
  keyboard: 'Keyboard',
  keys: {
    ArrowLeft: 'Left',
    ArrowUp: 'Up',
    ArrowDown: 'Down',
    ArrowRight: 'Right',
    Enter: 'Enter',
    ' ': 'Space',
    Escape: 'Esc',
    Backspace: 'Backspace',
  },
  help: 'Help',
  howToPlay: 'How to play',
  isNew: 'New to this?',
  noThanks: 'No, thanks',
  advice: {
    story: [
      'You are the main character. Say what you do in a few words, then press Enter.',
      'Name a direction to move. Look closely at whatever the text mentions, and take what you can.',
      'Tap a word of the story to add it to your command.',
      'Try anything: every move is saved, and can be undone.',
    ],
    adventure: [
      'You are the main character. Read, then press an underlined word or a button.',
      'The compass leads to other places. Press something in your bag to use it.',
      'Try anything: every move is saved, and can be undone.',
    ],
  },
  examples: 'This story knows, among others:',
  keyAdvice:
    '↑ brings back a command, → completes a word, and F2 reads the status line aloud in a screen reader.',

  // Settings
  settings: 'Settings',
  setting: {
    theme: 'Theme',
    size: 'Text size',
    typeface: 'Typeface',
    width: 'Column',
    hasShortcuts: 'Buttons for common commands',
    hasCompletion: 'Suggest words as I type',
    hasTapping: 'Tap a word to add it',
  },
  choice: {
    auto: 'Auto',
    light: 'Light',
    dark: 'Dark',
    sepia: 'Sepia',
    contrast: 'High contrast',
    serif: 'Serif',
    sans: 'Sans',
    mono: 'Mono',
    narrow: 'Narrow',
    medium: 'Medium',
    wide: 'Wide',
  },

  // The map
  map: 'Map',
  list: 'List',
  zoomIn: 'Zoom in',
  zoomOut: 'Zoom out',
  showAll: 'Show the whole map',
  enlarge: 'Enlarge',
  closeMap: 'Close the map',
  mapKeys: 'Arrow keys move the map, and + and − zoom. List gives it as text.',
  noMap: 'There is no map so far: this story has not shown where you are.',
  lost: 'Where you are now cannot be told.',
  surveying: 'Drawing the map…',
  room: 'Room',
  oneWay: 'not walked back',
  /** @type {(way: string, room: string) => string} */
  leadsTo: (way, room) => `${way} to ${room}`,
  bearings: {
    north: 'north',
    south: 'south',
    east: 'east',
    west: 'west',
    northeast: 'northeast',
    northwest: 'northwest',
    southeast: 'southeast',
    southwest: 'southwest',
    up: 'up',
    down: 'down',
    in: 'in',
    out: 'out',
  },

  // A picture
  picture: 'Picture',
  colour: 'Colour',
  noColour: 'none',
  script: 'Script',
  problems: 'Problems',
  downloadPng: 'Download PNG',
  downloadScript: 'Download script',

  // Replaying
  changes: 'Changes',
  before: 'Before',
  after: 'Now',
  /** @param {number} count */
  mayWalk: (count) => `That may be a list of commands (lines: ${count}).`,
  walk: 'Play them from the beginning',
  /** @param {number} count */
  walked: (count) => `Commands played from the beginning: ${count}.`,
  /** @type {(count: number, changed: number) => string} */
  replayed: (count, changed) =>
    `Moves replayed on the new build: ${count}. Replies that changed: ${changed}.`,
  /** @type {(command: string, left: number) => string} */
  stoppedAt: (command, left) => `It stopped before “${command}”. Moves left: ${left}.`,
  mayBeBuild: 'This may be a new build of a game that you have played.',
  replayAnyway: 'Replay my moves on it',

  inspector: {
    title: 'Inspector',
    open: 'Inspect',
    offer: 'The inspector can show where it went wrong.',
    step: 'Step',
    goTo: 'Go to address',
    code: 'Code',
    breakpoint: 'Breakpoint',
    held: 'Paused',
    armed: 'It will pause at its next instruction.',
    stack: 'Stack',
    variables: 'Variables',
    objects: 'Objects',
    dictionary: 'Dictionary',
    matched: 'Run by the last press',
    carried: 'Carried',
    bitmaps: 'Bitmaps',
  },
};

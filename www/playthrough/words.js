// What the history's controls say. Around a French adventure, its young readers need French.

const ENGLISH = {
  language: 'en',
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
  noLink: 'The start of this history is lost, so it can have no link. Export it instead.',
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
  imported: 'The playthrough has been imported.',
  linked: 'This is the moment that the link leads to.',
  backToOwn: 'Back to my own game',
  startedOver: 'Started over. Your earlier game is under History.',
  /** @param {number} moves */
  resumed: (moves) => `Resumed where you left off, after move ${moves}.`,
  /** @param {number} moves */
  move: (moves) => `Move ${moves}`,
  /** @param {number} number */
  branch: (number) => `Branch ${number}`,
  /** @param {number} moves */
  parts: (moves) => (moves ? `parts after move ${moves}` : 'from the beginning'),
};

/** @type {typeof ENGLISH} */
const FRENCH = {
  language: 'fr',
  undo: 'Annuler',
  redo: 'Rétablir',
  history: 'Historique',
  startOver: 'Recommencer',
  close: 'Fermer',
  dismiss: 'Fermer le message',
  turns: 'Récit',
  branches: 'Chemins',
  search: 'Chercher dans le récit',
  earlier: 'Tours précédents',
  later: 'Tours suivants',
  nothingFound: 'Rien ne correspond.',
  beginning: 'Le début',
  goHere: 'Reprendre ici',
  youAreHere: 'Tu es ici',
  go: 'Y aller',
  current: 'En cours',
  branchName: 'Nom du chemin',
  link: 'Lien',
  copied: 'Le lien vers ce moment est copié.',
  copyThis: 'Le lien vers ce moment\u00a0:',
  noLink: 'Le début de cette partie est perdu\u00a0: pas de lien possible. Exporte-la plutôt.',
  transcript: 'Télécharger',
  export: 'Exporter',
  import: 'Importer…',
  notKept: 'Non gardé',
  nothingKept:
    'Rien n’est gardé\u00a0: le stockage du navigateur est plein ou bloqué. Tu peux continuer.',
  download: 'Télécharger la partie',
  notShelved: 'Il n’y a plus de place sur l’étagère\u00a0: il te faudra rouvrir le fichier.',
  damaged: 'Une partie de la sauvegarde était abîmée et a été mise de côté.',
  downloadDamaged: 'La télécharger',
  restoreOne: 'Reprendre une sauvegarde fournie avec l’histoire\u00a0?',
  imported: 'La partie a été importée.',
  linked: 'Voici le moment où mène le lien.',
  backToOwn: 'Revenir à ma partie',
  startedOver: 'Nouvelle partie. L’ancienne reste dans l’historique.',
  resumed: (moves) => `Tu reprends où tu en étais, après le tour ${moves}.`,
  move: (moves) => `Tour ${moves}`,
  branch: (number) => `Chemin ${number}`,
  parts: (moves) => (moves ? `bifurque après le tour ${moves}` : 'depuis le début'),
};

/** @typedef {typeof ENGLISH} Words */

/** @param {import('../../api/index.js').Info} info */
export function wordsFor({ kind, language = kind === 'adventure' ? 'fr' : 'en' }) {
  return /^fr\b/i.test(language) ? FRENCH : ENGLISH;
}

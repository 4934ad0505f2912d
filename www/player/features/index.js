// The features of a story or an adventure. Each is a small function that adds its controls and
// listens to the game, and fetches the rest of itself when that is first used. Their controls
// appear in this order.

import { addCards } from './cards/index.js';
import { addFiles } from './files/index.js';
import { addHistory } from './history/index.js';
import { addIllustration } from './illustration/index.js';
import { addInspectorToMenu } from './inspector/index.js';
import { addMap } from './map/index.js';
import { addNarration } from './narration/index.js';
import { addPapers } from './papers/index.js';
import { addRemarks } from './remarks/index.js';
import { addSound } from './sound/index.js';
import { addSpeech } from './speech/index.js';
import { addStop } from './stop/index.js';
import { addTests } from './tests/index.js';
import { addTypingAids } from './typing/index.js';

/** @type {import('./context.js').Feature[]} */
export const FEATURES = [
  addHistory,
  addMap,
  addCards,
  addTypingAids,
  addPapers,
  addFiles,
  addSound,
  addSpeech,
  addNarration,
  addStop,
  addIllustration,
  addRemarks,
  addTests,
  addInspectorToMenu,
];

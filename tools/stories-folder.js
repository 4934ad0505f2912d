import { resolve } from 'node:path';
import { root } from './commands.js';

/** Where the third-party stories are, if anywhere. They are not part of the project. */
export const storiesFolder = resolve(root, process.env.STORIES || '../shared/stories');

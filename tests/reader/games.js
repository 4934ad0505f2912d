// The games that the reader plays, and the game, host and device that a seed stands for.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../tools/commands.js';
import { storiesFolder } from '../../tools/stories-folder.js';

const OURS = [
  'samples/third-panel.z5',
  'samples/lighthouse/en.adv',
  'samples/lighthouse/fr.adv',
  'tests/stories/cellar/story.z5',
  'tests/stories/cellar/story.ulx',
  'tests/stories/hints/story.z5',
  'tests/stories/manor/story.z3',
  'tests/stories/manor/story.z6',
];
const FOLDERS = ['games', 'glulx/games', 'glulx/more'];
const STORY = /\.(z[1-8]|zblorb|ulx|gblorb|blb)$/;

/** `drop` and `address` are the page, given its game in those ways. The scripts make an embed. */
const HOSTS = ['drop', 'loader.js', 'address', 'triptych.js'];

const stemOf = (name) => name.replace(/\.\w+$/, '');

/** A Blorb that is named like a story holds that story's pictures, and is no game of its own. */
function gamesIn(folder) {
  const path = join(storiesFolder, folder);
  const names = existsSync(path) ? readdirSync(path).filter((it) => STORY.test(it)) : [];
  const isResource = (name) =>
    name.endsWith('.blb') && names.some((it) => it !== name && stemOf(it) === stemOf(name));
  const resourcesOf = (name) => names.filter((it) => isResource(it) && stemOf(it) === stemOf(name));
  return names
    .filter((name) => !isResource(name))
    .sort()
    .map((name) => ({
      name: `${folder}/${name}`,
      paths: [name, ...resourcesOf(name)].map((it) => join(path, it)),
    }));
}

export const GAMES = [
  ...OURS.map((name) => ({ name, paths: [join(root, name)] })),
  ...FOLDERS.flatMap(gamesIn),
];

export const missingStories =
  GAMES.length === OURS.length &&
  `There are no third-party stories in ${storiesFolder}, so only ours are played. Set STORIES.`;

/** Seeds in a row go through every game, then through every device and host. */
export function planFor(seed) {
  const game = GAMES[seed % GAMES.length];
  const round = Math.floor(seed / GAMES.length);
  const host = HOSTS[Math.floor(round / 2) % HOSTS.length];
  return {
    game,
    isPhone: round % 2 === 1,
    // The page's address names only one file.
    host: host === 'address' && game.paths.length > 1 ? 'drop' : host,
    isEmbed: host.endsWith('.js'),
  };
}

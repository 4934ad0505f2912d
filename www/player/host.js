// What differs between the pages that hold a player. The player asks its host, and never where it is.

/** @import { Build } from '../../pkg/triptych.js' */
/** @import { Entry, Files } from '../sources.js' */
/** @import { News } from '../ui/notice.js' */
/** @import { Context, Feature } from './features/context.js' */

/**
 * @typedef {object} Host
 * @property {Feature[]} features Besides the player's own, for each story or adventure.
 * @property {boolean} [ownsAddress] The page's address is about the game in play, and nothing else.
 * @property {boolean} [isPersonal] Only the reader gives the player files, so an export's notes are theirs.
 * @property {boolean} [hasAttention] The reader came for the player, so it may speak before it is used.
 * @property {boolean} [showsMistakes] An author's mistakes are shown, and not only logged.
 * @property {boolean} [needsAllImages] A picture's images are all fetched before it opens.
 * @property {'page'} [pictureTools] What stands beside a picture, whatever the `controls` are.
 * @property {(hasSameFiles: boolean) => 'keep' | 'follow' | 'reset'} pictureSettings What becomes of
 *   them when a game opens. To follow is to keep all but those whose defaults the author has changed.
 * @property {(name: string, isOn: boolean) => void} [setState] Hears of the theme and the keyboard.
 * @property {(count: number) => void} [checkCount] Throws if so many files may not be dropped or
 *   picked. Without it, the limit is that of one game.
 * @property {(entries: Entry[]) => Promise<boolean>} [takeUnread] Sees what was dropped or picked
 *   before it is read or held to one game's limits. Says whether it has had another use for it.
 * @property {(files: Files) => Promise<Files | undefined>} [revise] Gives the files to open in place
 *   of dropped ones, if those are a change to the game in play.
 * @property {(files: Files, error: unknown) => Promise<boolean>} [takeRefused] Says whether it has a
 *   use for dropped files that did not open.
 * @property {(files: Files) => unknown} [edit] Opens a game's files in the editor.
 * @property {(warnings: string[]) => void} [warn] Hears the warnings about a game that has opened.
 * @property {(build: Build) => void} [identify] May change what is known of a build.
 * @property {(opening: import('./game/opening.js').Opening) => Promise<void>} [prepare] A story or an
 *   adventure is not shown until this has settled.
 * @property {(context: Context, earlier?: import('../store/builds.js').EarlierBuild) => Promise<News | undefined>} [greet]
 *   Takes the place of all that is replayed, offered and said when a game opens.
 */

/** Someone else's page. @type {Host} */
export const EMBED = { features: [], pictureSettings: () => 'keep' };

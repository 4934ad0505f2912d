// One HTML file with the player and a game inside it.

import { combinedModuleWith } from './machines.js';

/** @import { ModuleName } from './machines.js' */
/** @typedef {{ name: string, base64: string }} PackedFile */

const STYLE =
  'html,body{height:100%;margin:0;color-scheme:light dark}triptych-player{height:100%}[controls]{box-sizing:border-box;max-width:1000px;margin:auto;padding:8px}';
const START = `
const files = JSON.parse(document.getElementById('game').textContent);
const player = document.querySelector('triptych-player');
Object.assign(player, JSON.parse(player.dataset.settings));
const bytesOf = (base64) => {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
};
player.load(files.map(({ name, base64 }) => new File([bytesOf(base64)], name))).then(() => {
  if (!matchMedia('(pointer: coarse)').matches) player.focus();
});`;

/**
 * How the player's code is cut into parts. `tools/build-parts.js` makes it.
 * @typedef {object} PartIndex
 * @property {string} entry
 * @property {Record<string, string[]>} needs For each part, all that must be there to run it.
 * @property {Record<ModuleName, string[]>} players All that a game on each module may use.
 * @property {string} decoder The module for sounds that a browser may not decode.
 * @property {ModuleName} [onlyModule]
 */

/**
 * The module for a published game, which must do without any other.
 * @param {ModuleName} used
 * @param {Pick<import('./index.js').Info, 'illustration' | 'format' | 'kind'>} info
 */
export const moduleToPublish = (used, { illustration, format, kind }) =>
  illustration ? combinedModuleWith(format ?? kind, 'picture') : used;

/**
 * The parts that a published game must carry.
 * @param {PartIndex} index
 * @param {ModuleName} module
 * @param {Pick<import('./index.js').Info, 'needsDecoder'>} info
 */
export const partsToPublish = ({ players, needs, decoder }, module, { needsDecoder }) => [
  ...new Set([...players[module], ...(needsDecoder ? needs[decoder] : [])]),
];

/**
 * A script that defines the element, with these parts inside it. It fetches any others.
 * @param {unknown} start The function that is made of `www/player/start.js`, or its text.
 * @param {PartIndex} index
 * @param {[string, unknown][]} parts Each one's name, and its function or the text of that.
 */
export function playerScript(start, index, parts) {
  const inside = parts.map(([name, part]) => `${JSON.stringify(name)}:${part}`);
  return `(${start})(${JSON.stringify(index)},{${inside}});\n`;
}

/** What a part's file has around its function. */
export const PART_FILE = [
  "document.currentScript.dispatchEvent(new CustomEvent('part',{detail:",
  '}))\n',
];

/**
 * @param {string} script
 * @param {{ title: string, kind: import('./index.js').Kind, language?: string }} info
 * @param {PackedFile[]} files
 * @param {object} [settings] The player's properties, for a picture.
 */
export function publishedPage(script, { title, kind, language }, files, settings = {}) {
  const asText = (/** @type {string} */ text) =>
    text.replace(/[&<>"]/g, (it) => `&#${it.charCodeAt(0)};`);
  // In a script, only these can end the element or change how it is read.
  const code = script.replace(/<(?=\/script|!--)/gi, '\\x3c');
  return `<!doctype html>
<html${language ? ` lang="${asText(language)}"` : ''}>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>${asText(title)}</title>
<style>${STYLE}</style>
<body>
<triptych-player${kind === 'picture' ? ' controls="options"' : ''} data-settings="${asText(JSON.stringify(settings))}"></triptych-player>
<noscript>This needs JavaScript.</noscript>
<script type="application/json" id="game">${JSON.stringify(files).replaceAll('<', '\\u003c')}</script>
<script>${code}</script>
<script>{${START}
}</script>
</html>
`;
}

// One HTML file with the player and a game inside it.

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
 * @param {string} script The text of `triptych.js`.
 * @param {{ title: string, kind: import('./index.js').Kind, language?: string }} info
 * @param {PackedFile[]} files
 * @param {object} [look]
 * @param {object} [look.settings] The player's properties, for a picture.
 * @param {string[]} [look.styles] The author's style sheets, with their files inside them.
 */
export function publishedPage(
  script,
  { title, kind, language },
  files,
  { settings = {}, styles = [] } = {},
) {
  const asText = (/** @type {string} */ text) =>
    text.replace(/[&<>"]/g, (it) => `&#${it.charCodeAt(0)};`);
  // In a script, only these can end the element or change how it is read.
  const code = script.replace(/<(?=\/script|!--)/gi, '\\x3c');
  const sheets = styles.map((it) => `<style>${it.replace(/<(?=\/style)/gi, '\\3c ')}</style>\n`);
  return `<!doctype html>
<html${language ? ` lang="${asText(language)}"` : ''}>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>${asText(title)}</title>
<style>${STYLE}</style>
${sheets.join('')}<body>
<triptych-player${kind === 'picture' ? ' controls="options"' : ''}${sheets.length > 0 ? ' stylesheet' : ''} data-settings="${asText(JSON.stringify(settings))}"></triptych-player>
<noscript>This needs JavaScript.</noscript>
<script type="application/json" id="game">${JSON.stringify(files).replaceAll('<', '\\u003c')}</script>
<script>${code}</script>
<script>{${START}
}</script>
</html>
`;
}

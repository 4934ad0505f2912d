// Pages of the shapes that Parchment, Quixe and the competition's site make, with our script in the
// place of theirs.

import { readFileSync } from 'node:fs';

const PORTS = `<div id="gameport"><div id="windowport"></div>
  <div id="loadingpane">Loading...</div><div id="errorpane" style="display:none"></div></div>`;
const LAYOUT = '#gameport { position: absolute; inset: 0 } #windowport { height: 100% }';

export const script = (code) => `<script>${code}</script>`;
export const options = (values, name = 'parchment_options') =>
  script(`${name} = ${JSON.stringify(values)}`);

export const pageWith = (head, { ours = '/loader.js', body = PORTS } = {}) =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Play</title>
  <style>${LAYOUT}</style><script src="${ours}" data-parchment></script>${head}</head>
  <body class="play">${body}</body></html>`;

export const base64Of = (path) => readFileSync(path, 'base64');

/** The script in which Inform's template for Quixe has the story. */
export const quixeScript = (path) =>
  `$(document).ready(function() {\n  GiLoad.load_run(null, '${base64Of(path)}', 'base64');\n});`;

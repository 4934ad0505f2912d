// A style sheet of the kind that is written for Quixe, with rules that must not reach the player's own parts.

import { readFileSync } from 'node:fs';
import { fixture } from './files.js';

export const STYLES = fixture('events/styles.ulx');

export const STYLESHEET = {
  'look.css': `@import 'art/type.css';
    .WindowFrame { position: absolute; background: #102 url(art/paper.png) }
    .BufferWindow { padding: 6px 10px; color: lavender; font: 15px/20px Own, serif }
    #gameport .Style_user1 { color: #ffc800 !important; font-size: 20px !important }
    .WindowRock_1 .Style_user2 { letter-spacing: 3px }
    .WindowRock_202 { color: cyan }
    .Style_alert::after { content: '</style>' }
    .toolbar { display: none }
    button, h1 { color: red }
    p { font-size: 90px }`,
  // The tests ask only whether the font is known to the page.
  'art/type.css': '@font-face { font-family: Own; src: url(own.woff2) }',
  'art/own.woff2': 'wOF2',
  'art/paper.png': readFileSync(fixture('../formats/picture-1/blue.png')),
};

/** Adds `/styled.html`, which embeds the story with the sheet. */
export function serveStylesheet(site) {
  for (const [name, contents] of Object.entries(STYLESHEET)) site.set(`/look/${name}`, contents);
  site.set('/styles.ulx', readFileSync(STYLES)).set(
    '/styled.html',
    `<!doctype html><html lang="en"><title>Styled</title><style>::part(style-note) { word-spacing: 5px }</style>
    <main><h1>Styled</h1><script src="loader.js" data-story="styles.ulx" data-stylesheet="look/look.css"></script></main>`,
  );
}

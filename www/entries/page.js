// The entry of page.js, which starts the landing page. It runs after the style sheet has come, so a
// game is given its real size, and before the page's body is read.

import { PARTS } from '../player/loader.js';
import { start } from '../player/start.js';

const story = new URLSearchParams(location.search).get('story');
const { classList } = document.documentElement;
const parsed = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));

// Drawing the landing page would only hold up a game that the address names.
classList.toggle('is-opening', Boolean(story) || /[#&](game|adventure)=/.test(location.hash));
if (start({ fetch: () => parsed.then(() => PARTS.fetch()) }) && story) PARTS.preload(story);

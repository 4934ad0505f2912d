// The script of a published page. It is large, so it is a part by itself.

export { default as script } from 'text-of:triptych.js';

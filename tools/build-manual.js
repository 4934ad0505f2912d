// Makes web pages of docs/.

import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { styles } from './bundle.js';
import { root } from './commands.js';

const docs = join(root, 'docs');

/** @param {string} folder */
export function buildManual(folder) {
  for (const name of readdirSync(docs, { recursive: true, encoding: 'utf8' }).map((it) =>
    it.replaceAll('\\', '/'),
  )) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    if (name.endsWith('.png')) copyFileSync(join(docs, name), join(folder, name));
    if (name.endsWith('.md')) writeFileSync(join(folder, pageName(name)), pageOf(name));
  }
  writeFileSync(join(folder, 'manual.css'), styles('www/ui/manual.css'));
}

/** @param {string} name */
const pageName = (name) => name.replace('README.md', 'index.md').replace(/\.md\b/, '.html');

/** @param {string} name */
function pageOf(name) {
  const text = readFileSync(join(docs, name), 'utf8');
  const top = '../'.repeat(name.split('/').length - 1);
  const marked = new Marked(gfmHeadingId(), {
    renderer: {
      link({ href, tokens }) {
        const label = this.parser.parseInline(tokens);
        if (/^(https?:|#)/.test(href)) return false;
        // The source code is not there.
        if (posix.join(posix.dirname(name), href).startsWith('..')) return label;
        return `<a href="${pageName(href).replace('examples.html', '../examples/index.html')}">${label}</a>`;
      },
    },
  });
  const body = `${marked.parse(text)}`
    .replaceAll('<pre>', '<pre tabindex="0">')
    .replaceAll('<table>', '<table tabindex="0">')
    .replace(/<thead>\s*<tr>\s*(<th><\/th>\s*)+<\/tr>\s*<\/thead>/g, '')
    .replaceAll('<th></th>', '<td></td>');
  const isFrench = name.includes('.fr.');
  return `<!doctype html>
<html lang="${isFrench ? 'fr' : 'en'}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text.match(/^# (.*)/)?.[1]} – Triptych</title>
<link rel="stylesheet" href="${top}manual.css">
<nav><a href="${top}../index.html">Triptych</a> · <a href="${top}index.html">${isFrench ? 'Manuel' : 'Manual'}</a></nav>
<main>
${body}</main>
</html>
`;
}

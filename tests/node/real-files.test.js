// Files as they are found on the web, or come from other systems and editors.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import { load } from 'triptych-player';
import { assemble, blorb } from '../support/assemble.js';
import { SAMPLE, fixture, scratch } from '../support/files.js';
import { words } from '../support/media.js';
import { advance, cli, dfrotz, start } from '../support/play.js';

const STORY = readFileSync(SAMPLE);
const PNG = readFileSync('tests/formats/picture-1/red.png');
const SCRIPT = 'DEFINE_BITMAP p 4 4\nSTORE "a"\nFETCH_BITMAP_INTO p\nRETURN_BITMAP p\n';
const SOURCE = 'adventure: Door\nroom hall: The hall\n> Bare.\n';
const files = (all) => Object.entries(all).map(([name, it]) => ({ name, bytes: Buffer.from(it) }));
const infoOf = async (all, options) => (await load(files(all), options)).info;
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

for (const [name, wrap] of [
  ['Parchment', (it) => `processBase64Zcode('${it}')`],
  [
    'Quixe',
    (it) => `$(document).ready(function() {\n  GiLoad.load_run(null, '${it}', 'base64');\n});`,
  ],
  ['Triptych', (it) => `player.load(Uint8Array.from(atob('\n${it}\n'), (a) => a.charCodeAt(0)));`],
  ['broken lines', (it) => `\ufeffstory = "${it.replace(/.{76}/g, '$&\\\r\n')}";`],
  ['a data address', (it) => `var story = "data:application/x-zmachine;base64,${it}";`],
]) {
  test(`a story in a web release’s script is played, loose or zipped (${name})`, async () => {
    const script = Buffer.from(wrap(STORY.toString('base64')));
    const site = { 'play.html': Buffer.from('<html>'), 'interpreter/Tale.z5.js': script };
    const engine = Buffer.from(`load("${Buffer.from('\0asm'.repeat(500)).toString('base64')}")`);
    const expected = { ...(await load(STORY)).info, title: 'Tale' };
    assert.deepEqual(await infoOf({ 'Tale.z5.js': script }), expected);
    assert.deepEqual(await infoOf({ 'a.zip': zipSync({ ...site, 'zvm.js': engine }) }), expected);
    assert.deepEqual(await infoOf({ ...site, 'Tale.z5': STORY }), expected);
  });
}

test('such a script that is cut off, or is for another system, says so', async () => {
  const script = (bytes) => `processBase64Zcode('${bytes.toString('base64')}')`;
  await assert.rejects(infoOf({ 'a.js': script(STORY).slice(0, 2001) }), { code: 'truncated' });
  const tads = Buffer.concat([Buffer.from('TADS2 bin'), Buffer.alloc(900)]);
  await assert.rejects(infoOf({ 'a.js': script(tads) }), /is a TADS 2 story/);
});

/** A zip whose image has these bytes for a name, and perhaps Info-ZIP's field with it in UTF-8. */
function windowsZip(name, bytes, { isStated, script = SCRIPT, hasDescriptor = true } = {}) {
  const [own, stand] = [
    Buffer.from(`${bytes}2e706e67`, 'hex'),
    `${'X'.repeat(bytes.length / 2)}.png`,
  ];
  const field = Buffer.concat([Buffer.of(1), words(crc32(own)).reverse(), Buffer.from(name)]);
  const descriptor = Buffer.from(JSON.stringify({ script: 'p.bvm', images: { a: name } }));
  const zip = zipSync({
    [stand]: [PNG, isStated ? { extra: { 0x7075: field } } : {}],
    'p.bvm': Buffer.from(script),
    ...(hasDescriptor && { 'p.json': descriptor }),
  });
  const text = Buffer.from(zip)
    .toString('latin1')
    .replaceAll(stand, () => own.toString('latin1'));
  return { 'a.zip': Buffer.from(text, 'latin1') };
}

test('a zip from Windows opens, or is told that its names are the cause', async () => {
  const isDrawn = async (all) => advance(await load(files(all))).of('image').length === 1;
  assert.ok(await isDrawn(windowsZip('carrossé.png', '636172726f737382')));
  for (const [name, bytes] of [
    ['кузов.png', 'aae3a7aea2'],
    ['車体.png', '8ed491cc'],
  ]) {
    assert.ok(await isDrawn(windowsZip(name, bytes, { isStated: true })));
    const message = /does not say which alphabet its names are in.*Unpack the zip/;
    await assert.rejects(infoOf(windowsZip(name, bytes)), { code: 'missing-files', message });
    const script = SCRIPT.replace('"a"', `"${name.slice(0, -4)}"`);
    const { warnings } = await infoOf(windowsZip(name, bytes, { script, hasDescriptor: false }));
    assert.match(warnings[0], message);
  }
});

for (const [name, text, message] of [
  ['p.json', utf16('{ "script": "p.bvm" }'), /is UTF-16 text/],
  ['p.json.txt', utf16('{ "script": "p.bvm" }').swap16(), /is UTF-16 text/],
  ['car.json', '{\n“script”: “p.bvm”\n}', /line 2.*curly quotes/],
  ['car.json', '{ "script": “p.bvm” }', /curly quotes/],
  ['car.json', '{ "images": { "a": "a.png" } }', /has no “layers”, and no “script”/],
  ['P.JSON', '{ "color": "#ff0000" }', /has no “layers”, and no “script”/],
]) {
  test(`a descriptor with a mistake is told it, alone or beside its script: ${message}`, async () => {
    await assert.rejects(infoOf({ [name]: text, 'p.bvm': SCRIPT, 'a.png': PNG }), { message });
    await assert.rejects(infoOf({ [name]: text }), name === 'P.JSON' ? /no “script”/ : { message });
  });
}

test('other JSON beside a script is none of our business', async () => {
  const all = { 'p.bvm': SCRIPT, 'a.png': PNG, 'package.json': '{ "scripts": {}, "images": [] }' };
  assert.equal((await infoOf(all)).warnings, undefined);
});

for (const [mistake, text, message] of [
  ['a source in UTF-16', utf16(SOURCE), /is UTF-16 text/],
  ['a script in UTF-16', utf16(SCRIPT), /is UTF-16 text/],
  ['a script in Latin-1', Buffer.from(`# é\n${SCRIPT}`, 'latin1'), /is not UTF-8/],
  ['a script with curly quotes', SCRIPT.replace('"a"', '“a”'), /Line 2.*quote/],
  ['a misspelt instruction', SCRIPT.replace('STORE', 'STROE'), /Line 2.*STROE/],
  ['a misspelt last instruction', SCRIPT.replace('RETURN_', 'RETRUN_'), /Line 4.*RETRUN/],
  ['a misspelt room', SOURCE.replace('room', 'rooom'), /Line 2/],
  ['a title with no colon', SOURCE.replace(':', ''), /Line 1/],
]) {
  test(`${mistake}, saved as .txt, is told so`, async () => {
    await assert.rejects(infoOf({ 'mine.txt': text }), { code: 'syntax', message });
  });
}

test('notes that quote a script are no second picture', async () => {
  const all = { 'p.bvm': SCRIPT, 'a.png': PNG, 'notes.txt': `Try this\n${SCRIPT}` };
  assert.equal((await infoOf(all)).title, 'p');
});

test('a descriptor’s unknown keys earn a warning', async () => {
  const descriptor =
    '{ "script": "p.bvm", "colour": "#f00", "images": { "a": { "file": "a.png", "left": 3 } } }';
  const { warnings } = await infoOf({ 'p.json': descriptor, 'p.bvm': SCRIPT, 'a.png': PNG });
  assert.match(
    warnings.join('\n'),
    /^“p.json” has “colour”.* color\.\n“p.json” has “left”.* x, y\.$/,
  );
});

test('what cannot be read is named, and does not block a good story', async () => {
  const zip = zipSync({ 'other.z5': STORY });
  const bad = { 'cut.zip': zip.subarray(0, 200), 'cut.z5': STORY.subarray(0, 99), 'a.rar': 'Rar!' };
  const more = { 'outer.zip': zipSync({ 'inner.zip': zip }), 'readme.txt': 'Have fun.' };
  const { title, warnings } = await infoOf({ ...bad, ...more, 'good.z5': STORY });
  assert.equal(title, 'good');
  assert.match(
    warnings.join('\n'),
    /“cut.zip” is a zip that is damaged.*“cut.z5”.*“a.rar”.*inner.zip\.$/s,
  );
  await assert.rejects(infoOf({ 'cut.zip': bad['cut.zip'] }), { code: 'damaged' });
});

/** A Blorb that gives its story a title, and may say which story that is. */
function titled(story) {
  const metadata =
    '<ifindex><story><bibliographic><title>Blorb</title></bibliographic></story></ifindex>';
  const header = story && [2, 3, 18, 19, 20, 21, 22, 23, 28, 29, 0, 0, 0].map((at) => story[at]);
  return blorb([], ['IFmd', metadata], ...(header ? [['IFhd', header]] : []));
}

test('a Blorb goes only with the story that it names', async () => {
  const other = readFileSync(fixture('echo/story.z5'));
  const refused = await infoOf({ 'tale.z5': STORY, 'tale.blb': titled(other) });
  assert.equal(refused.title, 'tale');
  assert.match(refused.warnings[0], /“tale.blb” is for another story/);
  const both = { 'tale.z5': STORY, 'a.blb': titled(other), 'b.blb': titled(STORY) };
  assert.equal((await infoOf(both)).title, 'Blorb');
  const pile = { 'tale.z5': STORY, 'other.z5': other, 'other.blb': titled() };
  assert.equal((await infoOf(pile, { pick: 'tale.z5' })).title, 'tale');
  assert.equal((await infoOf(pile, { pick: 'other.z5' })).title, 'Blorb');
});

test('a story that states no checksum takes a save with the sum, and Frotz takes its own', async (t) => {
  const story = Buffer.from(readFileSync(fixture('saves/story.z3'))).fill(0, 0x1a, 0x1e);
  const sum = story.subarray(64).reduce((a, b) => (a + b) & 0xffff, 0);
  const { game, send } = await start(story);
  const saved = Buffer.from(send('s').wait.bytes);
  send({ type: 'saved' });
  const withSum = (value) => (saved.writeUInt16BE(value, 28), { type: 'file', bytes: saved });
  const [storyPath, savePath] = ['a.z3', 'a.qzl'].map((it) => join(scratch(t), it));
  writeFileSync(storyPath, story);
  writeFileSync(savePath, saved);
  assert.match(dfrotz([storyPath], `r\n${savePath}\nq\n`), /Stack 11 22 33/);
  send('r');
  assert.throws(() => game.input(withSum(sum + 1)), { code: 'bad-save' });
  assert.match(send(withSum(sum)).text, /Stack 11 22 33/);
});

test('an illegal extended opcode is named by its own number', async () => {
  await assert.rejects(start(assemble({ code: 'be 0e ff' })), /illegal opcode be 0e \(EXT:14\)/);
  await assert.rejects(
    start(assemble({ version: 3, code: 'be 0e ff' })),
    /illegal opcode be\b(?! 0e)/,
  );
});

test('a save that asks for a name suggests the story’s own', async (t) => {
  const story = fixture('named-data/story.z5');
  const { wait } = (await start(story)).opening;
  assert.deepEqual([wait.name, wait.suggestion], [undefined, 'PREFS.AUX']);
  const cwd = scratch(t);
  assert.match(cli(['play', story], '\n', { cwd }).stdout, /restore with prompt=0: 4 bytes/);
  assert.ok(existsSync(join(cwd, 'PREFS.AUX')));
});

test('`play` reads a walkthrough as the page does', () => {
  const input = '\ufeff# The start\r\n> take lamp\r\n! Careful\r\n>n\r\n#random 5\r\n';
  const { stdout } = cli(['play', fixture('echo/story.z5')], input);
  assert.deepEqual(stdout.match(/(?<=: \[).*(?=\])/g), ['take lamp', 'n', '#random 5']);
  const keys = cli(['play', fixture('terminal/story.z5')], '[Space]\n# Remark\n#\n> h\n').stdout;
  assert.deepEqual(keys.match(/(?<=Key )\d+/g), ['32', '35', '104']);
});

for (const [input, message] of [
  [utf16('look\r\n'), /UTF-16/],
  ['{\\rtf1\\ansi\nlook\\\n}', /rich text/],
  [Buffer.from('épée\n', 'latin1'), /not UTF-8/],
]) {
  test(`a walkthrough that is not plain text is not typed: ${message}`, () => {
    const { stdout, stderr, status } = cli(['play', fixture('echo/story.z5')], input);
    assert.deepEqual([stdout.includes('Line 1'), message.test(stderr), status], [false, true, 1]);
  });
}

test('`export` takes only what the game uses, and lists it', (t) => {
  const folder = scratch(t);
  const other = readFileSync(fixture('echo/story.z5'));
  for (const { name, bytes } of files({
    'a.z5': STORY,
    'a.blb': titled(),
    'a.inf': 'Secret',
    'b.z5': other,
  }))
    writeFileSync(join(folder, name), bytes);
  const output = join(folder, 'index.html');
  const { stdout } = cli(['export', folder, '--pick', 'a.z5', '-o', output]);
  assert.match(stdout, /these files: a\.blb, a\.z5\.$/m);
  assert.deepEqual(readFileSync(output, 'utf8').match(/(?<="name":")[^"]+/g), ['a.blb', 'a.z5']);
});

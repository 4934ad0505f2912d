// Story files from bytes written out by hand, for what Inform will not compile.

const TEXT_BUFFER = 0x300;
const PARSE_BUFFER = 0x340;
export const DICTIONARY = 0x400;
const CODE = 0x500;
const ABBREVIATIONS = 0x40;
const OBJECTS = 0x80;
const GLOBALS = 0x120;

/** Bytes from hexadecimal, such as `hex('b2 94a5')`. */
export const hex = (...texts) => [...Buffer.from(texts.join('').replaceAll(' ', ''), 'hex')];

/** Z-characters packed three to a word, as hexadecimal (Standard 3.2). */
export function zchars(...values) {
  while (values.length % 3) values.push(5);
  let text = '';
  for (let index = 0; index < values.length; index += 3) {
    const [a, b, c] = values.slice(index);
    const end = index + 3 === values.length ? 0x8000 : 0;
    text += (end | (a << 10) | (b << 5) | c).toString(16).padStart(4, '0');
  }
  return text;
}

/**
 * Execution starts at CODE, in static memory. `words` are the dictionary's entries, unsorted and
 * four bytes each. Like the earliest stories, it states no length or checksum.
 */
export function assemble({ version = 5, code, words = [], abbreviation = zchars(0) }) {
  const story = Buffer.alloc(CODE + hex(code).length + 2);
  story[0] = version;
  const fields = [CODE, CODE, DICTIONARY, OBJECTS, GLOBALS, DICTIONARY];
  fields.forEach((value, index) => story.writeUInt16BE(value, 4 + 2 * index));
  story.write('261225', 0x12);
  story.writeUInt16BE(ABBREVIATIONS, 0x18);
  story.writeUInt16BE(0x380 / 2, ABBREVIATIONS);
  story.set(hex(abbreviation), 0x380);
  story[TEXT_BUFFER] = 60;
  story[PARSE_BUFFER] = 10;
  story[DICTIONARY + 1] = 4;
  story.writeInt16BE(-words.length || 0, DICTIONARY + 2);
  story.set(hex(...words), DICTIONARY + 4);
  story.set(hex(code), CODE);
  return story;
}

/** An IFF form. Each chunk is [id, bytes]. */
export function form(type, ...chunks) {
  const chunk = (id, data) => {
    const head = Buffer.from(`${id}\0\0\0\0`);
    head.writeUInt32BE(data.length, 4);
    return Buffer.concat([head, data, Buffer.alloc(data.length % 2)]);
  };
  const body = chunks.map(([id, data]) => chunk(id, Buffer.from(data)));
  return chunk('FORM', Buffer.concat([Buffer.from(type), ...body]));
}

/** A Blorb. Each resource is [usage, number, chunk id, bytes]. */
export function blorb(resources, ...otherChunks) {
  const index = Buffer.alloc(4 + 12 * resources.length);
  index.writeUInt32BE(resources.length);
  let offset = 20 + index.length;
  resources.forEach(([usage, number, , data], at) => {
    index.write(usage, 4 + 12 * at);
    index.writeUInt32BE(number, 8 + 12 * at);
    index.writeUInt32BE(offset, 12 + 12 * at);
    offset += 8 + data.length + (data.length % 2);
  });
  return form('IFRS', ['RIdx', index], ...resources.map((it) => it.slice(2)), ...otherChunks);
}

// The files of a record, which are Blobs if they may be large.

/** The bytes are a Blob or a Uint8Array. @typedef {{ name: string, bytes: any }} StoredFile */

const LARGE = ['contents', 'cover', 'document', 'case', 'draft-file', 'draft-version', 'handover'];

/** @param {Blob | ArrayBuffer | Uint8Array} source */
export const bytesIn = async (source) =>
  new Uint8Array(source instanceof Blob ? await source.arrayBuffer() : source);

/** @param {StoredFile[]} files */
export const inMemory = (files) =>
  Promise.all(files.map(async ({ name, bytes }) => ({ name, bytes: await bytesIn(bytes) })));

/** @type {(kind: string, files: StoredFile[]) => Promise<StoredFile[]>} */
export const asStored = async (kind, files) =>
  LARGE.includes(kind)
    ? files.map(({ name, bytes }) => ({ name, bytes: new Blob([bytes]) }))
    : inMemory(files);

/** @type {(file: StoredFile) => number} */
export const sizeOf = ({ bytes }) => bytes.size ?? bytes.byteLength;

/** A record's contents, if they are one text. @param {string} text */
export const asText = (text, name = '') => ({
  files: [{ name, bytes: new TextEncoder().encode(text) }],
});

/** @param {{ files: StoredFile[] }} version */
export const textIn = ({ files }) => new TextDecoder().decode(files[0].bytes);

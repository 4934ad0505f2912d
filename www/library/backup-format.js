// What the writer and the reader of backups share. The format is in docs/reference/stored-formats.md.

export const VERSION = 2;
/** The first entry of a backup, which lists its folders. */
export const INDEX = 'triptych-backup.json';
/** In each work's folder, this says what the other files are. */
export const MANIFEST = 'triptych-work.json';
/** The first entry of a backup in version 1. */
export const VERSION_1 = 'triptych-library.json';

/**
 * A log is listed as if it were a version, with its store for a kind. Its facts are its rows, each
 * with its length for its bytes, and its file is those bytes end to end.
 */
export const LOGS = /** @type {const} */ (['blocks', 'history']);

/** A version in a manifest. @typedef {Omit<import('../store/records.js').Version, 'files'> & { files: { name: string, path: string }[] }} Listed */
/** `checksum` is a digest of the rest, since an unpacked folder has no other. @typedef {{ version: number, title: string, records: Listed[], checksum: string }} Manifest */

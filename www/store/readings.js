// Who has read which adventure on this device, and how it went.

import { change, read } from './database.js';

/**
 * From a reader's first screen until they win.
 * @typedef {object} Reading
 * @property {string} title The adventure's.
 * @property {string} reader
 * @property {number} startedAt
 * @property {number} [wonAt]
 * @property {number} seconds
 * @property {number} losses
 * @property {[label: string, value: number][]} results
 */

/**
 * By title, reader and time; none where the browser allows no storage.
 * @returns {Promise<Reading[]>}
 */
export const storedReadings = () => read('readings', (it) => it.getAll()).catch(() => []);

/** @param {Reading} reading */
export const storeReading = (reading) => change(['readings'], (it) => [it.put(reading)]);

/** @param {Reading} reading */
export const removeReading = ({ title, reader, startedAt }) =>
  change(['readings'], (it) => [it.delete([title, reader, startedAt])]);

/** What a reader's moves are kept under, after the game's key and an `@`. @param {string} reader */
export const storageOf = (reader) => `reader:${reader.toLowerCase()}`;

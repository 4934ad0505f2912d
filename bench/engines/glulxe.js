import { driver } from './emglken.js';

export const drive = driver('glulxe', ({ seed }) => ['--rngseed', String(seed)]);

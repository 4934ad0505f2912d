import { driver } from './emglken.js';

export const drive = driver('bocfel');

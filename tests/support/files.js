import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../tools/commands.js';
import { storiesFolder } from '../../tools/stories-folder.js';

export const CAR = join(root, 'samples/car');
export const VAN = join(root, 'samples/van');
export const LIGHTHOUSE = join(root, 'samples/lighthouse');
export const SAMPLE = join(root, 'samples/third-panel.z5');
export const SAMPLE_WALKTHROUGH = lines(join(root, 'samples/third-panel.walkthrough.txt'));
export const SAMPLE_WIN = 'Silver runs down the hill.';

/** The path of one of our own test stories. */
export const fixture = (path) => join(root, 'tests/stories', path);

const RELEASE = 3;
/** A story's bytes as another build would have them, with the same text and code. */
export const reissued = (story, release = 99) => story.with(RELEASE, release);

/** The path of a third-party file. */
export const thirdParty = (path) => join(storiesFolder, path);

/** Options for a test that needs third-party files. */
export const needsStories = {
  skip: !existsSync(storiesFolder) && `no third-party stories in ${storiesFolder}; set STORIES`,
};

export function lines(path) {
  return readFileSync(path, 'utf8').replace(/\n$/, '').split('\n');
}

/** A folder that lasts as long as the test. */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), 'triptych-'));
  test.after(() => rmSync(folder, { recursive: true, maxRetries: 10 }));
  return folder;
}

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compilations } from '../../tools/compile-stories.js';
import { find } from '../../tools/programs.js';
import { fixture, scratch } from './files.js';

/** The path of a new build of the cellar, with another serial number and these words replaced. */
export function rebuiltCellar(t, ...edits) {
  const { args } = compilations().find((it) => it.story === fixture('cellar/story.z5'));
  const [source, story] = ['story.inf', 'story.z5'].map((it) => join(scratch(t), it));
  const edit = (text, [old, now]) => text.replace(old, now);
  const all = [['260101', '270102'], ...edits];
  writeFileSync(source, all.reduce(edit, readFileSync(args.at(-1), 'utf8')));
  execFileSync(find('inform'), [...args.slice(0, -1), source, story]);
  return story;
}

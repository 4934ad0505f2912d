// Colours a text by the look of each line. It knows no keyword, and so suits every language.

import { Decoration, MatchDecorator, ViewPlugin } from '@codemirror/view';

/** Each group's name is a class in text.css. */
const PATTERNS = {
  adventure:
    /(?<comment>^\s*#.*)|(?<heading>^\s*(?:room|lieu|pi[eè]ce|salle)\s.*)|(?<keyword>^\s*\p{L}+|>(?= ))|(?<link>\[[^[\]]*\])|(?<value>\{[^{}]*\}|"[^"]*"$)/giu,
  picture:
    /(?<link>"[^"]*"(?=\s*:))|(?<value>"[^"]*")|(?<comment>(?:#|\/\/).*)|(?<keyword>^\s*[A-Z_]{2,})/gu,
};

/** @param {keyof typeof PATTERNS} kind */
export function highlighting(kind) {
  const matcher = new MatchDecorator({
    regexp: PATTERNS[kind],
    decoration: ({ groups = {} }) =>
      Decoration.mark({ class: Object.keys(groups).find((name) => groups[name]) }),
  });
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      /** @param {import('@codemirror/view').ViewUpdate} update */
      update(update) {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: (it) => it.marks },
  );
}

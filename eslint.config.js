import js from '@eslint/js';
import globals from 'globals';

/** What each folder may import. The rest of `www/` and all of `cli/` is closed to it. */
const LAYERS = {
  api: [],
  'www/i18n': [],
  'www/{base64,loader,runner,sources,start}.js': ['i18n'],
  'www/storage': [],
  'www/ui': ['i18n'],
  'www/windows': ['i18n', 'ui'],
  'www/features': ['i18n', 'storage', 'ui', 'windows', 'features'],
  'www/element': ['i18n', 'storage', 'ui', 'windows', 'features'],
  'www/page': ['i18n', 'storage', 'ui'],
  cli: [],
};
const FOLDERS = ['i18n', 'storage', 'ui', 'windows', 'features', 'element', 'page', 'www', 'cli'];

const oneWayImports = Object.entries(LAYERS).map(([folder, allowed]) => {
  const regex = `(^|/)(${FOLDERS.filter((it) => !allowed.includes(it)).join('|')})/`;
  const patterns = [{ regex, message: 'Imports run one way: see docs/architecture.md.' }];
  return {
    files: [folder, `${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
});

export default [
  { ignores: ['dist', 'pkg', 'target'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-shadow': 'error' } },
  ...oneWayImports,
  { files: ['api/**'], languageOptions: { globals: globals['shared-node-browser'] } },
  {
    files: [
      'www/**',
      'tests/browser/**',
      'tests/reader/**',
      'tests/support/{axe,browser,editor,storage,webdriver}.js',
      'bench/*-in-page.js',
    ],
    languageOptions: { globals: globals.browser },
  },
  { ignores: ['api/**', 'www/**'], languageOptions: { globals: globals.node } },
];

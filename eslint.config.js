import js from '@eslint/js';
import globals from 'globals';

/** What each folder may import. The rest of `www/` and all of `cli/` is closed to it. */
const SHARED = ['i18n', 'store', 'ui'];
const LAYERS = {
  api: [],
  'www/i18n': [],
  'www/{base64,lifetime,lists,publish,published,sources}.js': ['i18n', 'ui'],
  'www/store': [],
  'www/ui': ['i18n'],
  'www/player': [...SHARED, 'windows', 'features', 'game'],
  'www/player/windows': ['i18n', 'ui'],
  'www/player/features': [...SHARED, 'windows'],
  // A picture is run by a loop of its own, whether it is the game or illustrates one.
  'www/player/features/picture': [...SHARED, 'windows', 'game'],
  'www/{library,editor,parchment}': [...SHARED, 'windows', 'features', 'player'],
  cli: [],
};
const FOLDERS = [
  ...SHARED,
  ...'windows features game player library editor parchment www cli'.split(' '),
];

const oneWayImports = Object.entries(LAYERS).map(([folder, allowed]) => {
  const regex = `(^|/)(${FOLDERS.filter((it) => !allowed.includes(it)).join('|')})/`;
  const patterns = [{ regex, message: 'Imports run one way: see docs/architecture.md.' }];
  return {
    files: [folder, `${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
});

export default [
  { ignores: ['dist', 'pkg', 'release', 'target'] },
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

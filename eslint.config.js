import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['dist', 'pkg', 'target'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-shadow': 'error' } },
  { files: ['api/**'], languageOptions: { globals: globals['shared-node-browser'] } },
  {
    files: [
      'www/**',
      'tests/browser/**',
      'tests/support/{browser,storage,webdriver}.js',
      'bench/*-in-page.js',
    ],
    languageOptions: { globals: globals.browser },
  },
  { ignores: ['api/**', 'www/**'], languageOptions: { globals: globals.node } },
];

// Run from the checkout's root, since ESLint looks at nothing above the working directory.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['**/test/node/**'], languageOptions: { globals: globals.node } },
];

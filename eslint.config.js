import js from "@eslint/js";
import { includeIgnoreFile } from "eslint/config";
import globals from "globals";
import { fileURLToPath } from "node:url";

export default [
  includeIgnoreFile(fileURLToPath(new URL(".gitignore", import.meta.url))),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-new-func": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  // The runtime is given no globals, so that any use of the platform is a mistake.
  {
    files: ["*.js", "tests/**", "**/simulation.js", "**/javascript/client/*"],
    languageOptions: { globals: globals.nodeBuiltin },
  },
  { files: ["examples/**", "engine/daybreak/studio/**"], languageOptions: { globals: globals.browser } },
];

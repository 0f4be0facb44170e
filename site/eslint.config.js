import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["built/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Go: "readonly" } },
    rules: { eqeqeq: "error", "no-eval": "error", "no-unused-vars": ["error", { ignoreRestSiblings: true }], "no-var": "error", "prefer-const": "error" },
  },
  { files: ["static/app/worker/*.js"], languageOptions: { sourceType: "script", globals: globals.worker } },
  { files: ["static/sw.js"], languageOptions: { sourceType: "script", globals: { ...globals.serviceworker, release: "readonly" } } },
];

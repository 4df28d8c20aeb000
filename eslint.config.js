import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    // A content script cannot be a module, so the probe's files share namespaces.
    files: ["extension/probe/*.ts", "extension/messages.d.ts"],
    rules: {
      "@typescript-eslint/no-namespace": "off",
      // `list[+at]` shows the guard that the key is a number, and is quicker than `at()` in code that runs only once.
      "@typescript-eslint/no-unnecessary-type-conversion": "off",
      "@typescript-eslint/no-unused-vars": ["error", { vars: "local", varsIgnorePattern: "^[A-Z][a-z]+$" }],
    },
  },
  {
    files: ["extension/**", "installer/**"],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ group: ["**/e2e/**"], message: "Nothing ships from e2e." }] }],
    },
  },
  {
    files: [
      "e2e/tests/**",
      "e2e/package/**",
      "e2e/servers/**",
      "e2e/support/**",
      "e2e/standins/**",
      "eslint.config.js",
      "extension/messages.d.ts",
    ],
    extends: [typescript.configs.disableTypeChecked],
    // Parts of a test run in the page.
    languageOptions: { globals: { ...globals.node, ...globals.browser, chrome: "readonly" } },
    rules: { "@typescript-eslint/explicit-function-return-type": "off" },
  },
  {
    // The gallery's handlers are written as its libraries' own examples write them.
    files: ["e2e/gallery/**"],
    rules: { "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }] },
  },
  {
    files: ["installer/npm/launcher.cjs"],
    extends: [typescript.configs.disableTypeChecked],
    languageOptions: { globals: globals.node },
    rules: {
      "@typescript-eslint/explicit-function-return-type": "off",
      "@typescript-eslint/no-require-imports": "off",
    },
  },
);

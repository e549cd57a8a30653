// Its paths are from the top of the tree, where ops/lint runs it.
import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    { rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
    { files: ["web/static/*.js"], languageOptions: { globals: globals.browser } },
    { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

import js from "@eslint/js";
import globals from "globals";

// Names from a log must stay text, so nothing may parse a string as HTML.
const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
    js.configs.recommended,
    {
        languageOptions: { globals: globals.browser },
        rules: {
            curly: "error",
            eqeqeq: "error",
            "no-eval": "error",
            "no-restricted-properties": ["error", ...markupSinks.map((property) => ({ property }))],
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    { files: ["tests/**"], languageOptions: { globals: globals.node } },
];

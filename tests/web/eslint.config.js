// Paths are from the top of the repository, where `make lint` runs it.
import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    {
        rules: {
            eqeqeq: "error",
            "max-len": ["error", { code: 110, ignoreUrls: true }],
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    { files: ["proto/clients/js/**"], languageOptions: { globals: globals["shared-node-browser"] } },
    { files: ["server/web/**"], languageOptions: { globals: globals.browser } },
    // Browser tests hold functions that run in the page.
    { files: ["tests/web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

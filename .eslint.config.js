// The page's scripts share one scope, so whether a name is defined or used across files is left to tsc.
module.exports = [
    require("@eslint/js").configs.recommended,
    {
        languageOptions: { sourceType: "script" },
        rules: {
            "curly": "error",
            "eqeqeq": "error",
            "max-len": ["error", 120],
            "no-undef": "off",
            "no-unused-vars": ["error", { vars: "local" }],
            "prefer-const": "error",
        },
    },
];

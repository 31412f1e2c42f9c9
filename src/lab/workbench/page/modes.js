// The editors' highlighting, as rules for CodeMirror's simple mode. The colours are in page.css.
"use strict";

const cLikeRules = [
    { regex: /\/\/.*/, token: "comment" },
    { regex: /\/\*/, token: "comment", push: "comment" },
    { regex: /"(?:[^\\"]|\\.)*"|'(?:[^\\']|\\.)*'/, token: "string" },
];
const commentRules = [{ regex: /.*?\*\//, token: "comment", pop: true }, { regex: /.+/, token: "comment" }];
const numberRule = { regex: /\d[\w.]*/, token: "number" };

/** The states for C code inside a grammar or a scanner: an action in braces, and a %{ %} block. */
const embeddedCodeStates = {
    comment: commentRules,
    action: [
        ...cLikeRules,
        { regex: /\{/, token: "meta", push: "action" },
        { regex: /\}/, token: "meta", pop: true },
        { regex: /[$@](?:\$|\w+)/, token: "variable-2" },
        { regex: /(?:return|BEGIN)\b/, token: "keyword" },
        { regex: /\w+|./, token: "meta" },
    ],
    block: [{ regex: /%\}/, token: "keyword", pop: true }, ...cLikeRules, { regex: /\w+|./, token: "meta" }],
};

codeMirror.defineSimpleMode("bison", {
    ...embeddedCodeStates,
    start: [
        ...cLikeRules,
        { regex: /%\{/, token: "keyword", push: "block" },
        { regex: /%%|%[\w-]+/, token: "keyword" },
        { regex: /\{/, token: "meta", push: "action" },
        { regex: /[A-Za-z_][\w.-]*(?=\s*(?::|$))/, token: "def", sol: true },
        { regex: /\[\w+\]|<[\w*]*>/, token: "variable-2" },
        { regex: /[A-Za-z_][\w.-]*/, token: null },
        numberRule,
    ],
});

codeMirror.defineSimpleMode("bnf", {
    start: [
        { regex: /\/\/.*/, token: "comment" },
        { regex: /\S+(?=\s*(?:->|→|::=))/, token: "def", sol: true },
        { regex: /->|→|::=|\||ε/, token: "keyword" },
        { regex: /\w+/, token: null },
    ],
});

const flexPattern = /(?:"(?:[^\\"]|\\.)*"|\[(?:[^\\\]]|\\.)*\]|\\.|[^\s"[\\])+/;

codeMirror.defineSimpleMode("flex", {
    ...embeddedCodeStates,
    start: [
        { regex: /%%/, token: "keyword", sol: true, next: "rules" },
        { regex: /%\{/, token: "keyword", push: "block" },
        { regex: /(%\w+)(.*)/, token: ["keyword", null], sol: true },
        { regex: /([A-Za-z_][\w-]*)(.*)/, token: ["def", "string"], sol: true },
        ...cLikeRules,
    ],
    rules: [
        { regex: /%%/, token: "keyword", sol: true, next: "block" },
        { regex: /%\{/, token: "keyword", push: "block" },
        { regex: flexPattern, token: "string", sol: true },
        ...cLikeRules,
        { regex: /\{/, token: "meta", push: "action" },
        { regex: /\w+/, token: "meta" },
    ],
});

/** A program's keywords and comments are taken from its language's files, so a new keyword is coloured at once. */
codeMirror.defineMode("program", (/** @type {object} */ config, /** @type {ProgramMode} */ mode) =>
    codeMirror.simpleMode(config, {
        start: [
            ...cLikeRules,
            ...mode.hasBraceComments ? [{ regex: /\{/, token: "comment", push: "braces" }] : [],
            { regex: new RegExp(`(?:${mode.keywords.join("|") || "(?!)"})\\b`, mode.flags), token: "keyword" },
            { regex: /[A-Za-z_]\w*/, token: null },
            numberRule,
        ],
        comment: commentRules,
        braces: [{ regex: /.*?\}/, token: "comment", pop: true }, { regex: /.+/, token: "comment" }],
    }));

/** @typedef {{name: "program", keywords: string[], flags: string, hasBraceComments: boolean}} ProgramMode */

/**
 * @param {string} grammar
 * @param {string} scanner
 * @returns {ProgramMode}
 */
function programMode(grammar, scanner) {
    const words = scanner.trim() ? scanner.matchAll(/(?:^|\|)"?([A-Za-z_]\w+)"?(?=\||\s+(?:\{\s*)?return)/gm)
        : grammar.matchAll(/"([A-Za-z_]\w+)"/g);
    return {
        name: "program",
        keywords: [...new Set([...words].map((match) => match[1]))],
        flags: /%option.*(caseless|case-insensitive)/.test(scanner) ? "i" : "",
        hasBraceComments: /^"\{"(?!.*return)/m.test(scanner),
    };
}

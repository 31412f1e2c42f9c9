// What the user has chosen, such as the open files, and what is chosen for them in a folder that they open first.
"use strict";

/**
 * @typedef {object} Choices Those of one project.
 * @property {string} program
 * @property {string} language The name of a built-in language, or of a grammar file.
 * @property {string} target
 * @property {string} level
 * @property {string} method The parsing table, or "" for the grammar's usual one.
 * @property {boolean} runs_scanner Whether the scanner's own code is compiled and run.
 * @property {string} section
 *
 * @typedef {object} Settings All that is remembered about a folder.
 * @property {string} [project]
 * @property {Record<string, Partial<Choices>>} projects
 * @property {Record<string, string>} tabs The open tab of each section.
 * @property {{size: string, theme: string}} [appearance]
 */

const machineNames = { mm: "MiniMachine", mips: "MIPS", riscv64: "RISC-V", riscv32: "RISC-V, 32 bits" };

/** @param {string} path */
function baseName(path) {
    return path.replace(/.*\//, "");
}

/** @param {string} name */
function suffixOf(name) {
    return name.match(/\.[^./]*$/)?.[0].toLowerCase() ?? "";
}

/**
 * @param {string} name
 * @param {string} suffix
 */
function withSuffix(name, suffix) {
    return name.slice(0, name.length - suffixOf(name).length) + suffix;
}

/** @param {string} name */
function isGrammarFile(name) {
    return /\.(y|yy|bnf)$/.test(name);
}

/** @param {string} name */
function mayBeProgram(name) {
    const others = /\.(l|ll|in|out|map|md|h|hpp|cpp|o|so|s|mm|html|json|png|svg|pdf|zip|sh|py)$|\.(tab|yy)\.c$|~$/;
    const isSupport = /(^|\/)(prelude\.sy|CMakeLists\.txt)$/.test(name);
    return !isGrammarFile(name) && !others.test(name) && suffixOf(name) !== "" && !isSupport;
}

/**
 * @param {string} program
 * @param {BuiltInLanguage[]} languages
 */
function languageBySuffix(program, languages) {
    return languages.find(({ suffixes }) => suffixes.split(" ").includes(suffixOf(program)));
}

/**
 * The grammars that are languages of their own. A copy of a built-in grammar takes the place of that one instead.
 * @param {string[]} names
 * @param {BuiltInLanguage[]} languages
 */
function ownGrammars(names, languages) {
    return names.filter((name) => isGrammarFile(name) && !languages.some(({ grammar }) => grammar === name));
}

/**
 * The suffix of the programs of a language that is named after its grammar, such as ".calc" for calc.y.
 * @param {string} grammar
 */
function suffixFor(grammar) {
    return `.${baseName(withSuffix(grammar, "")).toLowerCase()}`;
}

/**
 * The language to use when another program is opened. It follows the suffix. But many languages use .c and .txt, so
 * for those a language that the user has chosen stays.
 * @param {string} program
 * @param {Choices} before
 * @param {string[]} names
 * @param {BuiltInLanguage[]} languages
 */
function languageForProgram(program, before, names, languages) {
    const bySuffix = (/** @type {string} */ name) =>
        ownGrammars(names, languages).find((grammar) => suffixFor(grammar) === suffixOf(name)) ??
        languageBySuffix(name, languages)?.name;
    const wasChosen = bySuffix(before.program) !== before.language || isGrammarFile(before.language);
    const stays = suffixOf(program) === suffixOf(before.program) || (wasChosen && /\.(c|txt)$/.test(program));
    return stays ? before.language : bySuffix(program) ?? before.language;
}

/**
 * @param {string[]} names
 * @param {string} grammar
 * @param {BuiltInLanguage[]} languages
 */
function firstProgram(names, grammar, languages) {
    const programs = names.filter(mayBeProgram);
    if (!grammar) {
        return programs.find((name) => suffixOf(name) !== ".txt" && languageBySuffix(name, languages)) ??
            programs.find((name) => !/(^|\/)(in|out)put\d*\.txt$/.test(name)) ?? "program.sy";
    }
    // Beside a grammar, a C file is more likely part of the parser than an input for it.
    return programs.find((name) => suffixOf(name) === suffixFor(grammar)) ??
        programs.find((name) => suffixOf(name) !== ".c" && !name.endsWith("checks.txt")) ?? "sentence.txt";
}

/**
 * Completes the choices that have been made so far, and drops those that no longer fit the files.
 * @param {Partial<Choices>} made
 * @param {string[]} files
 * @param {BuiltInLanguage[]} languages
 * @returns {Choices}
 */
function completeChoices(made, files, languages) {
    const depthOf = (/** @type {string} */ name) => name.split("/").length;
    const names = [...files].sort((one, other) => depthOf(one) - depthOf(other));
    const grammars = ownGrammars(names, languages);
    const isKnown = [...grammars, ...languages.map(({ name }) => name)].includes(made.language ?? "");
    const stated = isKnown ? made.language ?? "" : grammars.find((name) => depthOf(name) === 1) ?? "";
    const program = made.program && names.includes(made.program) ? made.program
        : firstProgram(names, isGrammarFile(stated) ? stated : "", languages);
    const usual = languageBySuffix(program, languages);
    const edited = [...usual ? [usual] : [], ...languages].find(({ grammar }) => names.includes(grammar));
    const language = stated || (edited ?? usual ?? languages[0]).name;
    const usualTarget = languages.find(({ name }) => name === language)?.target ?? "";
    return {
        target: usualTarget in machineNames ? usualTarget : "mips",
        level: "0",
        method: "",
        runs_scanner: false,
        section: isGrammarFile(language) ? "Grammar" : "Program",
        ...made,
        program,
        language,
    };
}

/**
 * The files of the four editors. The name is empty where the language has no such file.
 * @param {Choices} choices
 * @param {string[]} names
 * @param {BuiltInLanguage[]} languages
 */
function filesToEdit({ program, language }, names, languages) {
    const builtIn = languages.find(({ name }) => name === language);
    const grammar = builtIn ? builtIn.grammar : language;
    const namesake = grammar && withSuffix(grammar, ".l");
    // A scanner with another name belongs to the grammar only if neither could belong to anything else.
    const scanners = names.filter((name) => name.endsWith(".l"));
    const isOnlyPair = !builtIn && scanners.length === 1 && names.filter(isGrammarFile).length === 1;
    const inputs = [withSuffix(program, ".in"), program.replace(/[^/]*$/, "input.txt")];
    const input = inputs.find((name) => name !== program && names.includes(name)) ?? inputs[0];
    return { program, input, grammar, scanner: isOnlyPair ? scanners[0] : namesake };
}

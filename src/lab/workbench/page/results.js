// The results of quadc's commands for the texts in the editors: their shapes, which of them are needed now, and the
// messages that they hold. docs/grammar-lab.md, docs/textbook.md and docs/debugger.md describe the keys.
"use strict";

/**
 * @typedef {{item: string, line: number}} ConflictItem
 * @typedef {{text: string, declarations: string[], effect: string}} ConflictAdvice
 * @typedef {object} Conflict
 * @property {string} kind
 * @property {number} count
 * @property {string[]} tokens
 * @property {ConflictItem[]} reduce
 * @property {ConflictItem[]} shift
 * @property {boolean} ambiguous
 * @property {{before: string, after: string, structure: string}[]} examples
 * @property {ConflictAdvice[]} advice
 *
 * @typedef {object} GrammarReport
 * @property {number} rules
 * @property {number} states
 * @property {string[]} classes
 * @property {Record<string, {reason: string, rules: string[]}>} missed_classes
 * @property {Conflict[]} conflicts
 * @property {string[]} nullable
 * @property {string[]} left_recursive
 * @property {string[]} useless
 * @property {Record<string, string[]>} first
 * @property {Record<string, string[]>} follow
 *
 * @typedef {{item: string, rule: number, kernel: boolean, lookaheads?: string[]}} LrItem
 * @typedef {{name: string, items: LrItem[], goto: Record<string, number>}} ItemSet
 * @typedef {{number: number, left: string, right: string[], line: number}} Production
 * @typedef {object} TableReport
 * @property {string} kind
 * @property {string[]} terminals
 * @property {string[]} nonterminals
 * @property {Production[]} productions
 * @property {ItemSet[]} [item_sets]
 * @property {Record<string, Record<string, (string | number)[]>>} table
 * @property {number} conflicting_cells
 *
 * @typedef {Span & {stack: string, input: string, action: string, depth: number, top: string, token: string,
 *     state?: string, rule?: number}} TableStep
 * @typedef {{nodes: TreeNode[], steps?: TableStep[]}} ParseReport
 *
 * @typedef {{rule: string, rule_line: number}} ScanRule
 * @typedef {Span & ScanRule & {text: string, token: string | null, condition: string,
 *     losers: (ScanRule & {length: number, why: string})[]}} ScanMatch
 * @typedef {{matches: ScanMatch[], rules: (ScanRule & {expanded: string, result: string})[]}} ScanReport
 *
 * @typedef {{name: string, accepting: boolean, edges: {label: string, to: number}[], nfa_states?: number[],
 *     dfa_states?: number[]}} AutomatonState
 * @typedef {{nfa: number[], dfa: number | null, minimal: number | null}} AutomatonStep
 * @typedef {Record<"nfa" | "dfa" | "minimal", {states: AutomatonState[]}> &
 *     {runs: {text: string, accepted: boolean, steps: AutomatonStep[]}[]}} PatternReport
 *
 * @typedef {{address: number, value: number}} MemoryWord
 * @typedef {object} MachineState
 * @property {number} step
 * @property {number | null} status
 * @property {string | null} fault
 * @property {string} output
 * @property {number} output_bytes
 * @property {number} line
 * @property {number} code_line
 * @property {Placed[]} code
 * @property {{name: string, value: string}[]} registers
 * @property {string[]} frames
 * @property {number} frame_count
 * @property {number} frame
 * @property {string | null} variables
 * @property {number} stack_pointer
 * @property {MemoryWord[]} stack
 * @property {MemoryWord[]} data
 */

class Results {
    /** @param {Workspace} workspace */
    constructor(workspace) {
        this.workspace = workspace;
        /** @type {LiveResult<GrammarReport>} */
        this.check = new LiveResult("check", jsonIn);
        /** @type {LiveResult<TableReport>} */
        this.table = new LiveResult("table", jsonIn);
        /** @type {LiveResult<string>} */
        this.automaton = new LiveResult("automaton", outputIn);
        /** @type {LiveResult<ParseReport>} */
        this.parse = new LiveResult("parse", jsonIn);
        /** @type {LiveResult<string>} */
        this.treeDrawing = new LiveResult("tree_drawing", outputIn);
        /** @type {LiveResult<ParseReport>} */
        this.steps = new LiveResult("steps", jsonIn);
        /** @type {LiveResult<ScanReport>} The scanner by itself, on an empty program. */
        this.rules = new LiveResult("scan", jsonIn);
        /** @type {LiveResult<ScanReport>} */
        this.scan = new LiveResult("scan", jsonIn);
        /** @type {LiveResult<PatternReport>} */
        this.pattern = new LiveResult("pattern", jsonIn);
        /** @type {LiveResult<string>} */
        this.patternDrawing = new LiveResult("pattern_drawing", outputIn);
        /** @type {LiveResult<true>} */
        this.build = new LiveResult("build", ({ status, stopped }) => status === 0 && !stopped || null);
        /** @type {LiveResult<PageData>} */
        this.explain = new LiveResult("explain", jsonIn,
            (/** @type {PageData} */ { diagnostics }) => !diagnostics.some(({ kind }) => kind === "error"));
        /** @type {LiveResult<MachineState>} The end of the run. */
        this.run = new LiveResult("debug", jsonIn);
        /** @type {LiveResult<string>} */
        this.actions = new LiveResult("actions", ({ status, output }) => status === 0 ? output : null);
        /** @type {Set<LiveResult<any>>} Those that have been asked for since `begin`. */
        this.asked = new Set();
    }

    get isWaiting() {
        return [...this.asked].some((result) => result.isWaiting);
    }

    get hasScanner() {
        return Boolean(this.workspace.files.scanner?.text.trim());
    }

    /** Whether the language is about to be built, or is being built. */
    get isBuilding() {
        return this.workspace.compiles && (!this.asked.has(this.build) || this.build.isWaiting);
    }

    get cannotBuild() {
        return this.workspace.compiles && !this.isBuilding && this.build.hasFailed;
    }

    get isBuilt() {
        return this.workspace.compiles && !this.isBuilding && !this.build.hasFailed;
    }

    /**
     * @param {LiveResult<any>} result
     * @param {JobInputs} inputs
     * @param {object} options
     * @param {JobInputs | null} spareInputs
     */
    ask(result, inputs, options = {}, spareInputs = null) {
        this.asked.add(result);
        result.ask(inputs, options, spareInputs);
    }

    /** Starts an update. It first asks for the jobs that find mistakes in the grammar and the scanner. */
    begin() {
        const { workspace } = this;
        this.asked.clear();
        if (workspace.files.grammar) {
            this.ask(this.check, workspace.inputs("grammar"));
        }
        if (this.hasScanner) {
            const inputs = workspace.inputs("grammar", "scanner");
            this.ask(this.rules, { ...inputs, files: { ...inputs.files, program: { name: "empty", text: "" } } });
        }
        if (workspace.compiles && !this.isWaiting) { // the build is slow, and must not hold up those two
            this.ask(this.build, workspace.inputs("grammar", "scanner"));
        }
    }

    /**
     * For a command that reads the grammar alone.
     * @param {LiveResult<any>} result
     * @param {object} options
     */
    askAboutGrammar(result, options) {
        this.ask(result, this.workspace.inputs("grammar"), options, this.check.goodInputs);
    }

    /**
     * For a command that runs the grammar's tables, or the scanner's, on the program.
     * @param {LiveResult<any>} result
     * @param {object} options
     */
    askAboutSentence(result, options = {}) {
        const inputs = this.workspace.inputs("grammar", "scanner", "program");
        const { runs_scanner } = this.workspace.choices;
        const grammar = this.check.goodInputs?.files.grammar ?? inputs.files.grammar;
        const scanner = this.rules.goodInputs?.files.scanner ?? inputs.files.scanner;
        const isBroken = this.check.hasFailed || (this.hasScanner && this.rules.hasFailed);
        const spare = isBroken ? { ...inputs, files: { ...inputs.files, grammar, scanner } } : null;
        this.ask(result, inputs, { runs_scanner, ...options }, spare);
    }

    /**
     * For a command that compiles the program. While the language cannot be built, it gets the last good texts.
     * @param {LiveResult<any>} result
     * @param {object} options
     */
    askAboutProgram(result, options) {
        const { target, level } = this.workspace.choices;
        const good = this.explain.goodInputs;
        const inputs = this.isBuilt ? this.workspace.inputs(...roles) : this.cannotBuild && good;
        if (inputs) {
            this.ask(result, inputs, { target, level, ...options }, good);
        }
    }

    /**
     * Null if the messages are not known yet, so that those which are shown can stay.
     * @param {Role} role
     * @returns {FileMessage[] | null}
     */
    messagesFor(role) {
        const name = this.workspace.files[role]?.name ?? "";
        const own = role === "grammar" ? this.check : this.rules;
        if (role === "program") {
            return this.programMessages(name);
        }
        if (role === "input" || !this.asked.has(own)) {
            return [];
        }
        const isBuildKnown = (this.isBuilt || this.cannotBuild) && !own.hasFailed; // or it would say the same again
        const built = isBuildKnown ? messagesIn(this.build.answer, name) : [];
        const conflicts = role === "grammar" ? (this.check.latest?.conflicts ?? []).map(conflictMessage) : [];
        return own.isWaiting ? null : [...messagesIn(own.answer, name), ...conflicts, ...built];
    }

    /**
     * @param {string} name
     * @returns {FileMessage[] | null}
     */
    programMessages(name) {
        if (this.isBuilt && this.asked.has(this.explain)) {
            if (this.explain.isWaiting) {
                return null;
            }
            // A correct program can still use something that the chosen machine lacks.
            const isRefused = this.asked.has(this.run) && !this.run.isWaiting && !this.explain.hasFailed;
            const refusals = isRefused && this.run.hasFailed ? messagesIn(this.run.answer, name) : [];
            const diagnostics = (this.explain.latest?.diagnostics ?? [])
                .map(({ kind, text, line, begin, end }) => ({ kind, text, line, span: { begin, end } }));
            return [...diagnostics, ...refusals.filter(({ kind }) => kind === "error")];
        }
        if (this.asked.has(this.parse)) {
            return this.parse.isWaiting ? null : messagesIn(this.parse.answer, name);
        }
        return this.isWaiting ? null : [];
    }
}

/**
 * @param {Conflict} conflict
 * @returns {FileMessage}
 */
function conflictMessage({ kind, tokens, reduce, ambiguous, examples }) {
    const sentences = [...new Set(examples.map(({ before, after }) => `${before} • ${after}`.trim()))];
    const heading = ambiguous ? "This has two parse trees" : "The next token does not tell these apart";
    const example = sentences.length > 0 ? `\n${heading}: ${sentences.join("  and  ")}` : "";
    return { kind: "conflict", text: `${kind} on ${tokens.join(" ")}${example}`, line: reduce[0].line };
}

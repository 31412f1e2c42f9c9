// The data that quadc gives to the views, and the questions that every view asks about places in the source.
"use strict";

/**
 * Places are byte offsets.
 * @typedef {{begin: number, end: number}} Span
 * @typedef {{offset: number | null, text: string}} Placed
 * @typedef {Span & {kind: string, text: string, line: number}} Word A token, or a diagnostic.
 * @typedef {Span & {label: string, detail: string, children: number[]}} TreeNode
 * @typedef {Span & {name: string, kind: string, type: string, scope: number, line: number}} SymbolEntry
 * @typedef {{label: string, successors: string[], quads: Placed[]}} Block
 * @typedef {{name: string, heading: string, external: boolean, blocks: Block[]}} QuadFunction
 * @typedef {{target: string, lines: Placed[], refusal?: string}} Machine
 * @typedef {Placed & {action: string}} PatchStep
 * @typedef {Placed & {pass: string}} Remark
 * @typedef {{pass: string, subject: string, difference: string | null, offsets: (number | null)[], remarks: Remark[]}}
 *     PassRun The difference is null if it was left out. There is an offset for each of its lines.
 * @typedef {{block: string} & Record<string, string[] | string | null>} BlockFacts
 * @typedef {{name: string, block: string, quadruple: string}} Definition
 * @typedef {{name: string, blocks: BlockFacts[], rounds: BlockFacts[][], definitions?: Definition[]}} FunctionFacts
 *
 * @typedef {object} PageData An optional member is absent if its section was not asked for, if an error stopped the
 *     compiler before it, or if it was left out.
 * @property {string[]} sections The ones that were asked for.
 * @property {{name: string, bytes: number[], line_starts: number[]}} source
 * @property {Word[]} diagnostics
 * @property {number} error_count
 * @property {string} advice A remark on the file as a whole.
 * @property {string[]} left_out What was too large, and why.
 * @property {{tokens: Word[]}} [tokens] This and the next six are what `--emit` prints as JSON.
 * @property {{nodes: TreeNode[]}} [tree]
 * @property {{nodes: TreeNode[]}} [ast]
 * @property {{symbols: SymbolEntry[]}} [symbols] In the section "ast".
 * @property {{globals: {text: string}[], functions: QuadFunction[]}} [quads]
 * @property {Machine[]} [machines]
 * @property {{view: string, functions: FunctionFacts[], refusal?: string}[]} [analyses]
 * @property {number} [level] In the section "quads".
 * @property {(Span & {name: string})[]} [extents] In the section "quads": the source of each function.
 * @property {{generated: number[], handwritten: number[], texts: string[]}} [parse]
 * @property {Record<string, PatchStep[]>} [backpatching]
 * @property {{level: number, descriptions: Record<string, string>, runs: PassRun[], missed: Remark[]}} [passes]
 * @property {{unit: string, total: number, by_line: number[], outside: number, ending: string}} [heat] `outside` is the
 *     part of the total that belongs to no line, such as the code that starts the program.
 */

/** @type {Record<string, string>} */
const targetNames = { quads: "Quadruples", mm: "MiniMachine", mips: "MIPS", riscv32: "RV32", riscv64: "RISC-V" };

/**
 * By binary search, how many of the first `count` indices pass a test. Those that pass must all come first.
 * @param {number} count
 * @param {(index: number) => boolean} passes
 */
function countPassing(count, passes) {
    let low = 0;
    for (let high = count; low < high;) {
        const middle = (low + high) >> 1;
        [low, high] = passes(middle) ? [middle + 1, high] : [low, middle];
    }
    return low;
}

/**
 * @param {Span} outer
 * @param {Span} inner
 */
function contains(outer, inner) {
    return outer.begin <= inner.begin && inner.end <= outer.end && inner.begin < outer.end;
}

/**
 * @param {Span} one
 * @param {Span} other
 */
function overlaps(one, other) {
    return one.begin < other.end && other.begin < one.end;
}

/**
 * @param {Span | null} span
 * @param {number | null} offset
 */
function holdsOffset(span, offset) {
    return span !== null && offset !== null && span.begin <= offset && offset < span.end;
}

class ProgramText {
    static decoder = new TextDecoder();

    /** @param {PageData} [data] Without it, the program is empty. */
    constructor(data) {
        /** @type {PageData} */
        this.data = data ?? {
            sections: [],
            source: { name: "", bytes: [], line_starts: [0] },
            diagnostics: [],
            error_count: 0,
            advice: "",
            left_out: [],
        };
        this.tokens = this.data.tokens?.tokens ?? [];
        this.bytes = Uint8Array.from(this.data.source.bytes);
        this.lineStarts = this.data.source.line_starts;
    }

    /** @param {Span} span */
    textOf(span) {
        return ProgramText.decoder.decode(this.bytes.subarray(span.begin, span.end));
    }

    /**
     * Lines are counted from 1.
     * @param {number} offset
     */
    lineOf(offset) {
        return countPassing(this.lineStarts.length, (index) => this.lineStarts[index] <= offset);
    }

    /** @param {number} line */
    spanOfLine(line) {
        const { length } = this.bytes;
        return { begin: this.lineStarts[line - 1] ?? length, end: this.lineStarts[line] ?? length };
    }

    /**
     * The whole line in which a span begins.
     * @param {Span} span
     */
    lineAround(span) {
        return this.spanOfLine(this.lineOf(span.begin));
    }

    /**
     * The token at a place, or the place itself if there is none.
     * @param {number | null} offset
     * @returns {Span | null}
     */
    spanAt(offset) {
        if (offset === null) {
            return null;
        }
        const token = this.tokens[countPassing(this.tokens.length, (index) => this.tokens[index].end <= offset)];
        return token?.begin <= offset ? token : { begin: offset, end: offset + 1 };
    }

    /**
     * The tokens that begin inside a span.
     * @param {Span} span
     */
    tokensIn({ begin, end }) {
        const countBefore = (/** @type {number} */ offset) =>
            countPassing(this.tokens.length, (index) => this.tokens[index].begin < offset);
        return this.tokens.slice(countBefore(begin), countBefore(end));
    }

    /**
     * Takes this text for an edited copy of an older one, and gives a function from spans there to spans here. That
     * function gives null for a span that the edit has replaced.
     * @param {ProgramText} older
     * @returns {(span: Span) => Span | null}
     */
    movesSince(older) {
        const [before, after] = [older.bytes, this.bytes];
        const shorter = Math.min(before.length, after.length);
        let head = 0;
        let tail = 0;
        while (head < shorter && before[head] === after[head]) {
            ++head;
        }
        while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) {
            ++tail;
        }
        const growth = after.length - before.length;
        return ({ begin, end }) => {
            if (end <= head) {
                return { begin, end };
            }
            if (begin >= before.length - tail) {
                return { begin: begin + growth, end: end + growth };
            }
            // An insertion can look as if it were inside the span, when it begins with the same text as the span.
            if (before.subarray(begin, end).every((byte, index) => byte === after[begin + growth + index])) {
                return { begin: begin + growth, end: end + growth };
            }
            return begin <= head && end >= before.length - tail ? { begin, end: end + growth } : null;
        };
    }

    /** Why the data lacks a stage. */
    whyAbsent() {
        if (this.data.error_count > 0) {
            return "An error stopped the compiler before this stage.";
        }
        if (this.data.left_out.length > 0) {
            return "This stage was left out, because the program is too large.";
        }
        return this.data.tokens ? "There is nothing here." : "Intermediate code has no stage before the quadruples.";
    }
}

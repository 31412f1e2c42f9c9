// What quadc put into the page, and the one piece of state that the views share: the chosen stretch of the source.
"use strict";

/**
 * Places are byte offsets. A stage that failed, or was left out, is absent.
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
 * @typedef {{pass: string, subject: string, difference: string, remarks: Remark[]}} PassRun
 *
 * @typedef {object} PageData
 * @property {{name: string, bytes: number[], line_starts: number[]}} source
 * @property {Word[]} diagnostics
 * @property {string[]} left_out
 * @property {{tokens: Word[]}} [tokens] This and the next five are what `--emit` prints as JSON.
 * @property {{nodes: TreeNode[]}} [tree]
 * @property {{nodes: TreeNode[]}} [ast]
 * @property {{symbols: SymbolEntry[]}} [symbols]
 * @property {{globals: {text: string}[], functions: QuadFunction[]}} [quads]
 * @property {Machine[]} [machines]
 * @property {number} [level]
 * @property {{generated: number[], handwritten: number[], texts: string[]}} [parse]
 * @property {Record<string, PatchStep[]>} [backpatching]
 * @property {{level: number, runs: PassRun[], missed: Remark[]}} [passes]
 * @property {{unit: string, by_line: number[], ending: string}} [heat]
 */

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent ?? "");
const tokens = data.tokens?.tokens ?? [];
const sourceBytes = Uint8Array.from(data.source.bytes);
const decoder = new TextDecoder();

/** @type {Record<string, string>} */
const targetNames = { quads: "Quadruples", mm: "MiniMachine", mips: "MIPS", riscv32: "RV32", riscv64: "RISC-V" };

/** @param {Span} span */
function textOf(span) {
    return decoder.decode(sourceBytes.subarray(span.begin, span.end));
}

/**
 * By binary search, how many of the first `count` indices pass a test that only a first few can pass.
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

/** @param {number} offset */
function lineOf(offset) {
    const starts = data.source.line_starts;
    return countPassing(starts.length, (index) => starts[index] <= offset);
}

/** @param {number} line Counted from 1. */
function spanOfLine(line) {
    const starts = data.source.line_starts;
    return { begin: starts[line - 1], end: starts[line] ?? sourceBytes.length };
}

/**
 * The token at a place, or the place itself if there is none.
 * @param {number | null} offset
 * @returns {Span | null}
 */
function spanAt(offset) {
    if (offset === null) {
        return null;
    }
    const token = tokens[countPassing(tokens.length, (index) => tokens[index].end <= offset)];
    return token?.begin <= offset ? token : { begin: offset, end: offset + 1 };
}

/**
 * @param {Span} outer
 * @param {Span} inner
 */
function contains(outer, inner) {
    return outer.begin <= inner.begin && inner.end <= outer.end && inner.begin < outer.end;
}

/** Whichever view chooses a stretch of the source, all of them light up what it became. */
const choice = {
    /** @type {Span | null} */
    span: null,

    /** @type {((origin: object | null) => void)[]} */
    listeners: [],

    /**
     * @param {Span | null} span
     * @param {object | null} origin The view in which it was chosen, which does not scroll.
     */
    set(span, origin = null) {
        this.span = span;
        this.listeners.forEach((listener) => listener(origin));
    },
};

// The flow graph of one function. It shows the function that the selection belongs to, or the one chosen in its menu.
"use strict";

/**
 * @param {QuadFunction} candidate
 * @param {Span} span
 */
function hasCodeFrom(candidate, span) {
    return candidate.blocks.some(({ quads }) => quads.some(({ offset }) => holdsOffset(span, offset)));
}

/**
 * The extent of the function in whose source a span lies. Of nested functions it is the innermost. For a span between
 * functions, such as a closing brace, it is the nearest.
 * @param {ProgramText} program
 * @param {Span} span
 */
function extentAround(program, span) {
    const line = program.lineOf(span.begin);
    const distance = (/** @type {Span} */ extent) => overlaps(extent, span) ? -1
        : Math.max(program.lineOf(extent.begin) - line, line - program.lineOf(extent.end - 1), 0);
    const size = (/** @type {Span} */ extent) => overlaps(extent, span) ? extent.end - extent.begin : 0;
    return [...program.data.extents ?? []]
        .sort((one, other) => distance(one) - distance(other) || size(one) - size(other)).at(0);
}

/**
 * @typedef {object} FlowGraphOptions
 * @property {(shown: QuadFunction) => void} [onFunction] Called when the graph shows another function.
 * @property {(shown: QuadFunction, block: Block) => string[]} [linesOf] A text for each quadruple of a block.
 */

class FlowGraph {
    /**
     * @param {View} view The program must have at least one function.
     * @param {FlowGraphOptions} options
     */
    constructor(view, options = {}) {
        this.view = view;
        this.options = options;
        this.functions = definedFunctions(view.program);
        this.saved = view.memory("flow graph", { name: "" });
        this.menu = dropDown("Function", this.functions.map(({ name }) => [name, name]));
        this.menu.addEventListener("change", () => {
            this.show(this.functions[this.menu.selectedIndex]);
            this.light(true);
        });
        this.graph = new Graph(view, {
            title: "Flow graph",
            control: this.menu,
            onChoose: (box, line) =>
                view.select(view.program.spanAt(this.shown.blocks[box].quads[Math.max(line, 0)].offset), this),
        });
        this.root = this.graph.root;
        const before = this.functions.find(({ name }) => name === this.saved.name);
        /** @type {QuadFunction} */
        this.shown = before ?? this.functions[0];
        this.shown = before && !view.hasNewSelection ? before : this.functionForSelection();
        this.draw();
        view.onShow(() => this.light(view.hasNewSelection));
        view.onSelect((origin) => {
            this.show(origin === this ? this.shown : this.functionForSelection());
            this.light(origin !== this);
        });
    }

    /** After inlining, a line can have code in several functions, and its own function may be gone. */
    functionForSelection() {
        const { selection, program } = this.view;
        const extent = selection && extentAround(program, selection);
        if (!selection || !extent) {
            return this.shown;
        }
        const own = this.functions.find(({ name }) => name === extent.name);
        const candidates = [own ?? this.shown, this.shown, ...this.functions];
        const withCodeFrom = (/** @type {Span} */ span) => candidates.find((other) => hasCodeFrom(other, span));
        return withCodeFrom(selection) ?? own ?? withCodeFrom(extent) ?? this.shown;
    }

    /** @param {QuadFunction} wanted */
    show(wanted) {
        if (wanted !== this.shown) {
            this.shown = wanted;
            this.draw();
            this.graph.frame.scroller.scrollTo(0, 0);
            this.options.onFunction?.(wanted);
        }
    }

    draw() {
        const { name, blocks } = this.shown;
        this.saved.name = this.menu.value = name;
        const indexOf = new Map(blocks.map(({ label }, index) => [label, index]));
        const ways = [{ label: "true", kind: "holds" }, { label: "false", kind: "fails" }];
        const boxes = blocks.map((block) => ({
            title: `${block.label}:`,
            lines: this.options.linesOf?.(this.shown, block) ?? block.quads.map(({ text }) => text),
        }));
        this.graph.draw(boxes, blocks.flatMap(({ successors }, from) => successors.map((label, way) =>
            ({ from, to: indexOf.get(label) ?? 0, ...successors.length === 2 ? ways[way] : {} }))));
    }

    /** @param {boolean} scrolls */
    light(scrolls) {
        const { selection, program } = this.view;
        const span = !selection || hasCodeFrom(this.shown, selection) ? selection : program.lineAround(selection);
        const { blocks } = this.shown;
        this.graph.light((box, line) => line >= 0 && holdsOffset(span, blocks[box].quads[line].offset), scrolls);
    }
}

/** @param {ProgramText} program */
function definedFunctions(program) {
    return (program.data.quads?.functions ?? []).filter(({ external }) => !external);
}

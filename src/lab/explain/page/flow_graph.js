// Draws one function's flow graph. Blocks stand in a column, in the order of their code. Jumps forward run down the
// right side, and jumps back, which are the loops, up the left.
"use strict";

const graphSizes = { row: 21, letter: 8.5, gap: 22, lane: 14, padding: 8 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
    made.append(...children);
    return made;
}

/** @typedef {{from: number, to: number, kind: string, lane: number}} Edge */

/**
 * The edges between blocks' indices. One that needs a lane gets the innermost that is free all along its way.
 * @param {Block[]} blocks
 */
function edgesOf(blocks) {
    const indexOf = new Map(blocks.map(({ label }, index) => [label, index]));
    /** @type {Edge[]} */
    const edges = blocks.flatMap(({ successors }, from) => successors.map((label, way) => (
        { from, to: indexOf.get(label) ?? 0, kind: successors.length < 2 ? "" : ["holds", "fails"][way], lane: 0 })));
    const taken = blocks.map(() => new Set());
    const length = (/** @type {Edge} */ edge) => Math.abs(edge.to - edge.from);
    for (const edge of edges.filter(({ from, to }) => to !== from + 1).sort((a, b) => length(a) - length(b))) {
        const passed = taken.slice(Math.min(edge.from, edge.to), Math.max(edge.from, edge.to) + 1);
        do {
            edge.lane += edge.to > edge.from ? 1 : -1;
        } while (passed.some((lanes) => lanes.has(edge.lane)));
        passed.forEach((lanes) => lanes.add(edge.lane));
    }
    return edges;
}

/**
 * @param {Edge} edge
 * @param {number[]} tops Of each block, and of one more after the last.
 * @param {number} width
 */
function drawEdge({ from, to, kind, lane }, tops, width) {
    const { row, gap } = graphSizes;
    const bottom = tops[from + 1] - gap;
    const side = lane > 0 ? width : 0;
    const path = lane === 0 ? `M${width / 2},${bottom} V${tops[to]}`
        : `M${side},${bottom - row / 2} h${(lane + Math.sign(lane)) * graphSizes.lane} V${tops[to] + row / 2} H${side}`;
    return shape("path", { d: path, class: `edge ${kind}` });
}

class FlowGraph {
    /** @param {QuadFunction[]} functions */
    constructor(functions) {
        this.functions = functions;
        /** @type {QuadFunction | undefined} */
        this.shown = undefined;
        /** @type {{quad: Placed, bar: Element}[]} */
        this.bars = [];
        this.subtitle = element("small", "");
        this.scroller = Object.assign(element("div", "scroller"), { tabIndex: 0, ariaLabel: "Flow graph" });
        this.root = element("section", "pane", element("h2", "", "Flow graph", this.subtitle), this.scroller);
        new ResizeObserver(() => this.follow(null)).observe(this.scroller);
        choice.listeners.push((origin) => this.follow(origin));
    }

    /**
     * Shows the function that has the chosen code, and lights that code.
     * @param {object | null} origin
     */
    follow(origin) {
        if (!this.root.isConnected || this.functions.length === 0) {
            return;
        }
        /** @type {(span: Span | null) => (quad: Placed) => boolean} */
        const within = (span) => ({ offset }) => !!span && offset !== null && span.begin <= offset && offset < span.end;
        /** @type {(test: (quad: Placed) => boolean) => QuadFunction | undefined} */
        const owner = (test) => [this.shown ?? this.functions[0], ...this.functions]
            .find(({ blocks }) => blocks.some(({ quads }) => quads.some(test)));
        const isLit = owner(within(choice.span)) ? within(choice.span)
            : within(choice.span && spanOfLine(lineOf(choice.span.begin)));
        const wanted = owner(isLit) ?? this.shown ?? this.functions[0];
        if (wanted !== this.shown) {
            this.draw(wanted);
        }
        this.bars.forEach(({ quad, bar }) => bar.classList.toggle("lit", isLit(quad)));
        if (origin !== this) {
            this.scroller.querySelector(".lit")?.scrollIntoView({ block: "nearest" });
        }
    }

    /** @param {QuadFunction} shown */
    draw(shown) {
        const { row, letter, gap, lane, padding } = graphSizes;
        const { blocks } = shown;
        const longest = blocks.flatMap(({ quads }) => quads).reduce((most, { text }) => Math.max(most, text.length), 0);
        const width = longest * letter + 2 * padding;
        const tops = [gap / 2];
        blocks.forEach(({ quads }, index) => tops.push(tops[index] + (quads.length + 1) * row + gap));
        const edges = edgesOf(blocks);
        const [left, right] = [-1, 1].map((side) => edges.reduce((most, edge) => Math.max(most, side * edge.lane), 0))
            .map((lanes) => (lanes + 2) * lane);
        const arrow = shape("marker",
            { id: "arrow", refX: 6, refY: 3, markerWidth: 6, markerHeight: 6, orient: "auto" },
            shape("path", { d: "M0,0 L6,3 L0,6 z" }));
        const viewBox = `${-left} 0 ${left + width + right} ${tops[blocks.length]}`;
        const graph = shape("svg", { class: "graph", viewBox }, arrow);
        graph.style.width = `${(left + width + right) / 15}rem`;
        this.bars = [];
        blocks.forEach((block, index) => graph.append(this.drawBlock(block, tops[index], width)));
        edges.forEach((edge) => graph.append(drawEdge(edge, tops, width)));
        this.shown = shown;
        this.subtitle.textContent = `${shown.name}; a dashed edge is taken where the test fails`;
        this.scroller.replaceChildren(graph);
    }

    /**
     * @param {Block} block
     * @param {number} top
     * @param {number} width
     */
    drawBlock({ label, quads }, top, width) {
        const { row, padding } = graphSizes;
        const baseline = (/** @type {number} */ line) => (line + 0.72) * row;
        const group = shape("g", { transform: `translate(0, ${top})` },
            shape("text", { x: padding, y: baseline(0), class: "label" }, `${label}:`));
        quads.forEach((quad, index) => {
            const bar = shape("rect", { class: "quad", y: (index + 1) * row, width, height: row });
            bar.addEventListener("click", () => choice.set(spanAt(quad.offset), this));
            this.bars.push({ quad, bar });
            group.append(bar, shape("text", { x: padding, y: baseline(index + 1) }, quad.text));
        });
        group.append(shape("rect", { class: "block", width, height: (quads.length + 1) * row, rx: 4 }));
        return group;
    }
}

// Draws a directed graph whose nodes are boxes of text. The boxes stand in a column, in the order given. An edge to the
// next box goes straight down. Other edges run in lanes: forward ones down the right side, and back ones up the left.
"use strict";

/**
 * @typedef {{title: string, lines: string[]}} GraphBox
 * @typedef {{from: number, to: number, label?: string, kind?: string}} GraphEdge The kind is "holds" or "fails".
 * @typedef {GraphEdge & {lane: number}} RoutedEdge Lanes on the left are negative, and 0 is straight down.
 */

const graphSizes = { row: 21, letter: 8.5, labelLetter: 7, gap: 26, lane: 12, padding: 8 };

/**
 * Gives each edge the innermost lane that is free all along its way. Short edges choose first.
 * @param {GraphEdge[]} edges
 * @param {number} boxCount
 * @returns {RoutedEdge[]}
 */
function routeEdges(edges, boxCount) {
    const taken = Array.from({ length: boxCount }, () => new Set());
    const length = (/** @type {GraphEdge} */ edge) => Math.abs(edge.to - edge.from);
    return [...edges].sort((one, other) => length(one) - length(other)).map((edge) => {
        const isStraight = edge.to === edge.from + 1 && !taken[edge.from].has(0);
        const passed = isStraight ? [taken[edge.from]]
            : taken.slice(Math.min(edge.from, edge.to), Math.max(edge.from, edge.to) + 1);
        let lane = 0;
        while (!isStraight && (lane === 0 || passed.some((lanes) => lanes.has(lane)))) {
            lane += edge.to > edge.from ? 1 : -1;
        }
        passed.forEach((lanes) => lanes.add(lane));
        return { ...edge, lane };
    });
}

/** The places of the boxes and the lanes. The boxes' left side is at x = 0. */
class GraphLayout {
    /**
     * @param {GraphBox[]} boxes
     * @param {GraphEdge[]} edges
     */
    constructor(boxes, edges) {
        const { row, letter, labelLetter, gap, lane, padding } = graphSizes;
        const longest = (/** @type {string[]} */ texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);
        this.edges = routeEdges(edges, boxes.length);
        this.width = longest(boxes.flatMap(({ title, lines }) => [title, ...lines])) * letter + 2 * padding;
        /** The top of each box, and of one more after the last. */
        this.tops = [gap / 2];
        boxes.forEach(({ lines }, index) => this.tops.push(this.tops[index] + (lines.length + 1) * row + gap));
        const sides = [-1, 1].map((side) => this.edges.filter((edge) => Math.sign(edge.lane) === side));
        /** The room for labels between the boxes and the first lane, on the left and on the right. */
        this.insets = sides.map((side) => longest(side.map(({ label }) => label ?? "")) * labelLetter + padding);
        this.margins = sides.map((side, index) =>
            this.insets[index] + (side.reduce((most, edge) => Math.max(most, Math.abs(edge.lane)), 0) + 0.5) * lane);
        /** @type {Map<string, number>} How many edges have left each side of each box. */
        this.exitCounts = new Map();
    }

    /** @param {RoutedEdge} edge */
    drawEdge({ from, to, label, kind, lane }) {
        const { row, gap } = graphSizes;
        const { tops, width } = this;
        const bottom = tops[from + 1] - gap;
        /** @type {(path: string, head: string, text: Record<string, string | number>) => Element} */
        const arrow = (path, head, text) => shape("g", { class: `edge ${kind ?? ""}` },
            shape("path", { d: path }), shape("path", { d: head, class: "head" }), shape("text", text, label ?? ""));
        if (lane === 0) {
            return arrow(`M${width / 2},${bottom} V${tops[to] - 7}`, `M${width / 2},${tops[to]} l-4,-8 h8 z`,
                { x: width / 2 + 8, y: bottom + gap * 0.65 });
        }
        const side = Math.sign(lane);
        const exit = this.exitCounts.get(`${from} ${side}`) ?? 0;
        this.exitCounts.set(`${from} ${side}`, exit + 1);
        const start = bottom - row / 3 - (exit * row * 0.7) % (bottom - tops[from] - row / 2);
        const end = tops[to] + row / 3;
        const x = side > 0 ? width : 0;
        const laneX = x + side * this.insets[side > 0 ? 1 : 0] + lane * graphSizes.lane;
        return arrow(`M${x},${start} H${laneX} V${end} H${x + side * 7}`, `M${x},${end} l${side * 8},-4 v8 z`,
            { x: x + side * 5, y: start - 4, "text-anchor": side > 0 ? "start" : "end" });
    }
}

class Graph {
    /**
     * @param {View} view
     * @param {FrameOptions & {onChoose?: (box: number, line: number) => void}} options The title's line is -1.
     */
    constructor(view, options) {
        this.onChoose = options.onChoose;
        this.frame = new PaneFrame(view, options);
        this.root = this.frame.root;
        /** @type {{box: number, line: number, group: Element}[]} */
        this.lines = [];
        this.isWaitingForRoom = false;
        const resizes = new ResizeObserver(() => this.isWaitingForRoom && this.reveal());
        view.onShow(() => resizes.observe(this.frame.scroller));
        view.onLeave(() => resizes.disconnect());
    }

    /**
     * @param {GraphBox[]} boxes
     * @param {GraphEdge[]} edges
     */
    draw(boxes, edges) {
        const layout = new GraphLayout(boxes, edges);
        const [left, right] = layout.margins;
        const width = left + layout.width + right;
        const drawing = shape("svg", { class: "graph", viewBox: `${-left} 0 ${width} ${layout.tops[boxes.length]}` });
        drawing.style.setProperty("--width", String(width));
        this.lines = [];
        boxes.forEach((box, index) => drawing.append(this.drawBox(box, index, layout)));
        layout.edges.forEach((edge) => drawing.append(layout.drawEdge(edge)));
        this.frame.scroller.replaceChildren(drawing);
    }

    /**
     * @param {GraphBox} content
     * @param {number} box
     * @param {GraphLayout} layout
     */
    drawBox({ title, lines }, box, { tops, width }) {
        const { row, padding } = graphSizes;
        const drawn = shape("g", { transform: `translate(0, ${tops[box]})` });
        [title, ...lines].forEach((text, index) => {
            const group = shape("g", { class: index === 0 ? "line label" : "line" },
                shape("rect", { y: index * row, width, height: row }),
                shape("text", { x: padding, y: (index + 0.72) * row }, text));
            group.addEventListener("click", () => this.onChoose?.(box, index - 1));
            this.lines.push({ box, line: index - 1, group });
            drawn.append(group);
        });
        drawn.append(shape("rect", { class: "box", width, height: (lines.length + 1) * row, rx: 4 }));
        return drawn;
    }

    /**
     * @param {(box: number, line: number) => boolean} isLit
     * @param {boolean} scrolls
     */
    light(isLit, scrolls = true) {
        this.lines.forEach(({ box, line, group }) => group.classList.toggle("lit", isLit(box, line)));
        if (scrolls) {
            this.reveal();
        }
    }

    /** Scrolls to the place that has the most lit lines in sight together. */
    reveal() {
        const { scroller } = this.frame;
        this.isWaitingForRoom = scroller.clientHeight === 0;
        const lit = [...scroller.querySelectorAll(".lit")].map((group) => group.getBoundingClientRect());
        if (lit.length === 0 || this.isWaitingForRoom) {
            return;
        }
        const { first, last } = fullestWindow(lit.map(({ top }) => top), scroller.clientHeight - lit[0].height);
        const sight = scroller.getBoundingClientRect();
        if (lit[first].top < sight.top || lit[last].bottom > sight.top + scroller.clientHeight) {
            const spare = scroller.clientHeight - (lit[last].bottom - lit[first].top);
            scroller.scrollTop += lit[first].top - sight.top - spare / 2;
        }
        if (lit[first].left < sight.left || lit[first].right > sight.right) {
            scroller.scrollLeft += lit[first].left - sight.left - Math.max(0, sight.width - lit[first].width) / 2;
        }
    }
}

// Plays the generated parser and the hand-written parser in step, token by token, each with its stack.
"use strict";

/**
 * A step's stack is a linked list that shares all but its top with the steps before, so going back costs nothing.
 * @typedef {{name: string, state: number, below: Frame | null}} Frame
 * @typedef {{action: string, what: string, offset: number, depth: number, stack: Frame | null}} ParseStep
 * @typedef {{steps: (ParseStep | undefined)[], latest: (ParseStep | undefined)[]}} Moment One row, for both parsers.
 */

/**
 * One parser's steps, in runs that each end with a token.
 * @param {number[]} numbers Six to a step.
 * @param {string[]} texts
 */
function runsOf(numbers, texts) {
    /** @type {ParseStep[][]} */
    const runs = [[]];
    /** @type {Frame[]} */
    const frames = [];
    for (let first = 0; first < numbers.length; first += 6) {
        const [action, what, offset, depth, top, state] = numbers.slice(first, first + 6);
        if (["shift", "reduce", "call"].includes(texts[action])) {
            frames[depth - 1] = { name: texts[top], state, below: frames[depth - 2] ?? null };
        }
        runs[runs.length - 1]
            .push({ action: texts[action], what: texts[what], offset, depth, stack: frames[depth - 1] ?? null });
        if (["shift", "match"].includes(texts[action])) {
            runs.push([]);
        }
    }
    return runs;
}

/**
 * Lines the two up, so that they take each token in the same row.
 * @param {ParseStep[][][]} parsers
 */
function momentsOf(parsers) {
    /** @type {Moment[]} */
    const moments = [];
    for (let token = 0; parsers.some((runs) => token < runs.length); ++token) {
        const pair = parsers.map((runs) => runs[token] ?? []);
        const height = Math.max(...pair.map((run) => run.length));
        for (let row = 0; row < height; ++row) {
            const steps = pair.map((run) => row === height - 1 ? run[run.length - 1]
                : row < run.length - 1 ? run[row] : undefined);
            const before = moments[moments.length - 1];
            moments.push({ steps, latest: steps.map((step, side) => step ?? before?.latest[side]) });
        }
    }
    return moments;
}

/** @param {ParseStep | undefined} step */
function framesOf(step) {
    const frames = [];
    for (let frame = step?.stack; frame; frame = frame.below) {
        frames.push(frame);
    }
    return frames;
}

/** @param {ParseStep | undefined} step */
function drawParseStep(step) {
    const colours = { shift: "keyword", match: "keyword", error: "error", accept: "literal" };
    const colour = Object.entries(colours).find(([action]) => action === step?.action)?.[1] ?? "faint";
    const drawn = step ? styled("column", styled(colour, step.action.padEnd(7)), step.what) : styled("column");
    return Object.assign(drawn, { title: step?.what ?? "" });
}

/** @param {NonNullable<PageData["parse"]>} parse */
function parsingView({ generated, handwritten, texts }) {
    const moments = momentsOf([runsOf(generated, texts), runsOf(handwritten, texts)]);
    const offsetOf = (/** @type {Moment} */ { latest }) => Math.max(...latest.map((step) => step?.offset ?? 0));

    /** @type {Pane<Frame>} */
    const lrStack = new Pane({
        title: "Bison's LR stack",
        draw: ({ name, state }) => [styled("faint", (state < 0 ? "" : `state ${state}`).padEnd(11)), name],
    });
    /** @type {Pane<Frame>} */
    const callStack = new Pane({ title: "The hand-written parser's calls", draw: ({ name }) => [`${name}()`] });
    lrStack.subtitle.textContent = callStack.subtitle.textContent = "top first";

    /** @type {Pane<Moment>} */
    const list = new Pane({
        title: "Steps",
        rows: moments,
        draw: ({ steps }) => steps.map(drawParseStep),
        classOf: (_, index) => index === player.step ? "lit" : index > player.step ? "ahead" : "",
        onChoose: (_, index) => player.go(index),
    });
    const hasBoth = handwritten.length > 0;
    if (hasBoth) {
        list.subtitle.textContent = "the generated parser on the left, and the hand-written one on the right";
    }

    const player = new Player((step) => {
        const [bottomUp, topDown] = moments[step].latest;
        lrStack.setRows([...framesOf(bottomUp), { name: "", state: 0, below: null }]);
        callStack.setRows(framesOf(topDown));
        list.chosen = step;
        list.setRows(moments, step);
        return bottomUp?.stack ? spanAt(offsetOf(moments[step])) : null;
    }, (span) => moments.findIndex((moment) => moment.steps[0]?.action === "shift" && offsetOf(moment) >= span.begin));
    player.load(moments.length);
    return above(player.root, hasBoth ? beside(lrStack.root, callStack.root) : lrStack.root, list.root);
}

// Plays the generated parser and the hand-written parser side by side, token by token, each with its stack.
"use strict";

/** @type {Tab} */
const parsingTab = {
    name: "Parsing",
    about: "The generated parser works bottom up: it shifts tokens onto its stack, and reduces them by the rules of " +
        "the grammar. Press Next or → to take a step.",
    needs: ["parse"],
    build: (view) => {
        const { parse } = view.program.data;
        return parse ? parsingView(view, parse) : notice(view.program.whyAbsent());
    },
};

/**
 * A step's stack is a linked list that shares all but its top with the steps before, so going back costs nothing.
 * @typedef {{name: string, state: number, below: StackEntry | null}} StackEntry
 * @typedef {{action: string, what: string, offset: number, depth: number, stack: StackEntry | null}} ParseStep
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
    /** @type {StackEntry[]} */
    const entries = [];
    for (let first = 0; first < numbers.length; first += 6) {
        const [action, what, offset, depth, top, state] = numbers.slice(first, first + 6);
        if (["shift", "reduce", "call"].includes(texts[action])) {
            entries[depth - 1] = { name: texts[top], state, below: entries[depth - 2] ?? null };
        }
        runs[runs.length - 1]
            .push({ action: texts[action], what: texts[what], offset, depth, stack: entries[depth - 1] ?? null });
        if (["shift", "match"].includes(texts[action])) {
            runs.push([]);
        }
    }
    return runs;
}

/**
 * Lines up the two parsers, so that they take each token in the same row.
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
function stackOf(step) {
    const entries = [];
    for (let entry = step?.stack; entry; entry = entry.below) {
        entries.push(entry);
    }
    return entries;
}

/** @param {ParseStep | undefined} step */
function drawParseStep(step) {
    if (!step) {
        return "";
    }
    const colour = { shift: "keyword", match: "keyword", error: "error", accept: "literal" }[step.action] ?? "faint";
    return hanging([styled(colour, step.action.padEnd(7))], step.what);
}

/**
 * @param {View} view
 * @param {NonNullable<PageData["parse"]>} parse
 */
function parsingView(view, { generated, handwritten, texts }) {
    const hasBoth = handwritten.length > 0;
    const moments = momentsOf((hasBoth ? [generated, handwritten] : [generated]).map((steps) => runsOf(steps, texts)));
    const offsetOf = (/** @type {Moment} */ { latest }) => Math.max(...latest.map((step) => step?.offset ?? 0));

    /** @type {Pane<StackEntry>} */
    const lrStack = new Pane(view, {
        title: "Bison's LR stack",
        subtitle: "top first",
        draw: ({ name, state }) => [styled("faint", (state < 0 ? "" : `state ${state}`).padEnd(10)), name],
    });
    /** @type {Pane<StackEntry>} */
    const callStack = new Pane(view, {
        title: "The hand-written parser's calls",
        draw: ({ name }) => [`${name}()`],
    });

    /** @type {Pane<Moment>} */
    const list = new Pane(view, {
        title: "Steps",
        size: "wide",
        rows: moments,
        columns: hasBoth ? [{ name: "generated parser" }, { name: "hand-written parser" }] : undefined,
        draw: ({ steps }) => steps.map(drawParseStep),
        textOf: ({ steps }) => steps.map((step) => step ? `${step.action} ${step.what}` : "").join("\t"),
        classOf: (_, index) => player.classOf(index),
        onChoose: (_, index) => player.go(index),
    });

    /** @type {Player} */
    const player = new Player(view, {
        count: moments.length,
        show: (step) => {
            const [bottomUp, topDown] = moments[step].latest;
            lrStack.setRows([...stackOf(bottomUp), { name: "", state: 0, below: null }]);
            callStack.setRows(stackOf(topDown));
            list.mark(step);
            return bottomUp?.stack ? view.program.spanAt(offsetOf(moments[step])) : null;
        },
        stepFor: (span) =>
            moments.findIndex((moment) => moment.steps[0]?.action === "shift" && offsetOf(moment) >= span.begin),
    });
    return above(player.root, list.root, hasBoth ? beside(lrStack.root, callStack.root) : lrStack.root);
}

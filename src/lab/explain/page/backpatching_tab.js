// Plays backpatching: the jump lists of lowering, or the holes of a machine's code buffer.
// The steps are the lines of `--trace backpatch`, and the state at a step is found by replaying them up to it.
"use strict";

/** @type {Tab} */
const backpatchingTab = {
    name: "Backpatching",
    about: "A jump whose target is not yet known has a hole, shown as ?. It waits on a list until the target is " +
        "reached. Press Next or → to take a step.",
    needs: ["backpatching"],
    build: (view) => {
        const { backpatching } = view.program.data;
        return backpatching ? backpatchingView(view, backpatching) : notice(view.program.whyAbsent());
    },
};

/**
 * @typedef {{text: string, isOpen: boolean, isFresh: boolean}} CodeLine `isFresh` if the latest step touched it.
 * @typedef {{name: string, holes: number[], isFresh: boolean}} HoleList
 * @typedef {{code: Map<number, CodeLine>, lists: HoleList[]}} PatchState
 */

/**
 * A numbered quadruple. The trace prints the missing target of a jump as "_".
 * @param {string} text
 */
function emittedText(text) {
    return text.trimStart().replace(/^(\d+: \(j.*)_\)$/, "$1?)");
}

/**
 * Applies a numbered quadruple, or one of these:
 *
 *     makelist   true list {0}
 *     merge      false list {1} + {3}
 *     swap       to true list {1, 3}, false list {2}
 *     rename     false list {2} to next list
 *     backpatch  next list {2} with 9
 *
 * @param {PatchState} state
 * @param {PatchStep} step
 * @param {boolean} isFresh
 */
function applyToQuadruples(state, { action, text }, isFresh) {
    if (action === "emit") {
        const line = emittedText(text);
        state.code.set(parseInt(text), { text: line, isOpen: line.endsWith("?)"), isFresh });
        return;
    }
    // The trace shortens a long list, so a list is known by its first hole.
    const firsts = [...text.matchAll(/\{(\d*)/g)].map((match) => parseInt(match[1]));
    const given = firsts.map((first) =>
        state.lists.find(({ holes }) => holes[0] === first)?.holes ?? (isNaN(first) ? [] : [first]));
    const names = text.match(/\w+ list/g) ?? [];
    const results = action === "swap" ? given.map((holes, side) => ({ name: names[side], holes, isFresh }))
        : action === "backpatch" ? [] : [{ name: names[names.length - 1], holes: given.flat(), isFresh }];
    state.lists = [...state.lists.filter(({ holes }) => !firsts.includes(holes[0])),
        ...results.filter(({ holes }) => holes.length > 0)];
    const filling = action === "backpatch" ? text.split(" with ")[1] : "?";
    for (const hole of action === "backpatch" || isFresh ? given.flat() : []) {
        const line = state.code.get(hole)?.text.replace(/[^ ]*\)$/, `${filling})`) ?? "";
        state.code.set(hole, { text: line, isOpen: action !== "backpatch", isFresh });
    }
}

/**
 * Applies "hole at 7 waits for L1", or "fill hole at 7, now that L1 is 25: instruction".
 * @param {PatchState} state
 * @param {PatchStep} step
 * @param {boolean} isFresh
 */
function applyToMachineCode(state, { action, text }, isFresh) {
    const [, address, awaited, patch] =
        text.match(/hole at (\d+)(?: waits for|, now that) (.*?)(?: is -?\d+: (.*))?$/) ?? [];
    const hole = Number(address);
    const others = (state.lists.find(({ name }) => name === awaited)?.holes ?? []).filter((other) => other !== hole);
    const holes = action === "hole" ? [...others, hole] : others;
    state.lists = [...state.lists.filter(({ name }) => name !== awaited), { name: awaited, holes, isFresh }]
        .filter((list) => list.holes.length > 0);
    const shown = action === "hole" ? `? waits for ${awaited}` : (patch ?? "").replace(/^\d+:\s*/, "");
    state.code.set(hole, { text: `${address}: ${shown}`, isOpen: action === "hole", isFresh });
}

/**
 * @param {PatchStep[]} steps
 * @param {number} last
 */
function patchStateAt(steps, last) {
    /** @type {PatchState} */
    const state = { code: new Map(), lists: [] };
    let first = last;
    while (first >= 0 && steps[first].action !== "function") {
        --first;
    }
    const apply = first < 0 ? applyToMachineCode : applyToQuadruples;
    for (let step = first + 1; step <= last; ++step) {
        apply(state, steps[step], step === last);
    }
    return { ...state, heading: steps[first]?.text.match(/@([^(]*)/)?.[1] ?? "only the instructions that were holes" };
}

/** @param {PatchStep} step */
function drawPatchStep({ action, text }) {
    if (action === "function") {
        return [styled("heading", text)];
    }
    const rest = action === "emit" ? emittedText(text) : text.replace(action, "").trim();
    return [styled(action === "emit" ? "faint" : "label", `${action} `), rest];
}

/**
 * @param {View} view
 * @param {Record<string, PatchStep[]>} stepsByTarget
 */
function backpatchingView(view, stepsByTarget) {
    const target = chooser(view, "Which code", Object.keys(stepsByTarget).map((name) => [name, targetNames[name]]));
    const steps = stepsByTarget[target.value];
    if (steps.length === 0) {
        return above(toolRow(target.root), notice("This code has no forward jumps, so it needs no backpatching."));
    }

    /** @type {Pane<CodeLine>} */
    const code = new Pane(view, {
        title: "Code so far",
        draw: ({ text, isOpen }) => [styled(isOpen ? "hole" : "", text)],
        classOf: ({ isFresh }) => isFresh ? "lit" : "",
        whyEmpty: "No quadruple has been emitted yet.",
    });
    /** @type {Pane<HoleList>} */
    const lists = new Pane(view, {
        title: "Lists of holes",
        size: "narrow",
        draw: ({ name, holes }) => [styled("label", name), ` {${holes.join(", ")}}`],
        classOf: ({ isFresh }) => isFresh ? "lit" : "",
        whyEmpty: "No list is waiting.",
    });
    /** @type {Pane<PatchStep>} */
    const list = new Pane(view, {
        title: "Steps",
        rows: steps,
        draw: drawPatchStep,
        classOf: (_, index) => player.classOf(index),
        onChoose: (_, index) => player.go(index),
    });

    /** @type {Player} */
    const player = new Player(view, {
        name: target.value,
        count: steps.length,
        show: (step) => {
            const state = patchStateAt(steps, step);
            const lines = [...state.code.values()];
            code.setSubtitle(state.heading);
            code.setRows(lines, lines.map(({ isFresh }) => isFresh).lastIndexOf(true));
            lists.setRows(state.lists, state.lists.map(({ isFresh }) => isFresh).lastIndexOf(true));
            list.mark(step);
            return view.program.spanAt(steps[step].offset);
        },
        stepFor: (span) => steps.findIndex(({ offset }) => holdsOffset(span, offset)),
    });
    player.root.prepend(target.root);
    return above(player.root, beside(list.root, above(sized("wide", code.root), lists.root)));
}

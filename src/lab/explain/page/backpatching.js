// Plays backpatching: the jump lists of lowering, or the holes of a machine's code buffer.
// The steps are the lines of `--trace backpatch`, and the state at a step is found by replaying them up to it.
"use strict";

/**
 * @typedef {{text: string, isOpen: boolean, isFresh: boolean}} CodeLine `isFresh` if the latest step touched it.
 * @typedef {{name: string, holes: number[], isFresh: boolean}} HoleList
 * @typedef {{code: Map<number, CodeLine>, lists: HoleList[]}} PatchState
 */

/**
 * Applies "true list {0}", "false list {1} + {3}", "next list {1, 3} with 9", or a numbered quadruple.
 * @param {PatchState} state
 * @param {PatchStep} step
 * @param {boolean} isFresh
 */
function applyToQuadruples(state, { action, text }, isFresh) {
    if (action === "emit") {
        state.code.set(parseInt(text), { text: text.trimStart(), isOpen: false, isFresh });
        return;
    }
    const name = text.match(/(\w+ list) \{/)?.[1] ?? "";
    // The trace shortens a long list, so its first hole stands for it.
    const firsts = [...text.matchAll(/\{(\d+)/g)].map((match) => Number(match[1]));
    const holes = firsts.flatMap((first) => state.lists.find((list) => list.holes[0] === first)?.holes ?? [first]);
    state.lists = state.lists.filter((list) => !firsts.includes(list.holes[0]));
    if (action !== "backpatch") {
        state.lists.push({ name, holes, isFresh });
    }
    for (const hole of holes) {
        const filling = action === "backpatch" ? text.split(" with ")[1] : "?";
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
    return { ...state, heading: steps[first]?.text ?? "only the instructions that were holes" };
}

/** @param {Record<string, PatchStep[]>} stepsByTarget */
function backpatchingView(stepsByTarget) {
    const chooser = Object.assign(document.createElement("select"), { ariaLabel: "Which code" });
    chooser.append(...Object.keys(stepsByTarget).map((target) => new Option(targetNames[target], target)));

    /** @type {Pane<CodeLine>} */
    const code = new Pane({
        title: "Code so far",
        draw: ({ text, isOpen }) => [styled(isOpen ? "hole" : "", text)],
        classOf: ({ isFresh }) => isFresh ? "lit" : "",
    });
    /** @type {Pane<HoleList>} */
    const lists = new Pane({
        title: "Lists of holes",
        draw: ({ name, holes }) => [styled("label", name), ` {${holes.join(", ")}}`],
        classOf: ({ isFresh }) => isFresh ? "lit" : "",
        whyEmpty: "No hole is open.",
        size: "narrow",
    });
    /** @type {Pane<PatchStep>} */
    const list = new Pane({
        title: "Steps",
        draw: ({ action, text }) => [styled(action === "function" ? "heading" : action === "emit" ? "" : "label",
            action === "emit" ? `emit      ${text.trimStart()}` : text.trimStart())],
        classOf: (_, index) => index === player.step ? "lit" : index > player.step ? "ahead" : "",
        onChoose: (_, index) => player.go(index),
        size: "wide",
    });

    const player = new Player((step) => {
        const state = patchStateAt(list.rows, step);
        const lines = [...state.code.values()];
        code.subtitle.textContent = state.heading;
        code.setRows(lines, lines.findIndex(({ isFresh }) => isFresh));
        lists.setRows(state.lists, state.lists.length - 1);
        list.chosen = step;
        list.setRows(list.rows, step);
        return spanAt(list.rows[step].offset);
    }, (span) => list.rows.findIndex(({ offset }) => offset !== null && span.begin <= offset && offset < span.end));

    const load = () => {
        list.setRows(stepsByTarget[chooser.value]);
        player.load(list.rows.length);
    };
    chooser.addEventListener("change", load);
    player.root.prepend(chooser);
    load();
    return above(player.root, beside(code.root, above(lists.root, list.root)));
}

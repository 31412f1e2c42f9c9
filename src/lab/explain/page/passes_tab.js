// The optimiser's passes that changed something. The chosen one is shown with its purpose, its remarks and its changes.
"use strict";

/** @type {Tab} */
const passesTab = {
    name: "Passes",
    about: "The optimiser's passes, in the order in which they ran. Choose a source line to highlight the passes " +
        "that changed it.",
    needs: ["passes"],
    build: (view) => {
        const { passes } = view.program.data;
        return passes ? passesView(view, passes) : notice(view.program.whyAbsent());
    },
};

/**
 * @param {ProgramText} program
 * @param {Remark} remark
 */
function remarkText(program, { offset, text }) {
    return offset === null ? text : `line ${program.lineOf(offset)}: ${text}`;
}

/**
 * @param {ProgramText} program
 * @param {PassRun} run
 * @returns {Line[]}
 */
function linesOfRun(program, { difference, offsets, remarks }) {
    const said = remarks.map((remark) => ({ ...remark, text: remarkText(program, remark), style: "remark" }));
    if (!difference) {
        const text = difference === null ? "These changes were left out." : "No quadruple changed.";
        return [...said, { text, offset: null, style: "ahead" }];
    }
    const styleOf = (/** @type {string} */ text) => ({ "+": "added", "-": "removed" })[text[0]] ?? "ahead";
    const changes = difference.trimEnd().split("\n");
    return [...said, ...changes.map((text, index) => ({ text, offset: offsets[index], style: styleOf(text) }))];
}

/** @param {PassRun} run */
function drawRun({ pass, subject, difference }) {
    const [removed, added] = [/^-/gm, /^\+/gm].map((sign) => difference?.match(sign)?.length ?? 0);
    return [styled("label", pass), styled("faint", subject ? ` ${subject}` : ""),
        styled("counts", styled("error", removed ? ` −${removed}` : ""), styled("literal", added ? ` +${added}` : ""))];
}

/**
 * @param {View} view
 * @param {Remark[]} missed
 */
function missedPane(view, missed) {
    return placedPane(view, {
        title: "What was not optimised, and why",
        size: "narrow",
        rows: [...new Map(missed.map((remark) => [`${remark.offset} ${remark.text}`, remark])).values()],
        draw: (remark) => [remarkText(view.program, remark), styled("faint", ` [${remark.pass}]`)],
        classOf: () => "remark",
    });
}

/**
 * @param {View} view
 * @param {NonNullable<PageData["passes"]>} passes
 */
function passesView(view, { level, descriptions, runs, missed }) {
    const { program } = view;
    /** @type {(run: PassRun, span: Span) => boolean} */
    const changes = (run, span) => run.offsets.some((offset) => holdsOffset(span, offset)) ||
        run.remarks.some(({ offset }) => holdsOffset(span, offset));

    /** @type {Pane<PassRun>} */
    const list = new Pane(view, {
        title: "Passes",
        subtitle: `-O${level}`,
        rows: runs,
        draw: drawRun,
        isLit: changes,
        nearest: (span) => runs.filter((run) => changes(run, program.lineAround(span))),
        onChoose: (run) => show(run),
        whyEmpty: "No pass changed anything.",
    });
    list.chosen = Math.max(0, Math.min(list.chosen, runs.length - 1));
    let shown = runs.at(list.chosen);
    const subtitleOf = (/** @type {PassRun} */ run) =>
        `${descriptions[run.pass].replace(/^./, (first) => first.toUpperCase())}.`;

    const difference = placedPane(view, {
        title: "What it changed",
        subtitle: shown && subtitleOf(shown),
        size: "wide",
        rows: shown && linesOfRun(program, shown),
        draw: ({ text }) => [text],
        classOf: ({ style }) => style,
    });
    difference.root.classList.add("described");

    /** @param {PassRun} run */
    const show = (run) => {
        if (run !== shown) {
            shown = run;
            difference.setSubtitle(subtitleOf(run));
            difference.setRows(linesOfRun(program, run), 0);
            difference.mark(-1);
        }
    };

    /** Entering and leaving SSA form changes nearly every line, so any other pass says more about the selected one. */
    const followSelection = () => {
        const telling = list.lit.filter((index) => !runs[index].pass.endsWith("ssa"));
        const candidates = telling.length > 0 ? telling : list.lit;
        if (candidates.length > 0 && !candidates.includes(list.chosen)) {
            list.mark(candidates[0]);
            show(runs[candidates[0]]);
        }
    };
    view.onShow(() => view.hasNewSelection && followSelection());
    view.onSelect((origin) => origin !== difference && followSelection());
    const right = above(difference.root, ...missed.length > 0 ? [missedPane(view, missed).root] : []);
    return beside(list.root, sized("wide", right));
}

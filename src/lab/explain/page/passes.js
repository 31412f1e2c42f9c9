// Lists the optimiser's passes that changed something, and shows the chosen one as a difference, with its remarks.
"use strict";

/** @param {string} line */
function differenceClass(line) {
    return line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "ahead";
}

/**
 * @param {string} title
 * @param {Remark[]} remarks
 * @param {string} whyEmpty
 */
function remarkPane(title, remarks, whyEmpty) {
    return placedPane({
        title,
        rows: remarks,
        draw: ({ offset, text, pass }) =>
            [styled("faint", offset === null ? "" : `line ${lineOf(offset)}: `), text, styled("faint", ` [${pass}]`)],
        whyEmpty,
    });
}

/** @param {NonNullable<PageData["passes"]>} passes */
function passesView({ level, runs, missed }) {
    /** @type {Pane<string>} */
    const difference = new Pane({
        title: "What it changed",
        draw: (line) => [line],
        classOf: differenceClass,
    });
    const remarks = remarkPane("What it says", [], "This pass made no remark.");
    const distinct = [...new Map(missed.map((remark) => [`${remark.offset} ${remark.text}`, remark])).values()];
    const undone = remarkPane("What was left undone, and why", distinct, "No pass reported a missed chance.");

    /** @param {PassRun} run */
    const speaksOfChoice = (run) => run.remarks.some(({ offset }) =>
        choice.span !== null && offset !== null && lineOf(offset) === lineOf(choice.span.begin));

    /** @type {Pane<PassRun>} */
    const list = new Pane({
        title: "Passes",
        size: "narrow",
        rows: runs,
        draw: (run) => [styled("label", run.pass), styled("faint", ` ${run.subject}`)],
        classOf: (run) => speaksOfChoice(run) ? "lit" : "",
        onChoose: (run) => {
            difference.subtitle.textContent = `${run.pass} on ${run.subject || "the whole program"}`;
            difference.setRows(run.difference.trimEnd().split("\n"), 0);
            remarks.setRows(run.remarks, 0);
        },
        whyEmpty: "No pass changed anything.",
    });
    list.subtitle.textContent = `-O${level}`;
    if (runs.length > 0) {
        list.choose(0);
    }
    return beside(list.root, sized("wide", above(difference.root, sized("narrow", above(remarks.root, undone.root)))));
}

// The tabs about the grammar itself: its conflicts and classes, and its FIRST and FOLLOW sets.
"use strict";

/** @typedef {{parts: (Node | string)[], line?: number, style?: string}} ReportRow The line is one of the grammar. */

/**
 * @param {string} text
 * @param {string} style
 * @returns {ReportRow}
 */
function proseRow(text, style = "") {
    return { parts: [text], style: `prose ${style}` };
}

/**
 * @param {Conflict} conflict
 * @returns {ReportRow[]}
 */
function conflictRows({ kind, count, tokens, reduce, shift, ambiguous, examples, advice }) {
    /** @type {(action: string) => (item: ConflictItem) => ReportRow} */
    const itemRow = (action) => ({ item, line }) =>
        ({ parts: [hanging([styled("keyword", action.padEnd(7))], item, styled("faint", `  line ${line}`))], line });
    const sentenceRow = (/** @type {Conflict["examples"][0]} */ { before, after }) =>
        ({ parts: [before, styled("error", " • "), after] });
    const structureRow = (/** @type {Conflict["examples"][0]} */ { structure }) =>
        ({ parts: [hanging([styled("faint", "as ")], styled("label", structure))] });
    const title = `${count} ${kind} conflict${count === 1 ? "" : "s"} on ${tokens.join(" ")}`;
    return [
        { ...proseRow(title, "title error"), line: reduce[0].line },
        ...examples.length === 0 ? [] : ambiguous
            ? [proseRow("This input has two parse trees:"), sentenceRow(examples[0]), ...examples.map(structureRow)]
            : [proseRow("These inputs need different actions at the dot, but have the same next token:"),
                ...examples.flatMap((example) => [sentenceRow(example), structureRow(example)])],
        ...advice.flatMap(({ text, declarations, effect }) => [proseRow(text),
            ...declarations.map((declaration) => ({ parts: [styled("literal", `  ${declaration}`)] })),
            ...effect ? [proseRow(effect, "faint")] : []]),
        // These come last, because one new operator conflicts with every other, and would hide the example.
        proseRow("The conflict is between these rules:"),
        ...reduce.map(itemRow("reduce")),
        ...shift.map(itemRow("shift")),
    ];
}

/**
 * @param {GrammarReport} report
 * @returns {ReportRow[]}
 */
function classRows({ missed_classes: missed, useless }) {
    const rows = ["LL(1)", "LR(0)", "SLR(1)", "LALR(1)", "LR(1)"].map((name) => {
        const verdict = name in missed ? [styled("error", "no"), styled("faint prose", `: ${missed[name].reason}`)]
            : [styled("literal", "yes")];
        const line = Number(missed[name]?.rules[0]?.match(/\(line (\d+)\)$/)?.[1] ?? 0);
        return { parts: [hanging([name.padEnd(9)], ...verdict)], line };
    });
    return useless.length === 0 ? rows
        : [...rows, proseRow(`These symbols take part in no sentence: ${useless.join(" ")}`, "error")];
}

/**
 * @param {Bench} bench
 * @param {View} view
 * @param {FrameOptions & {rows: ReportRow[], whyEmpty?: string}} options
 */
function reportPane(bench, view, options) {
    return new Pane(view, {
        ...options,
        draw: (row) => row.parts.map((part) => typeof part === "string" ? part : part.cloneNode(true)),
        classOf: (row) => row.style ?? "",
        onChoose: (row) => bench.editors.showLine("grammar", row.line ?? 0),
    });
}

/**
 * @param {Bench} bench
 * @returns {LiveTab}
 */
function conflictsTab(bench) {
    const { check } = bench.results;
    return {
        name: "Conflicts",
        about: "A conflict is a point where the grammar allows the parser more than one action. " +
            "Choose a row to see its rule.",
        ask: () => [check],
        build: (view) => {
            const report = check.value;
            if (!report) {
                return placeholder(check);
            }
            const conflicts = reportPane(bench, view, {
                title: "Conflicts",
                subtitle: `${report.rules} rules, ${report.states} states`,
                size: report.conflicts.length > 0 ? "wide" : "narrow",
                rows: report.conflicts.flatMap(conflictRows),
                whyEmpty: "The grammar has no conflicts. Change a rule, and any new conflict appears here at once.",
            });
            const classes = reportPane(bench, view, {
                title: "Classes",
                subtitle: "without the precedence declarations",
                size: report.conflicts.length > 0 ? "narrow" : "wide",
                rows: classRows(report),
            });
            return above(conflicts.root, classes.root);
        },
    };
}

/**
 * @param {Bench} bench
 * @returns {LiveTab}
 */
function setsTab(bench) {
    const { check } = bench.results;
    return {
        name: "FIRST and FOLLOW",
        about: "FIRST has the tokens with which a nonterminal can begin, and ε if it can be empty. " +
            "FOLLOW has the tokens that can come next after it.",
        ask: () => [check],
        build: (view) => {
            const report = check.value;
            if (!report) {
                return placeholder(check);
            }
            const names = Object.keys(report.first ?? {});
            const width = names.reduce((most, name) => Math.max(most, Math.min(name.length, 16)), 11);
            return new Pane(view, {
                title: "Sets",
                subtitle: report.left_recursive.length > 0 ? "↺ marks a left-recursive nonterminal" : "",
                rows: names,
                columns: [{ name: "Nonterminal", width: `min(${width + 2}ch, 33%)` },
                    { name: "FIRST" }, { name: "FOLLOW" }],
                classOf: () => "ruled",
                draw: (name) => [
                    styled("label", name, styled("faint", report.left_recursive.includes(name) ? " ↺" : "")),
                    [...report.first[name], ...report.nullable.includes(name) ? ["ε"] : []].join(" "),
                    report.follow[name].join(" "),
                ],
            }).root;
        },
    };
}

// What the tabs about parsing share: the choice of a parsing method, and the player of the parser's steps.
"use strict";

const parsingMethods = {
    lr: "Bison's", ll1: "LL(1)", lr0: "LR(0)", slr1: "SLR(1)", lalr1: "LALR(1)", lr1: "Canonical LR(1)",
    operator: "Operator precedence",
};

/** @param {Workspace} workspace */
function methodOf({ choices, files }) {
    return choices.method || (files.grammar?.name.endsWith(".bnf") ? "lalr1" : "lr");
}

/** @param {Bench} bench */
function methodMenu(bench) {
    const menu = actionMenu("Parsing method", Object.entries(parsingMethods), (method) => bench.choose({ method }));
    menu.value = methodOf(bench.workspace);
    menu.classList.add("method");
    return menu;
}

/** The player and the list of steps, which the table and the automaton share. */
class ParsePlayer {
    /**
     * @param {Bench} bench
     * @param {View} view
     * @param {TableReport} report
     * @param {(steps: TableStep[], index: number) => void} show
     */
    constructor(bench, view, report, show) {
        const steps = bench.results.steps.valueWith("method", report.kind)?.steps ?? [];
        /** @type {Player} */
        this.player = new Player(view, {
            count: steps.length,
            stepFor: (span) => steps.findIndex(({ end }) => end > span.begin),
            show: (index) => {
                const rule = report.productions.find(({ number }) => number === steps[index].rule);
                bench.parseStep = index;
                bench.editors.editors.grammar.lightLine(rule?.line ?? 0);
                this.list.mark(index);
                show(steps, index);
                return steps[index];
            },
        });
        /** @type {Pane<TableStep>} */
        this.list = new Pane(view, {
            title: "Steps",
            size: "narrow",
            rows: steps,
            columns: [{ name: "Stack", width: "minmax(8ch, 9fr)" }, { name: "Input", width: "minmax(8ch, 5fr)" },
                { name: "Action", width: "minmax(8ch, 6fr)" }],
            draw: ({ stack, input, action }) => [stack, input, styled(colourOfAction(action), action)],
            classOf: (_, index) => this.player.classOf(index),
            onChoose: (_, index) => this.player.go(index),
            whyEmpty: "There are no steps, because this method cannot read the program.",
        });
        const step = bench.parseStep;
        view.saved.focus ||= "Steps"; // where the arrow keys take steps, and do not scroll
        view.onShow(() => view.hasNewChoice && view.selection || this.player.moveTo(step));
        view.onLeave(() => bench.editors.editors.grammar.lightLine(0));
        this.player.root.prepend(methodMenu(bench));
    }
}

/** @param {string} action */
function colourOfAction(action) {
    return { shift: "keyword", match: "keyword", accept: "literal", "error:": "error" }[action.split(" ")[0]] ?? "";
}

/**
 * @param {Bench} bench
 * @returns {LiveResult<any>[]}
 */
function askForSteps({ results, workspace }) {
    const method = methodOf(workspace);
    results.askAboutGrammar(results.table, { method });
    results.askAboutSentence(results.steps, { method });
    return [results.table, results.steps];
}

// The tables of the iterative data-flow analyses, round by round, beside the flow graph of the same function.
"use strict";

/** @type {Tab} */
const dataFlowTab = {
    name: "Data flow",
    about: "An iterative analysis computes IN and OUT for each block, again and again, until a round changes nothing.",
    needs: ["analyses", "quads"],
    build: (view) => {
        const { analyses } = view.program.data;
        const hasFunctions = definedFunctions(view.program).length > 0;
        return analyses && hasFunctions ? dataFlowView(view, analyses) : notice(view.program.whyAbsent());
    },
};

/**
 * `columns` are the keys of the table's columns, apart from the block's.
 * @type {Record<string, {name: string, equations: string, columns: string[]}>}
 */
const dataFlowProblems = {
    reaching: {
        name: "Reaching definitions",
        equations: "IN = the union of the predecessors' OUT.  OUT = gen ∪ (IN − kill).",
        columns: ["gen", "kill", "in", "out"],
    },
    live: {
        name: "Live variables",
        equations: "OUT = the union of the successors' IN.  IN = use ∪ (OUT − def).",
        columns: ["use", "def", "in", "out"],
    },
    available: {
        name: "Available expressions",
        equations: "IN = the intersection of the predecessors' OUT.  OUT = gen ∪ (IN − kill).",
        columns: ["gen", "kill", "in", "out"],
    },
    dominators: {
        name: "Dominators",
        equations: "IN = the intersection of the predecessors' OUT.  OUT = IN ∪ {the block}, which are its dominators.",
        columns: ["in", "out", "immediate_dominator", "frontier"],
    },
};

/** @typedef {{facts: BlockFacts, earlier?: BlockFacts, quads: Placed[]}} FactsRow `earlier` is the round before. */

/** @param {string[] | string | null} cell */
function factText(cell) {
    return Array.isArray(cell) ? (cell.length > 0 ? `{${cell.join(", ")}}` : "∅") : cell ?? "–";
}

/** @param {string} key */
function factColumn(key) {
    return key === "in" || key === "out" ? { name: key.toUpperCase(), width: "minmax(6ch, 3fr)" }
        : { name: key.replace("_", " "), width: "minmax(5ch, 2fr)" };
}

/**
 * @param {FactsRow} row
 * @param {string} key
 */
function drawFact({ facts, earlier }, key) {
    const text = factText(facts[key]);
    const hasChanged = earlier?.[key] !== undefined && factText(earlier[key]) !== text;
    return styled(hasChanged ? "changed" : text === "∅" ? "faint" : "", text);
}

/**
 * The quadruples of a block, each with the name that it has as a definition, such as "d1".
 * @param {Block} block
 * @param {Definition[]} definitions
 */
function withDefinitionNames({ label, quads }, definitions) {
    const width = definitions.length > 0 ? `d${definitions.length}: `.length : 0;
    const waiting = definitions.filter(({ block }) => block === label).reverse();
    return quads.map(({ text }) => {
        const name = waiting.at(-1)?.quadruple === text ? `${waiting.pop()?.name}:` : "";
        return name.padEnd(width) + text;
    });
}

/**
 * @param {View} view
 * @param {NonNullable<PageData["analyses"]>} analyses
 */
function dataFlowView(view, analyses) {
    const which = chooser(view, "Analysis", analyses.map((each) => [each.view, dataFlowProblems[each.view].name]));
    const { functions, refusal } = analyses[which.root.selectedIndex];
    const { equations, columns } = dataFlowProblems[which.value];
    const factsOf = (/** @type {QuadFunction} */ { name }) => functions.find((facts) => facts.name === name);
    const roundCount = () => factsOf(flow.shown)?.rounds.length ?? 0;

    /** @type {FlowGraph} */
    const flow = new FlowGraph(view, {
        onFunction: () => player.load(roundCount()),
        linesOf: (shown, block) => withDefinitionNames(block, factsOf(shown)?.definitions ?? []),
    });

    /** @type {Pane<FactsRow>} */
    const table = new Pane(view, {
        title: "Sets",
        subtitle: equations,
        size: "wide",
        columns: [{ name: "block", width: "5ch" }, ...columns.map(factColumn)],
        draw: (row) => [styled("label", row.facts.block), ...columns.map((key) => drawFact(row, key))],
        isLit: ({ quads }, span) => quads.some(({ offset }) => holdsOffset(span, offset)),
        onChoose: ({ facts, quads }) => {
            view.select(view.program.spanAt(quads[0].offset), flow);
            flow.graph.light((box) => flow.shown.blocks[box].label === facts.block);
        },
        whyEmpty: `This analysis was left out: ${refusal}.`,
    });
    table.root.classList.add("described");
    view.onSelect(() => !table.lit.includes(table.chosen) && table.mark(-1));

    /** @param {number} round */
    const show = (round) => {
        const { blocks = [], rounds = [] } = factsOf(flow.shown) ?? {};
        const quads = new Map(flow.shown.blocks.map((block) => [block.label, block.quads]));
        const progress = round === rounds.length - 1 ? "This last round is the solution."
            : round > 0 ? "The marked sets changed in this round." : "";
        table.setSubtitle(`${equations} ${progress}`);
        table.setRows(blocks.map((facts, index) => ({
            facts: { ...facts, ...rounds[round][index] },
            earlier: rounds[round - 1]?.[index],
            quads: quads.get(facts.block) ?? [],
        })));
    };
    const player = new Player(view, { count: roundCount(), show, name: which.value, unit: "Round", startsAtEnd: true });
    player.root.prepend(which.root);
    return above(player.root, besideOrAbove(table.root, flow.root));
}

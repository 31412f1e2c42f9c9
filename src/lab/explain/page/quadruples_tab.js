// The quadruples, the symbols and the flow graph.
"use strict";

/** @type {Tab} */
const quadruplesTab = {
    name: "Quadruples",
    about: "A quadruple is (operator, argument, argument, result). The flow graph groups the quadruples of one " +
        "function into basic blocks.",
    needs: ["quads", "ast"],
    build: (view) => {
        const { quads, symbols } = view.program.data;
        if (!quads && !symbols) {
            return notice(view.program.whyAbsent());
        }
        const lists = above(quadPane(view).root, ...symbols ? [symbolPane(view).root] : []);
        return definedFunctions(view.program).length > 0 ? beside(lists, new FlowGraph(view).root) : lists;
    },
};

/** @typedef {Placed & {style: string}} Line */

/** @param {View} view */
function quadPane(view) {
    const longestGlobal = 200;
    const { data } = view.program;
    const starts = new Map(data.extents?.map(({ name, begin }) => [name, begin]));
    /** @type {(block: Block) => Line[]} */
    const blockLines = ({ label, quads, successors }) => [
        { text: `${label}:`, style: "label", offset: null },
        ...quads.map(({ text, offset }) => ({ text: `  ${text}`, style: "", offset })),
        ...successors.slice(1).map((otherwise) =>
            ({ text: `  (j, _, _, ${otherwise})`, style: "", offset: quads[quads.length - 1].offset })),
    ];
    const globals = (data.quads?.globals ?? [])
        .map(({ text }) => text.length > longestGlobal ? `${text.slice(0, longestGlobal)}…` : text)
        .map((text) => ({ text, style: "faint", offset: null }));
    const functions = definedFunctions(view.program).flatMap(({ name, heading, blocks }) =>
        [{ text: heading, style: "heading", offset: starts.get(name) ?? null }, ...blocks.flatMap(blockLines)]);
    return placedPane(view, {
        title: "Quadruples",
        subtitle: data.quads ? `-O${data.level}` : "",
        size: "wide",
        rows: [...globals, ...functions],
        draw: (line) => [styled(line.style, line.text)],
        textOf: (line) => line.text,
        whyEmpty: view.program.whyAbsent(),
    });
}

/** @param {View} view */
function symbolPane(view) {
    const mostNamesLookedUp = 200;
    const { program } = view;
    const symbols = program.data.symbols?.symbols ?? [];
    const scopes = (program.data.ast?.nodes ?? [])
        .filter(({ label }) => /^(Function|Prototype|Block|For)$/.test(label));

    /** A name means the last symbol that is declared before it, in a scope that holds it. */
    const symbolFor = (/** @type {Word} */ name) => symbols
        .filter((symbol) => symbol.name === name.text && symbol.begin <= name.begin)
        .filter((symbol) => symbol.kind === "function" ||
            scopes.every((scope) => !contains(scope, symbol) || contains(scope, name)))
        .sort((one, other) => other.begin - one.begin)[0];

    const width = symbols.reduce((most, symbol) => Math.max(most, Math.min(symbol.name.length, 10)), 0);
    return new Pane(view, {
        title: "Symbols",
        size: "narrow",
        rows: symbols,
        draw: (symbol) => [`${symbol.name.padEnd(width)} `, styled("label", symbol.type),
            styled("aside", ` ${symbol.kind}, scope ${symbol.scope}`)],
        spanOf: (symbol) => symbol,
        nearest: (span) =>
            program.tokensIn(span).filter(({ text }) => /^\w/.test(text)).slice(0, mostNamesLookedUp).map(symbolFor),
        whyEmpty: "The program declares no names.",
    });
}

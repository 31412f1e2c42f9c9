// The tabs that run the grammar's tables on the program: the table, the automaton and the parse tree.
"use strict";

/**
 * @param {View} view
 * @param {TableReport} report
 * @param {{row: string, column: string}} lit The caller changes it, and then has the pane drawn again.
 */
function parsingTablePane(view, { kind, table, terminals, nonterminals, item_sets, conflicting_cells }, lit) {
    const rows = item_sets?.map(({ name }) => name) ?? Object.keys(table);
    const used = new Set(Object.values(table).flatMap(Object.keys));
    const columns = [...new Set([...terminals, "(other)", ...nonterminals, ...used])]
        .filter((name) => used.has(name) || terminals.includes(name));
    const textAt = (/** @type {string} */ row, /** @type {string} */ column) =>
        Object.hasOwn(table[row] ?? {}, column) ? table[row][column].join("/") : "";
    const widthOf = (/** @type {string[]} */ texts) =>
        `${texts.reduce((most, text) => Math.max(most, text.length), 2) + 1}ch`;
    const corner = item_sets ? "State" : kind === "ll1" ? "Symbol" : "Top";
    const legend = item_sets ? "s: shift, r: reduce"
        : kind === "ll1" ? "a number is the rule to predict" : "the relation of each token to the next";
    const pane = new Pane(view, {
        title: "Table",
        subtitle: conflicting_cells > 0 ? `${legend}; red: conflict` : legend,
        size: "wide",
        rows,
        columns: [{ name: corner, width: widthOf([corner, ...rows]) },
            ...columns.map((name) => ({ name, width: widthOf([name, ...rows.map((row) => textAt(row, name))]) }))],
        draw: (row) => [styled("label", row), ...columns.map((column) => {
            const text = textAt(row, column);
            const isDefault = column === "(other)" && !textAt(row, lit.column);
            const isLit = row === lit.row && (isDefault ? text !== "" : column === lit.column && (text !== "" ||
                !textAt(row, "(other)")));
            return isLit || text.includes("/") ? styled(`entry ${isLit ? "lit" : "conflicting"}`, text) : text;
        })],
    });
    pane.root.classList.add("parsing-table");
    return pane;
}

/**
 * @param {Bench} bench
 * @param {View} view
 * @param {Production[]} productions
 */
function rulesPane(bench, view, productions) {
    const width = String(productions.at(-1)?.number ?? "").length;
    return new Pane(view, {
        title: "Rules",
        size: "narrow",
        rows: productions,
        draw: ({ number, left, right }) => [hanging([styled("faint", `${String(number).padStart(width)} `)],
            styled("label", left), ` → ${right.join(" ") || "ε"}`)],
        onChoose: ({ line }) => bench.editors.showLine("grammar", line),
    });
}

/**
 * @param {Bench} bench
 * @returns {LiveTab}
 */
function tableTab(bench) {
    const { results } = bench;
    return {
        name: "Table",
        about: "The parser chooses each action from the table, by the top of its stack and the next token.",
        ask: () => askForSteps(bench),
        build: (view) => {
            const report = results.table.value;
            if (!report) {
                return above(toolRow(methodMenu(bench)), placeholder(results.table));
            }
            const lit = { row: "", column: "" };
            const table = parsingTablePane(view, report, lit);
            const rules = rulesPane(bench, view, report.productions);
            const { player, list } = new ParsePlayer(bench, view, report, (steps, index) => {
                const { state, top, token, rule } = steps[index];
                Object.assign(lit, { row: state ?? top, column: token });
                rules.mark(report.productions.findIndex(({ number }) => number === rule));
                table.mark(table.rows.indexOf(lit.row));
                const cell = table.scroller.querySelector(".entry.lit");
                if (cell) {
                    scrollIntoSight(table.scroller, cell);
                }
            });
            return above(player.root, sized("wide", beside(table.root, rules.root)), list.root);
        },
    };
}

/**
 * The symbols and states on the stack before a step, from the bottom. Each step gives only the top of its own stack,
 * so an entry further down comes from the latest step at which it was the top.
 * @param {TableStep[]} steps
 * @param {number} index
 */
function stackBefore(steps, index) {
    const entries = [steps[index]];
    for (let earlier = index - 1; earlier >= 0 && entries[entries.length - 1].depth > 0; --earlier) {
        if (steps[earlier].depth < entries[entries.length - 1].depth) {
            entries.push(steps[earlier]);
        }
    }
    return entries.reverse();
}

/** @param {LrItem} item */
function itemText({ item, lookaheads }) {
    return lookaheads?.length ? `${item} , ${lookaheads.join(" ")}` : item;
}

/**
 * Draws only the states that are near the top of the stack. The top one is shown with all its items.
 * @param {Graph} graph
 * @param {ItemSet[]} path From the bottom of the stack.
 * @param {string[]} symbols The one that leads to each state.
 */
function drawStackStates(graph, path, symbols) {
    const first = Math.max(0, path.length - 5);
    const boxes = path.slice(first).map(({ name, items }, index) => ({
        title: `State ${name}`,
        lines: items.filter(({ kernel }) => kernel || first + index + 1 === path.length).slice(0, 40)
            .map((item) => itemText(item).replace(/^(.{70}).+/u, "$1…")),
    }));
    graph.draw(boxes, boxes.slice(1).map((_, from) => ({ from, to: from + 1, label: symbols[first + from + 1] })));
    graph.light((box, line) => box + 1 === boxes.length && (line < 0 || path[path.length - 1].items[line].kernel));
}

/**
 * @param {Bench} bench
 * @param {View} view
 * @param {TableReport} report
 * @param {ItemSet[]} sets
 */
function automatonView(bench, view, report, sets) {
    const { automaton } = bench.results;
    const hasDrawing = bench.canDraw(sets.length, mostDrawn.states);
    if (hasDrawing && !automaton.valueWith("method", report.kind)) {
        return above(toolRow(methodMenu(bench)), placeholder(automaton));
    }
    const reason = sets.length > mostDrawn.states ? `all ${sets.length} are too many to draw` : withoutGraphviz;
    const subtitle = hasDrawing ? `${sets.length} states` : `the states on the stack; ${reason}`;
    /** @type {FrameOptions} */
    const options = { title: "Automaton", subtitle, size: "wide" };
    const picture = hasDrawing ? new Drawing(view, options, automaton.value ?? "") : new Graph(view, options);
    const numbers = new Map(sets.map(({ name }, number) => [name, number]));
    const { player, list } = new ParsePlayer(bench, view, report, (steps, index) => {
        const stack = stackBefore(steps, index);
        const path = stack.map(({ state }) => numbers.get(state ?? "") ?? 0);
        if (picture instanceof Drawing) {
            const edges = path.slice(1).map((state, before) => `${path[before]}->${state}`);
            picture.light([String(path.at(-1))], [...path.map(String), ...edges]);
        } else {
            drawStackStates(picture, path.map((number) => sets[number]), stack.map(({ top }) => top));
        }
    });
    return above(player.root, picture.root, list.root);
}

/**
 * @param {Bench} bench
 * @returns {LiveTab}
 */
function automatonTab(bench) {
    const { results } = bench;
    return {
        name: "Automaton",
        about: "Each state is a set of items: rules with a dot at the parser's position. " +
            "The stack is a path through the states.",
        ask: () => {
            const asked = askForSteps(bench);
            const states = results.table.value?.item_sets?.length;
            if (results.table.isWaiting || !states || !bench.canDraw(states, mostDrawn.states)) {
                return asked;
            }
            results.askAboutGrammar(results.automaton, { method: methodOf(bench.workspace) });
            return [...asked, results.automaton];
        },
        build: (view) => {
            const report = results.table.value;
            if (report?.item_sets) {
                return automatonView(bench, view, report, report.item_sets);
            }
            return above(toolRow(methodMenu(bench)), !report ? placeholder(results.table)
                : notice("Only an LR parser has an automaton. Choose an LR method."));
        },
    };
}

/**
 * @param {View} view
 * @param {TreeNode[]} nodes
 * @param {string} text The SVG file, in which the nodes are n0, n1 and so on.
 */
function treeDrawing(view, nodes, text) {
    const drawing = new Drawing(view, { title: "Drawing", size: "wide" }, text);
    const light = () => drawing.light(nodes.flatMap((node, index) =>
        view.selection && contains(view.selection, node) ? [`n${index}`] : []));
    view.onShow(light);
    view.onSelect(light);
    return drawing;
}

/**
 * @param {Bench} bench
 * @returns {LiveTab}
 */
function parseTreeTab(bench) {
    const { results } = bench;
    const isDrawn = () => bench.canDraw(results.parse.value?.nodes.length ?? Infinity, mostDrawn.nodes);
    return {
        name: "Parse tree",
        about: "The tree that the grammar gives the program. It comes from the tables, so it needs no build.",
        ask: () => {
            const options = { method: methodOf(bench.workspace) };
            results.askAboutSentence(results.parse, options);
            if (results.parse.isWaiting || !isDrawn()) {
                return [results.parse];
            }
            results.ask(results.treeDrawing, results.parse.shown?.inputs ?? bench.workspace.inputs(),
                { ...options, runs_scanner: bench.workspace.choices.runs_scanner });
            return [results.parse, results.treeDrawing];
        },
        build: (view) => {
            const nodes = results.parse.value?.nodes;
            if (!nodes) {
                return above(toolRow(methodMenu(bench)), placeholder(results.parse));
            }
            const text = isDrawn() && results.treeDrawing.value;
            const drawings = text ? [treeDrawing(view, nodes, text).root] : [];
            return above(toolRow(methodMenu(bench)),
                beside(treePane(view, "Parse tree", nodes, !text).root, ...drawings));
        },
    };
}

// The panes that list a stage's value: tokens, the two trees, symbols, quadruples and machine code.
"use strict";

const notReached = data.diagnostics.some(({ kind }) => kind === "error") ? "An error stopped the compiler before this."
    : "There is nothing here.";

function tokenPane() {
    const width = tokens.reduce((most, token) => Math.max(most, token.kind.length), 0);
    return new Pane({
        title: "Tokens",
        size: "narrow",
        rows: tokens,
        draw: (token) => [styled("faint", token.kind.padEnd(width + 1)), styled(colourOf(token), token.text)],
        spanOf: (token) => token,
        whyEmpty: notReached,
    });
}

/** @typedef {{node: TreeNode, depth: number, chain: TreeNode[]}} TreeRow */

/**
 * The rows of a tree in preorder. With `joinsChains`, nodes that have one child share their row with it.
 * @param {TreeNode[]} nodes
 * @param {Set<TreeNode>} folded
 * @param {boolean} joinsChains
 */
function treeRows(nodes, folded, joinsChains) {
    /** @type {TreeRow[]} */
    const rows = [];
    const pending = nodes.length > 0 ? [{ node: nodes[0], depth: 0 }] : [];
    for (let next = pending.pop(); next; next = pending.pop()) {
        const { depth } = next;
        const chain = [next.node];
        while (joinsChains && chain[chain.length - 1].children.length === 1) {
            chain.push(nodes[chain[chain.length - 1].children[0]]);
        }
        const node = chain[chain.length - 1];
        rows.push({ node, depth, chain });
        for (const child of folded.has(node) ? [] : [...node.children].reverse()) {
            pending.push({ node: nodes[child], depth: depth + 1 });
        }
    }
    return rows;
}

/**
 * @param {string} title
 * @param {TreeNode[]} nodes
 * @param {boolean} joinsChains A parse tree has long chains, such as Exp, AddExp, MulExp, UnaryExp.
 */
function treePane(title, nodes, joinsChains) {
    const deepestIndented = 40;
    /** @type {Set<TreeNode>} */
    const folded = new Set();

    /** @type {(node: TreeNode, isFolded: boolean) => void} */
    const fold = (node, isFolded) => {
        folded[isFolded ? "add" : "delete"](node);
        pane.setRows(treeRows(nodes, folded, joinsChains));
    };

    /** @param {TreeRow} row */
    const draw = ({ node, depth, chain }) => {
        const handle = styled("faint", node.children.length === 0 ? "  " : folded.has(node) ? "▸ " : "▾ ");
        handle.addEventListener("click", () => fold(node, !folded.has(node)));
        const ancestors = chain.slice(0, -1).map(({ label }) => `${label} › `);
        const shown = ancestors.length > 2 ? `${ancestors[0]}… ${ancestors[ancestors.length - 1]}` : ancestors.join("");
        return [" ".repeat(Math.min(depth, deepestIndented)), handle,
            Object.assign(styled("faint", shown), { title: chain.map(({ label }) => label).join(" › ") }),
            styled("label", node.label), " ", node.detail];
    };

    /** @type {Pane<TreeRow>} */
    const pane = new Pane({
        title,
        rows: treeRows(nodes, folded, joinsChains),
        draw,
        spanOf: (row) => row.node,
        nearest: (span) => pane.rows.filter((row) => contains(row.node, span)).slice(-1),
        size: joinsChains ? "wide" : "",
        whyEmpty: nodes.length === 0 && data.left_out.length > 0 ? "This was left out." : notReached,
    });
    pane.scroller.addEventListener("keydown", (event) => {
        if (pane.chosen >= 0 && (event.key === "ArrowLeft" || event.key === "ArrowRight")) {
            fold(pane.rows[pane.chosen].node, event.key === "ArrowLeft");
            event.preventDefault();
        }
    });
    return pane;
}

const scopes = (data.ast?.nodes ?? []).filter(({ label }) => /^(Function|Prototype|Block|For)$/.test(label));

/**
 * The symbol that a name means: the last declared before it whose scope holds it.
 * @param {SymbolEntry[]} symbols
 * @param {Word} name
 */
function symbolFor(symbols, name) {
    return symbols
        .filter((symbol) => symbol.name === name.text && symbol.begin <= name.begin)
        .filter((symbol) => symbol.kind === "function" ||
            scopes.every((scope) => !contains(scope, symbol) || contains(scope, name)))
        .sort((one, other) => other.begin - one.begin)[0];
}

function symbolPane() {
    const symbols = data.symbols?.symbols ?? [];
    const width = symbols.reduce((most, symbol) => Math.max(most, Math.min(symbol.name.length, 16)), 0);
    return new Pane({
        title: "Symbols",
        rows: symbols,
        draw: (symbol) => [symbol.name.padEnd(width + 1), styled("label", symbol.type),
            styled("faint", ` ${symbol.kind}, scope ${symbol.scope}`)],
        spanOf: (symbol) => symbol,
        nearest: (span) => tokens.filter((token) => contains(span, token) && /^\w/.test(token.text)).slice(0, 200)
            .map((name) => symbolFor(symbols, name)),
        whyEmpty: notReached,
    });
}

/** @typedef {Placed & {style: string}} Line */

function quadPane() {
    /** @type {(text: string, style: string) => Line} */
    const unplaced = (text, style) => ({ text, style, offset: null });
    /** @type {(block: Block) => Line[]} */
    const blockLines = ({ label, quads, successors }) => [
        unplaced(`${label}:`, "label"),
        ...quads.map((quad) => ({ ...quad, text: `  ${quad.text}`, style: "" })),
        ...successors.slice(1)
            .map((otherwise) => ({ ...quads[quads.length - 1], text: `  (j, _, _, ${otherwise})`, style: "" })),
    ];
    const pane = placedPane({
        title: "Quadruples",
        rows: [
            ...(data.quads?.globals ?? []).map(({ text }) => unplaced(text.slice(0, 200), "faint")),
            ...(data.quads?.functions ?? []).filter(({ external }) => !external)
                .flatMap(({ heading, blocks }) => [unplaced(heading, "heading"), ...blocks.flatMap(blockLines)]),
        ],
        draw: (line) => [styled(line.style, line.text)],
    });
    pane.subtitle.textContent = `-O${data.level}`;
    return pane;
}

/** @param {Machine} machine */
function machinePane(machine) {
    // The other panes show the source and the quadruples that the code's comments repeat.
    const lines = machine.lines.filter(({ text }) => !/^\s*([#*]|$)/.test(text));
    return placedPane({
        title: targetNames[machine.target],
        rows: lines,
        draw: ({ text }) => {
            const [, address, operation, operands, remark] = text.match(/^\s*(\d+): +(\w+) +(\S+)\s*(.*)/) ?? [];
            if (address) {
                return [styled("faint", `${address.padStart(3)} `), operation.padEnd(5), operands.padEnd(10),
                    styled("faint", ` ${remark}`)];
            }
            return [styled(/^\S/.test(text) ? "label" : /^ +\./.test(text) ? "faint" : "", text.replace(/^ +/, "  "))];
        },
        whyEmpty: `No code: ${machine.refusal}.`,
    });
}

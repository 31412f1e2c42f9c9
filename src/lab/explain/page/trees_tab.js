// The tokens, the parse tree and the typed tree.
"use strict";

/** @type {Tab} */
const treesTab = {
    name: "Trees",
    about: "The scanner splits the source into tokens. The parser groups them by the rules of the grammar. " +
        "Semantic analysis gives each expression a type.",
    needs: ["tree", "ast"],
    build: (view) => {
        const { tokens, tree, ast } = view.program.data;
        if (!tokens) {
            return notice(view.program.whyAbsent());
        }
        const trees = besideOrAbove(treePane(view, "Parse tree", tree?.nodes ?? [], true).root,
            treePane(view, "Typed tree", ast?.nodes ?? [], false).root);
        return beside(sized("narrow", tokenPane(view).root), sized("wide", trees));
    },
};

/** @param {View} view */
function tokenPane(view) {
    const { tokens } = view.program;
    const width = tokens.reduce((most, token) => Math.max(most, Math.min(token.kind.length, 10)), 0);
    return new Pane(view, {
        title: "Tokens",
        rows: tokens,
        draw: (token) => [styled("faint", `${token.kind.padEnd(width)} `), styled(colourOfToken(token), token.text)],
        spanOf: (token) => token,
        whyEmpty: "The program has no tokens.",
    });
}

/** @typedef {{node: TreeNode, depth: number, chain: TreeNode[]}} TreeRow The chain ends with the node. */

/**
 * The rows of a tree in preorder. With `joinsChains`, a node that has one child shares its row with that child.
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
 * The folded nodes of a tree. A node stays folded after an edit if it has the same label and covers the same source.
 * @param {View} view
 * @param {string} title
 * @param {TreeNode[]} nodes
 */
function foldedNodes(view, title, nodes) {
    const saved = view.memory(`folds ${title}`, { nodes: /** @type {(Span & {label: string})[]} */ ([]) });
    saved.nodes = saved.nodes.flatMap((node) => {
        const span = view.moved(node);
        return span ? [{ ...span, label: node.label }] : [];
    });
    const keyOf = (/** @type {Span & {label: string}} */ { label, begin, end }) => `${label} ${begin} ${end}`;
    const keys = new Set(saved.nodes.map(keyOf));
    const folded = new Set(keys.size > 0 ? nodes.filter((node) => keys.has(keyOf(node))) : []);
    view.onLeave(() => saved.nodes = nodes.length > 0 ? [...folded] : saved.nodes);
    return folded;
}

/**
 * The labels in front of a row's own. Of a long chain only the first is shown, unless its row is the chosen one.
 * @param {TreeNode[]} chain
 * @param {boolean} isWhole
 */
function chainText(chain, isWhole) {
    const labels = chain.slice(0, -1).map(({ label }) => `${label} › `);
    return labels.length > 2 && !isWhole ? `${chain[0].label} … ` : labels.join("");
}

/**
 * @param {View} view
 * @param {string} title
 * @param {TreeNode[]} nodes
 * @param {boolean} joinsChains A parse tree has long chains, such as Exp, AddExp, MulExp, UnaryExp.
 */
function treePane(view, title, nodes, joinsChains) {
    const folded = foldedNodes(view, title, nodes);

    /** @type {(index: number, isFolded: boolean) => void} */
    const fold = (index, isFolded) => {
        folded[isFolded ? "add" : "delete"](pane.rows[index].node);
        pane.setRows(treeRows(nodes, folded, joinsChains), index);
    };

    /** @type {(row: TreeRow, index: number) => HTMLElement[]} */
    const draw = ({ node, depth, chain }, index) => {
        const isLeaf = node.children.length === 0;
        const handle = styled("faint handle", isLeaf ? "  " : folded.has(node) ? "▸ " : "▾ ");
        handle.addEventListener("click", () => !isLeaf && fold(index, !folded.has(node)));
        const row = hanging([handle], styled("faint", chainText(chain, index === pane.chosen)),
            styled("label", node.label), " ", node.detail);
        row.classList.add("nested");
        row.style.setProperty("--depth", String(depth));
        return [row];
    };

    /** @type {Pane<TreeRow>} */
    const pane = new Pane(view, {
        title,
        rows: treeRows(nodes, folded, joinsChains),
        draw,
        textOf: ({ node, depth, chain }) =>
            `${" ".repeat(Math.min(2 * depth, 200))}${chainText(chain, true)}${node.label} ${node.detail}`.trimEnd(),
        spanOf: (row) => row.node,
        nearest: (span) => pane.rows.filter((row) => contains(row.node, span)).slice(-1),
        whyEmpty: view.program.whyAbsent(),
    });
    pane.scroller.addEventListener("keydown", (event) => {
        const row = pane.rows[pane.chosen];
        if (!row || event.shiftKey || event.altKey || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) {
            return;
        }
        event.preventDefault();
        const closes = event.key === "ArrowLeft";
        if (row.node.children.length > 0 && folded.has(row.node) !== closes) {
            fold(pane.chosen, closes);
        } else if (closes) {
            pane.choose(pane.rows.map(({ depth }) => depth).lastIndexOf(row.depth - 1, pane.chosen));
        }
    });
    return pane;
}

// Puts the page together: a tab for each group of views, which is built when it is first shown, and the keys.
"use strict";

function treesView() {
    return beside(tokenPane().root, treePane("Parse tree", data.tree?.nodes ?? [], true).root,
        treePane("Typed tree", data.ast?.nodes ?? [], false).root);
}

function quadruplesView() {
    if (!data.quads) {
        return symbolPane().root;
    }
    const graph = new FlowGraph(data.quads.functions.filter(({ external }) => !external));
    return beside(above(sized("wide", quadPane().root), sized("narrow", symbolPane().root)), graph.root);
}

/**
 * A tab whose stage is absent has nothing to build.
 * @type {{name: string, build: (() => HTMLElement) | undefined, view?: HTMLElement}[]}
 */
const tabs = (({ ast, quads, parse, machines, backpatching, passes }) => [
    { name: "Trees", build: quads && !ast ? undefined : treesView }, // intermediate code has no trees
    { name: "Parsing", build: parse && (() => parsingView(parse)) },
    { name: "Quadruples", build: (ast ?? quads) && quadruplesView },
    { name: "Backpatching", build: backpatching && (() => backpatchingView(backpatching)) },
    { name: "Passes", build: passes && (() => passesView(passes)) },
    { name: "Code", build: machines && (() => beside(...machines.map((machine) => machinePane(machine).root))) },
])(data);

/** @param {number} index */
function showTab(index) {
    const tab = tabs[index];
    if (!tab?.build) {
        return;
    }
    tab.view ??= tab.build();
    byId("panel").replaceChildren(tab.view);
    [...byId("tabs").children].forEach((button, other) => button.setAttribute("aria-selected", `${other === index}`));
    choice.set(choice.span);
}

/** @param {number} pixels */
function growText(pixels) {
    const size = parseFloat(getComputedStyle(document.documentElement).fontSize);
    document.documentElement.style.fontSize = `${Math.min(Math.max(size + pixels, 9), 41)}px`;
}

function switchTheme() {
    const { style } = document.documentElement;
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
}

function showStatus() {
    const { span } = choice;
    byId("status").textContent = span ? `Line ${lineOf(span.begin)}: ${textOf(span).replace(/\s+/g, " ").slice(0, 60)}`
        : "Choose a line, a token, a node or an instruction, and every view lights up what belongs to it.";
}

function showNotices() {
    const errors = data.diagnostics.filter(({ kind }) => kind === "error");
    const notices = [
        ...errors.slice(0, 1).map(({ line, text }) => `Line ${line}: ${text}. The stages that got through are shown.`),
        ...data.left_out.map((what) => `Left out: ${what}`),
        ...data.heat?.ending ? [`The run did not finish: ${data.heat.ending}.`] : [],
    ];
    byId("notices").append(...notices.map((notice) => element("li", "", notice)));
}

/** @param {KeyboardEvent} event */
function pressAnywhere(event) {
    /** @type {Record<string, () => void>} */
    const actions = { "+": () => growText(2), "-": () => growText(-2), t: switchTheme, Escape: () => choice.set(null) };
    if (!event.altKey && !event.ctrlKey && !event.metaKey) {
        actions[event.key]?.();
        showTab(Number(event.key) - 1);
    }
}

function start() {
    document.title = byId("title").textContent = data.source.name.replace(/.*\//, "");
    byId("tabs").append(...tabs.map(({ name, build }, index) =>
        Object.assign(Player.button(name, () => showTab(index)), { role: "tab", disabled: !build })));
    byId("smaller").addEventListener("click", () => growText(-2));
    byId("larger").addEventListener("click", () => growText(2));
    byId("theme").addEventListener("click", switchTheme);
    document.addEventListener("keydown", pressAnywhere);
    choice.listeners.push(showStatus);
    showNotices();
    showTab(tabs.findIndex(({ build }) => build));
    byId("source").append(sourcePane().root);
}

start();

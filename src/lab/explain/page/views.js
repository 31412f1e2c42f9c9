// The views of a compilation: a row of tabs, the panes of the visible tab, and the source. `quadc explain` gives them
// their data once. A live page gives them new data after each edit:
//
//     const views = mountViews(element, {
//         showsSource: false,                              // the host's editor stands for the source pane
//         onTab: () => views.lacks() && update(),
//         onSelect: (span) => highlightInEditor(span),
//     });
//     const update = async () => views.setData(await fetchData(views.needs()));
//
// `setData` builds only the visible tab. It keeps the tab, the step, the selection, the folds, the scroll positions,
// the sizes of the panes and the focus. The data comes from `data_for` in explain.h, and program_text.js describes it.
//
// The selection is one span of the source. Any view can set it, and so can the host, with `select`. Every view then
// highlights what that part of the source became.
//
// A host can add tabs of its own. A tab's `build` function gets a View (view.js), makes components with it, and returns
// their elements, arranged by the functions of layout.js. The components are Pane, Player, Graph, PaneFrame and
// `chooser`. Each saves its own state in the View, under its title.
//
// The build joins the scripts of this folder in alphabetical order, so at its top level a file may only declare things.
"use strict";

/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {string} [about] A sentence for a reader who sees the tab for the first time.
 * @property {string[]} [needs] The sections of the data that `build` reads.
 * @property {(view: View) => HTMLElement} build
 *
 * @typedef {object} ViewsOptions
 * @property {string} [title]
 * @property {boolean} [showsSource] True by default.
 * @property {Tab[]} [tabs] By default, `programTabs()`.
 * @property {(tab: Tab) => void} [onTab] Called when another tab has become visible.
 * @property {(span: Span | null) => void} [onSelect] Called when the user selects something in a view.
 * @property {() => void} [onAppearance] Called when the size of the text or the theme has changed.
 */

function programTabs() {
    return [treesTab, parsingTab, quadruplesTab, backpatchingTab, passesTab, codeTab, dataFlowTab];
}

/**
 * @param {HTMLElement} host It must have a height.
 * @param {ViewsOptions} options
 */
function mountViews(host, options = {}) {
    const views = new Views(options);
    host.append(views.root);
    views.refresh();
    return views;
}

class Views {
    /** @param {ViewsOptions} options */
    constructor(options) {
        this.options = options;
        this.program = new ProgramText();
        /** @type {Span | null} */
        this.selection = null;
        this.selectionCount = 0;
        this.choiceCount = 0;
        this.tabs = [...options.tabs ?? programTabs()];
        this.tab = this.tabs[0];
        /** @type {Map<string, TabMemory>} */
        this.memories = new Map();
        this.appearance = new Appearance(() => options.onAppearance?.());

        this.tabList = Object.assign(element("nav", ""), { role: "tablist", ariaLabel: "Stages" });
        this.oldNotice = element("p", "old-notice");
        this.notices = element("ul", "notices");
        this.sourceSide = element("div", "side source");
        this.panel = Object.assign(element("div", "side panel"), { role: "tabpanel" });
        this.status = Object.assign(element("footer", "status"), { role: "status" });
        this.help = keyHelp();
        const helpButton = Object.assign(button("Keys", () => this.help.showModal()), { title: "The keys (?)" });
        this.root = element("div", "views",
            element("header", "bar", element("h1", "", options.title ?? ""), this.tabList,
                element("div", "tools", ...this.appearance.buttons(), helpButton)),
            this.oldNotice, this.notices,
            sized("wide", options.showsSource === false ? beside(this.panel) : beside(this.sourceSide, this.panel)),
            this.status, this.help);
        this.root.tabIndex = -1;

        this.view = new View(this, new TabMemory(), this.panel);
        this.sourceView = new View(this, new TabMemory(), this.sourceSide);
        this.panel.addEventListener("focusin", ({ target }) => {
            this.view.saved.focus = nameOfControl(/** @type {Element} */ (target));
        });
        document.addEventListener("keydown", (event) => pressKey(this, event));
        this.drawTabs();
        this.showStatus();
    }

    /** @param {PageData} data */
    setData(data) {
        const older = this.program;
        this.program = new ProgramText(data);
        this.selection &&= this.program.movesSince(older)(this.selection);
        this.refresh();
        if (this.options.showsSource !== false) {
            const hasFocus = this.sourceSide.contains(document.activeElement);
            this.sourceView.leave();
            this.sourceView = new View(this, this.sourceView.saved, this.sourceSide);
            this.sourceView.show(sourcePane(this.sourceView).root);
            if (hasFocus) {
                this.sourceView.focus();
            }
        }
        this.showNotices();
        this.showStatus();
    }

    /** The sections of the data that the visible tab needs. */
    needs() {
        return this.tab.needs ?? [];
    }

    /** Whether the present data was asked for without one of those sections. */
    lacks() {
        return this.needs().some((section) => !this.program.data.sections.includes(section));
    }

    /**
     * @param {Span | null} span
     * @param {object | null} origin The component in which it was chosen. The host leaves this out.
     */
    select(span, origin = null) {
        this.selection = span;
        this.selectionCount += 1;
        this.choiceCount += origin instanceof Player ? 0 : 1;
        [this.sourceView, this.view].forEach((view) => view.listeners.select.forEach((listener) => listener(origin)));
        this.showStatus();
        if (origin) {
            this.options.onSelect?.(span);
        }
    }

    /** @param {string | null} reason Why the views are out of date, or null when they are up to date again. */
    markOld(reason) {
        this.oldNotice.textContent = reason;
        this.root.classList.toggle("old", reason !== null);
    }

    /** @param {string} name */
    showTab(name) {
        const tab = this.tabs.find((other) => other.name === name);
        if (tab && tab !== this.tab) {
            this.tab = tab;
            this.sourceSide.querySelector(".maximised")?.classList.remove("maximised");
            this.drawTabs();
            this.refresh();
            this.options.onTab?.(tab);
        }
    }

    /** Builds the visible tab again. */
    refresh() {
        const { name, about, build } = this.tab;
        // While a tab waits for its data it has no controls, and the root holds the focus for it.
        const hasFocus = this.panel.contains(document.activeElement) || document.activeElement === this.root;
        const memory = this.memories.get(name) ?? new TabMemory();
        this.memories.set(name, memory);
        this.view.leave();
        this.view = new View(this, this.lacks() ? new TabMemory() : memory, this.panel);
        this.panel.ariaLabel = name;
        this.view.show(element("p", "about", about ?? ""), this.lacks() ? notice("Working…") : build(this.view));
        if (hasFocus) {
            this.focusPanel();
        }
    }

    focusPanel() {
        this.root.focus({ preventScroll: true });
        this.view.focus();
    }

    drawTabs() {
        const hasFocus = this.tabList.contains(document.activeElement);
        const buttons = this.tabs.map((tab, index) => {
            const show = button(tab.name, () => {
                this.showTab(tab.name);
                this.focusPanel();
            });
            const isShown = tab === this.tab;
            const title = index < 9 ? `Key ${index + 1}` : "";
            return Object.assign(show, { role: "tab", ariaSelected: `${isShown}`, tabIndex: isShown ? 0 : -1, title });
        });
        this.tabList.replaceChildren(...buttons);
        if (hasFocus) {
            buttons[this.tabs.indexOf(this.tab)].focus();
        }
    }

    showStatus() {
        const { selection, program } = this;
        const excerpt = selection && program.textOf(selection).slice(0, 400).replace(/\s+/g, " ").trim();
        this.status.hidden = program.bytes.length === 0;
        this.status.textContent = selection ? `Line ${program.lineOf(selection.begin)}: ${excerpt}`
            : "Click a line, a token, a node or an instruction. Every view highlights what belongs to it.";
    }

    showNotices() {
        const { data } = this.program;
        const first = data.diagnostics.find(({ kind }) => kind === "error");
        const errors = data.error_count === 1 ? "There is an error"
            : `There are ${data.error_count} errors. The first is`;
        const notices = [
            first && this.options.showsSource !== false && `${errors} on line ${first.line}: ${first.text}.`,
            data.advice && `Note: ${data.advice}.`,
            ...data.left_out.map((what) => `Left out: ${what}`),
            data.heat?.ending && `The run did not finish: ${data.heat.ending}.`,
        ];
        this.notices.replaceChildren(...notices.flatMap((text) => text ? [element("li", "", text)] : []));
    }
}

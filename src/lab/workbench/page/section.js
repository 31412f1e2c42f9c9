// One of the four groups of tabs. It builds its visible tab again when that tab's results have changed, and says when
// they are old.
"use strict";

/**
 * @typedef {object} LiveTabParts
 * @property {() => LiveResult<any>[]} ask Asks for what the tab shows, and gives those results.
 * @property {string[]} [sections] Those of `explain`'s data that it shows.
 * @property {() => string} [state] Anything else whose change means that the tab must be built again.
 *
 * @typedef {Tab & LiveTabParts} LiveTab
 */

class Section {
    /**
     * @param {Bench} bench
     * @param {string} name
     * @param {Role} role The editor that goes with it.
     * @param {LiveTab[]} tabs
     */
    constructor(bench, name, role, tabs) {
        this.bench = bench;
        this.name = name;
        this.role = role;
        this.absence = element("p", "absence");
        this.root = element("div", "section", this.absence);
        /** @type {unknown[]} What the visible tab was built from. */
        this.basis = [];
        /** @type {LiveResult<any>[]} */
        this.shownResults = [];
        this.views = mountViews(this.root, {
            showsSource: false,
            tabs,
            onTab: (tab) => {
                bench.workspace.settings.tabs[name] = tab.name;
                bench.choose({});
            },
            onSelect: (span) => bench.editors.editors.program.light(this.fitsProgram ? span : null),
            onAppearance: () => bench.noteAppearance(),
        });
    }

    get tab() {
        return /** @type {LiveTab} */ (this.views.tab);
    }

    /** Whether places in the views are places in the editor's text. */
    get fitsProgram() {
        const text = this.bench.workspace.files.program?.text;
        return this.shownResults.every(({ shown }) => [text, undefined].includes(shown?.inputs.files.program?.text));
    }

    /** Why the language has no such views, or "". */
    get whyAbsent() {
        const { workspace } = this.bench;
        if (this.role !== "input") {
            return workspace.files.grammar ? "" : "Intermediate code has no grammar or scanner to edit here.";
        }
        const runsActions = this.name === "Run" && workspace.hasActions && workspace.builtIn?.target !== "jvm";
        return workspace.compiles || runsActions ? "" : whyNotCompiled(workspace);
    }

    update() {
        const { whyAbsent, views, tab } = this;
        const { results, generation } = this.bench;
        this.absence.textContent = whyAbsent;
        views.root.hidden = whyAbsent !== "";
        this.shownResults = whyAbsent ? [] : tab.ask();
        if (this.role === "input" && results.isBuilding) {
            const isOld = this.shownResults.some(({ shown }) => shown);
            this.announce(isOld ? "These views are old. The edited language is being built." : null, isOld);
            return;
        }
        // A tab is built from results that belong together, so it waits for the last of them.
        if (whyAbsent || this.shownResults.some((result) => result.isWaiting)) {
            return;
        }
        const basis = [tab, tab.state?.(), generation, results.hasScanner, results.cannotBuild,
            ...this.shownResults.map((result) => result.shown ?? result.hasFailed)];
        if (basis.length !== this.basis.length || basis.some((part, index) => part !== this.basis[index])) {
            this.basis = basis;
            this.build();
        }
        const lacksLanguage = this.role === "input" && results.cannotBuild;
        const failed = lacksLanguage ? results.build : this.shownResults.find((result) => result.hasFailed);
        const isOld = this.shownResults.some((result) => result.isOld || (lacksLanguage && result.shown));
        this.announce(failed ? describeFailure(failed.answer, isOld) : this.remark, isOld);
    }

    /**
     * @param {string | null} text
     * @param {boolean} isOld
     */
    announce(text, isOld) {
        const { views } = this;
        views.markOld(text);
        views.root.classList.toggle("old", isOld);
        views.root.classList.toggle("stuck", text !== null && views.lacks()); // it is not working on anything
    }

    /** Stops the visible tab's player. The tab is built again when it is next shown. */
    leave() {
        this.views.view.leave();
        this.basis = [];
    }

    /** Forgets the steps and the selection, which belong to files that are no longer open. */
    reset() {
        this.views.memories.clear();
        this.build();
        this.views.select(null);
        this.announce(null, false);
    }

    build() {
        if (this.name === "Program") {
            this.views.setData(this.bench.results.explain.value ?? new ProgramText().data);
        } else {
            this.views.refresh();
        }
    }

    /** An error that came with a result which can still be shown, such as the tokens up to an unknown action. */
    get remark() {
        return this.shownResults.map(({ answer }) => answer?.errors.split("quadc: error: ")[1]).find(Boolean) ?? null;
    }
}

/**
 * What a tab shows until its results have come. If one has failed, the notice above the tabs says why.
 * @param {LiveResult<any>[]} results
 */
function placeholder(...results) {
    const hasFailed = results.some((result) => result.hasFailed && !result.isWaiting);
    return notice(hasFailed ? "There is nothing to show until the problem above is fixed." : "Working…");
}

/** @param {Workspace} workspace */
function whyNotCompiled({ builtIn }) {
    return builtIn?.target === "jvm" ? "The workbench shows only the grammar and the scanner of a JVM language."
        : "This grammar does not build quadc's syntax tree, so its programs can be parsed but not compiled. " +
            "For a grammar that does, choose the example “A small language of your own”.";
}

/**
 * One of the tabs of `quadc explain`.
 * @param {Bench} bench
 * @param {Tab} tab
 * @returns {LiveTab}
 */
function liveProgramTab(bench, tab) {
    return { ...tab, sections: tab.needs, ask: () => [bench.results.explain] };
}

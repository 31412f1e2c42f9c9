// Puts the workbench together. After each edit, choice or answer from the server, `update` asks for the results that
// are needed now, and shows those that have arrived. A repeated request is not sent again.
"use strict";

const millisecondsAfterTyping = 50;
const millisecondsBetweenLooks = 1000;

class Bench {
    /** @param {Start} start */
    constructor(start) {
        this.workspace = new Workspace(start, () => this.timer || this.updateSoon());
        this.results = new Results(this.workspace);
        /** Counts the times that other files have been opened. It is 0 until the first are. */
        this.generation = 0;
        this.timer = 0;
        this.unfinished = 0;
        this.opening = Promise.resolve();
        this.hasCursorMoved = false;

        // What several tabs share.
        this.parseStep = 0;
        /** @type {{rule: string, typed: string | null, text: string | null}} */
        this.pattern = { rule: "", typed: null, text: null };
        /** @type {keyof automatonTitles} */
        this.automatonKind = "nfa";

        this.notices = new Notices();
        this.toolbar = new Toolbar(this);
        this.editors = new Editors(this.toolbar.program);
        this.sections = [
            new Section(this, "Scanner", "scanner", [matchesTab(this), patternTab(this)]),
            new Section(this, "Grammar", "grammar",
                [conflictsTab, setsTab, tableTab, automatonTab, parseTreeTab].map((make) => make(this))),
            new Section(this, "Program", "input", programTabs().map((tab) => liveProgramTab(this, tab))),
            new Section(this, "Run", "input", [outputTab(this), stepTab(this)]),
        ];
        this.sectionButtons = this.sections.map(({ name }) => button(name, () => this.showSection(name)));
        this.buildTime = element("span", "");
        this.buildStart = 0;
        this.progress = element("label", "building", element("progress", ""), this.buildTime);
        this.progress.hidden = true;
    }

    get section() {
        return this.sections.find(({ name }) => name === this.workspace.choices.section) ?? this.sections[0];
    }

    async start() {
        const { settings } = this.workspace;
        const switcher = Object.assign(element("nav", "", ...this.sectionButtons), { ariaLabel: "Views" });
        const stages = element("div", "stages", element("div", "views sections", switcher),
            ...this.sections.map(({ root }) => root), this.progress);
        document.body.replaceChildren(element("div", "views top", this.toolbar.root, this.notices.root),
            element("main", "", this.editors.root, this.makeSplitter(stages), stages));
        Object.assign(document.documentElement.style,
            { fontSize: settings.appearance?.size ?? "", colorScheme: settings.appearance?.theme ?? "" });
        this.sections.forEach(({ name, views }) => views.showTab(settings.tabs[name] ?? ""));

        LiveResult.onAnswer = () => this.timer || this.update();
        roles.forEach((role) => this.editors.editors[role].code.on("changes", () => this.updateSoon()));
        this.editors.editors.program.code.on("cursorActivity", () => {
            this.hasCursorMoved ||= this.editors.editors.program.code.hasFocus();
            this.updateSoon();
        });
        window.addEventListener("beforeunload", (event) => {
            if ([...this.workspace.allFiles.values()].some((file) => file.isUnsaved)) {
                event.preventDefault();
            }
        });
        window.addEventListener("keydown", (event) => {
            if ((event.ctrlKey || event.metaKey) && event.key === "s") {
                event.preventDefault(); // each edit is saved already, and the browser would offer to save the page
            }
        });
        this.open(await this.workspace.firstProject());
        this.keepLooking();
    }

    /** @param {HTMLElement} stages */
    makeSplitter(stages) {
        const bar = Object.assign(splitter(), { tabIndex: 0, ariaLabel: "Width of the editors" });
        bar.addEventListener("keydown", ({ key }) => {
            const direction = { ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0;
            transferRoom(this.editors.root, stages, direction * smallestPanePixels);
        });
        return bar;
    }

    async keepLooking() {
        for (;;) {
            await new Promise((wake) => window.setTimeout(wake, millisecondsBetweenLooks));
            await this.workspace.lookForChanges();
            this.showProgress();
        }
    }

    /**
     * The page counts as busy until the work is done. If that fails, the user is told why.
     * @param {Promise<unknown>} work
     */
    async track(work) {
        ++this.unfinished;
        document.body.ariaBusy = "true";
        await work.catch((error) => this.notices.outcome = reasonOf(error));
        --this.unfinished;
        if (!this.timer) {
            this.update();
        }
    }

    /**
     * @param {string} project
     * @param {Partial<Choices>} changes
     */
    open(project, changes = {}) {
        this.opening = this.track(this.opening.then(async () => {
            const isFirst = this.generation === 0;
            await this.workspace.open(project, changes);
            ++this.generation;
            LiveResult.all.forEach((result) => result.forget());
            this.sections.forEach((section) => section.reset());
            this.parseStep = 0;
            this.pattern = { rule: "", typed: null, text: null };
            this.editors.show(this.workspace.files);
            this.editors.showLower(this.section.role);
            if (!isFirst) { // merely opening a folder writes nothing in it
                this.workspace.remember();
            }
        }));
    }

    /** @param {Partial<Choices>} changes */
    choose(changes) {
        if (this.generation > 0) {
            this.workspace.remember(changes);
            this.update();
        }
    }

    /** @param {string} name */
    showSection(name) {
        this.section.leave();
        roles.forEach((role) => this.editors.editors[role].light(null));
        this.choose({ section: name });
        this.editors.showLower(this.section.role);
    }

    noteAppearance() {
        const { fontSize, colorScheme } = document.documentElement.style;
        this.workspace.settings.appearance = { size: fontSize, theme: colorScheme };
        this.editors.refresh();
        this.choose({});
    }

    /**
     * @param {number} size
     * @param {number} limit
     */
    canDraw(size, limit) {
        return this.workspace.start.has_graphviz && size <= limit;
    }

    /** Waits for a pause in the typing. */
    updateSoon() {
        document.body.ariaBusy = "true";
        window.clearTimeout(this.timer);
        this.timer = window.setTimeout(() => this.update(), millisecondsAfterTyping);
    }

    update() {
        window.clearTimeout(this.timer);
        this.timer = 0;
        const { workspace, results, section } = this;
        this.notices.show(workspace);
        if (this.generation === 0) {
            return;
        }
        this.toolbar.show();
        this.editors.show(workspace.files);
        this.sections.forEach((other, index) => {
            other.root.hidden = other !== section;
            this.sectionButtons[index].ariaPressed = String(other === section);
        });
        if (!workspace.isServerGone) {
            this.askAndShow();
        }
        const isWaiting = results.isWaiting && !workspace.isServerGone;
        document.body.ariaBusy = String(isWaiting || workspace.isBusy || this.unfinished > 0);
    }

    askAndShow() {
        const { workspace, results, section } = this;
        results.begin();
        if (workspace.compiles) {
            results.askAboutProgram(results.explain, { sections: section.tab.sections ?? [] });
        } else if (workspace.files.grammar) {
            results.askAboutSentence(results.parse, { method: methodOf(workspace) }); // for the syntax errors
        }
        section.update();
        for (const role of roles) {
            const messages = results.messagesFor(role);
            if (messages) {
                this.editors.showMessages(role, messages);
            }
        }
        this.showProgress();
        if (!results.isWaiting) {
            this.linkToProgram();
        }
    }

    showProgress() {
        const { asked, build } = this.results;
        this.progress.hidden = !asked.has(build) || !build.isWaiting;
        this.buildStart = this.progress.hidden ? 0 : this.buildStart || Date.now();
        this.buildTime.textContent = `Building the language: ${Math.round((Date.now() - this.buildStart) / 1000)} s`;
    }

    /** Shows the costs beside the program's lines, and lets the views follow the cursor. */
    linkToProgram() {
        const { section } = this;
        const { program } = this.editors.editors;
        const showsCosts = section.fitsProgram && section.tab.sections?.includes("heat") && this.workspace.compiles;
        program.showCosts(showsCosts ? this.results.explain.value?.heat?.by_line ?? [] : []);
        if (this.hasCursorMoved && section.fitsProgram && section.name !== "Run") {
            const offset = program.offsetOf(program.code.getCursor());
            const wantsLine = section.name === "Program" || program.code.somethingSelected();
            program.light(null);
            section.views.select(wantsLine ? program.span : { begin: offset, end: offset + 1 });
        }
        this.hasCursorMoved = false;
    }
}

server.start().then((start) => new Bench(start).start())
    .catch((error) => document.body.replaceChildren(notice(`The workbench cannot start: ${reasonOf(error)}.`)));

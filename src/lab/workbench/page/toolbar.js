// The menus and commands at the top of the page.
"use strict";

class Toolbar {
    /** @param {Bench} bench */
    constructor(bench) {
        this.bench = bench;
        this.project = actionMenu("Example", [], (project) => bench.open(project));
        this.program = actionMenu("Program file", [], (program) => this.openProgram(program));
        this.language = actionMenu("Language", [], (language) => bench.open(bench.workspace.project, { language }));
        this.target = actionMenu("Machine", Object.entries(machineNames), (target) => bench.choose({ target }));
        this.level = actionMenu("Optimisation", ["0", "1", "2"].map((level) => [level, `-O${level}`]),
            (level) => bench.choose({ level }));
        this.saveState = Object.assign(element("span", "save-state"), { role: "status" });
        this.restoreButton = Object.assign(button("Restore", () => this.restore()),
            { title: "Put back the original texts. Undo in an editor brings back yours." });
        this.exportButton = Object.assign(button("Export page", () => bench.track(this.exportPage())),
            { title: "Download one page with every stage of this program, as quadc explain writes it" });
        this.copyDialog = this.makeCopyDialog();
        this.root = element("header", "toolbar", element("h1", "", "quadc"),
            ...[this.project, this.language, this.target].map(Toolbar.labelled), this.level, this.saveState,
            this.restoreButton,
            button("Save as a folder", () => this.copyDialog.showModal()), this.exportButton, this.copyDialog);
    }

    /** @param {HTMLSelectElement} menu */
    static labelled(menu) {
        return element("label", "", styled("faint", menu.title), menu);
    }

    show() {
        const { workspace } = this.bench;
        const { start, choices, names } = workspace;
        const examples = Object.entries(start.examples);
        const groups = [...new Set(examples.map(([, { group }]) => group))];
        const ownFolder = start.has_folder ? [["", `${baseName(start.folder)}/`]] : [];
        /** @type {(group: string) => [string, string[][]]} */
        const examplesIn = (group) =>
            [group, examples.filter(([, example]) => example.group === group).map(([id, { title }]) => [id, title])];
        const twice = (/** @type {string} */ name) => [name, name];
        fillMenu(this.project, [["Your folder", ownFolder], ...groups.map(examplesIn)], workspace.project);
        fillMenu(this.program, [["", [...new Set([...names.filter(mayBeProgram), choices.program])].map(twice)]],
            choices.program);
        fillMenu(this.language, [["Grammar files", ownGrammars(names, start.languages).map(twice)],
            ["Built-in languages", start.languages.map(({ name }) => twice(name))]], choices.language);
        this.target.value = choices.target;
        this.level.value = choices.level;
        this.target.hidden = this.level.hidden = this.exportButton.hidden = !workspace.compiles;
        this.restoreButton.hidden = workspace.project === "";

        const files = workspace.filesInUse;
        const isStuck = files.some((file) => file.conflicting || (file.failure && file.isUnsaved));
        const isSaving = files.some((file) => file.isUnsaved);
        this.saveState.textContent = isStuck ? "Not saved" : isSaving ? "Saving…" : "Saved";
        this.saveState.classList.toggle("error", isStuck);
        this.saveState.title = `Your work is in ${start.folder}`;
    }

    /** @param {string} program */
    openProgram(program) {
        const { project, choices, names, start } = this.bench.workspace;
        this.bench.open(project, { program, language: languageForProgram(program, choices, names, start.languages) });
    }

    restore() {
        if (window.confirm("Put back the example's original texts? Undo in each editor brings back yours.")) {
            this.bench.track(Promise.all(Object.values(this.bench.workspace.files).map((file) => file.restore())));
        }
    }

    async exportPage() {
        const { workspace } = this.bench;
        const { target, level, program } = workspace.choices;
        const answer = await runOnce({ kind: "page", ...workspace.inputs(...roles), target, level });
        if (!answer.output) {
            throw new Error(`The page cannot be written: ${complaintIn(answer).split("\n")[0]}`);
        }
        const href = URL.createObjectURL(new Blob([answer.output], { type: "text/html" }));
        const download = withSuffix(baseName(program), ".html");
        Object.assign(document.createElement("a"), { href, download }).click();
    }

    makeCopyDialog() {
        const { bench } = this;
        const name = Object.assign(document.createElement("input"), { type: "text", value: "my-work", required: true });
        const problem = Object.assign(element("p", "error"), { role: "alert" });
        const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: "Save as a folder" });
        const save = async () => {
            try {
                const path = await bench.workspace.saveCopy(name.value.trim());
                bench.notices.outcome = `A copy is saved. To go on working there, run: quadc serve ${path}`;
                problem.textContent = "";
                dialog.close();
            } catch (error) {
                problem.textContent = `${reasonOf(error)}.`;
            }
        };
        name.addEventListener("keydown", (event) => event.key === "Enter" && bench.track(save()));
        dialog.append(element("h2", "", "Save as a folder"),
            element("p", "", `The files are copied to a new folder in ${bench.workspace.start.copies}.`),
            element("label", "field", "Name", name), problem,
            toolRow(button("Cancel", () => dialog.close()), button("Save", () => bench.track(save()))));
        return dialog;
    }
}

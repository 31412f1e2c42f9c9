// The project that is open: its choices, its files, and watching them for changes made elsewhere.
"use strict";

/** @typedef {"program" | "input" | "grammar" | "scanner"} Role */

/** @type {Role[]} */
const roles = ["program", "input", "grammar", "scanner"];

class Workspace {
    /**
     * @param {Start} start
     * @param {() => void} onChange Is called when a file's text or state, or the list of files, has changed.
     */
    constructor(start, onChange) {
        this.start = start;
        this.onChange = onChange;
        /** @type {Settings} */
        this.settings = { projects: {}, tabs: {}, ...Workspace.readSettings(start.settings) };
        this.project = "";
        this.choices = completeChoices({}, [], start.languages);
        /** @type {Record<string, string>} */
        this.stamps = {};
        /** @type {Map<string, OpenFile>} Files stay open when others are chosen, with their text and their history. */
        this.allFiles = new Map();
        /** @type {Partial<Record<Role, OpenFile>>} */
        this.files = {};
        this.isServerGone = false;
        this.settingsSaved = Promise.resolve();
        this.unfinished = 0;
    }

    /** @param {string} text */
    static readSettings(text) {
        try {
            return JSON.parse(text);
        } catch {
            return {}; // there are none yet
        }
    }

    get names() {
        return Object.keys(this.stamps);
    }

    get builtIn() {
        return this.start.languages.find(({ name }) => name === this.choices.language);
    }

    /** Whether quadc can compile and run programs in the language, and not only parse them. */
    get compiles() {
        return this.files.grammar?.text.includes("BisonLink") ?? true;
    }

    /** Whether any rule has code in braces. A .bnf file has none. */
    get hasActions() {
        const { name = "", text = "" } = this.files.grammar ?? {};
        const rules = text.split(/^%%/m)[1] ?? "";
        const commentsAndLiterals = /\/\*[^]*?\*\/|\/\/.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'/g;
        return !name.endsWith(".bnf") && rules.replace(commentsAndLiterals, "").includes("{");
    }

    /** Those in the editors, and any other that has edits which are not saved. */
    get filesInUse() {
        const open = Object.values(this.files);
        return [...this.allFiles.values()].filter((file) => open.includes(file) || file.isUnsaved);
    }

    /** The stamps of the files that the language reads but that have no editor, such as a header or prelude.sy. */
    get neighbourStamps() {
        const { grammar, scanner } = this.files;
        const open = Object.values(this.files).map(({ name }) => name);
        const text = `${grammar?.text}${scanner?.text}`;
        const isRead = (/** @type {string} */ name) =>
            text.includes(`"${baseName(name)}"`) || name === withSuffix(grammar?.name ?? "", ".map");
        return this.names.filter((name) => !open.includes(name) && isRead(name)).map((name) => this.stamps[name]);
    }

    get isBusy() {
        return this.unfinished > 0 || [...this.allFiles.values()].some((file) => file.waiting > 0);
    }

    /** The last one, or else the folder if there is anything in it, or else the first example. */
    async firstProject() {
        const { project } = this.settings;
        if (project && project in this.start.examples) {
            return project;
        }
        const names = this.start.has_folder ? Object.keys(await server.list("")) : [];
        const hasWork = names.some((name) => isGrammarFile(name) || mayBeProgram(name));
        return hasWork ? "" : Object.keys(this.start.examples)[0];
    }

    /**
     * @param {string} project
     * @param {Partial<Choices>} changes
     */
    async open(project, changes = {}) {
        const { examples, languages } = this.start;
        const stamps = await server.list(project);
        const made = { ...examples[project]?.choices, ...this.settings.projects[project], ...changes };
        const choices = completeChoices(made, Object.keys(stamps), languages);
        const names = filesToEdit(choices, Object.keys(stamps), languages);
        const files = Object.fromEntries(roles.filter((role) => names[role])
            .map((role) => [role, this.fileNamed(project, names[role], stamps[names[role]] ?? "")]));
        await Promise.all(Object.values(files).map((file) => file.queue));
        Object.assign(this, { project, stamps, choices, files });
    }

    /**
     * @param {string} project
     * @param {string} name
     * @param {string} stamp
     */
    fileNamed(project, name, stamp) {
        const key = `${project}/${name}`;
        const file = this.allFiles.get(key) ?? Object.assign(new OpenFile(project, name, this.onChange), { stamp });
        this.allFiles.set(key, file);
        file.retry();
        file.notice(stamp);
        return file;
    }

    /** @param {Partial<Choices>} changes */
    remember(changes = {}) {
        Object.assign(this.choices, changes);
        this.settings.project = this.project;
        this.settings.projects[this.project] = this.choices;
        ++this.unfinished;
        // In a folder that cannot be written, the choices last only as long as the page.
        this.settingsSaved = this.settingsSaved.then(() => server.saveSettings(this.settings)).catch(() => {})
            .then(() => {
                --this.unfinished;
                this.onChange();
            });
    }

    async lookForChanges() {
        const { project } = this;
        const stamps = await server.list(project).catch((error) => error instanceof ServerGone ? null : this.stamps);
        const before = JSON.stringify([this.isServerGone, this.stamps]);
        this.isServerGone = stamps === null;
        if (stamps && project === this.project) {
            this.stamps = stamps;
            Object.values(this.files).forEach((file) => file.notice(stamps[file.name] ?? ""));
        }
        if (stamps) {
            this.filesInUse.forEach((file) => file.retry());
        }
        if (before !== JSON.stringify([this.isServerGone, this.stamps])) {
            this.onChange();
        }
    }

    /**
     * @param {Role[]} wanted A job gets only the files that it reads, so that an edit to another does not repeat it.
     * @returns {JobInputs}
     */
    inputs(...wanted) {
        const files = wanted.flatMap((role) => {
            const file = this.files[role];
            return file ? [[role, { name: file.name, text: file.text }]] : [];
        });
        return {
            project: this.project,
            language: this.builtIn?.name ?? "",
            files: Object.fromEntries(files),
            neighbours: this.neighbourStamps,
        };
    }

    /**
     * Gives the path of the new folder.
     * @param {string} name
     */
    async saveCopy(name) {
        const files = [...this.allFiles.values()].filter((file) => file.project === this.project);
        await Promise.all(files.map((file) => file.save()));
        const unsaved = files.find((file) => file.isUnsaved);
        if (unsaved) {
            throw new Error(`${unsaved.name} is not saved yet, so the copy would lack your last edits`);
        }
        return server.saveCopy(this.project, name, { ...this.settings, project: "", projects: { "": this.choices } });
    }
}

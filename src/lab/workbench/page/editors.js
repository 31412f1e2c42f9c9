// The column of editors: the program above, and its input, the grammar or the scanner below.
"use strict";

const roleTitles = { program: "Program", input: "Input", grammar: "Grammar", scanner: "Scanner" };

class Editors {
    /** @param {HTMLElement} programMenu */
    constructor(programMenu) {
        /** @type {Record<Role, Editor>} */
        this.editors = {
            program: new Editor("Program"),
            input: new Editor("Input"),
            grammar: new Editor("Grammar"),
            scanner: new Editor("Scanner"),
        };
        this.lowerRoles = roles.slice(1);
        this.switches = this.lowerRoles.map((role) => button(roleTitles[role], () => this.showLower(role)));
        this.lowerName = element("small", "");
        /** @type {Role} */
        this.lowerRole = "input";
        this.upper = Editors.frame("program", ["Program ", programMenu], [this.editors.program.root]);
        this.lower = Editors.frame("other editors", [styled("switch", ...this.switches), " ", this.lowerName],
            this.lowerRoles.map((role) => this.editors[role].root));
        const hint = element("footer", "status", "Esc and then Tab leaves an editor.");
        this.root = element("div", "views editors", above(this.upper, this.lower), hint);
    }

    /**
     * @param {string} name
     * @param {(Node | string)[]} heading
     * @param {HTMLElement[]} editors
     */
    static frame(name, heading, editors) {
        const maximise = icon("maximise", `Maximise or restore the ${name}`, () => pane.classList.toggle("maximised"));
        maximise.tabIndex = 0;
        const pane = element("section", "pane", element("h2", "", ...heading, maximise), ...editors);
        return pane;
    }

    /** @param {Workspace["files"]} files */
    show(files) {
        const grammar = files.grammar?.text ?? "";
        const modes = {
            program: programMode(grammar, files.scanner?.text ?? ""),
            input: null,
            grammar: files.grammar?.name.endsWith(".bnf") ? "bnf" : "bison",
            scanner: "flex",
        };
        // A file can move from one editor to another, and CodeMirror lets only one editor hold it.
        roles.filter((role) => this.editors[role].file !== (files[role] ?? null))
            .forEach((role) => this.editors[role].show(null, null));
        roles.forEach((role) => this.editors[role].show(files[role] ?? null, modes[role]));
        this.showLower(files[this.lowerRole] ? this.lowerRole : "input");
    }

    /** @param {Role} role */
    showLower(role) {
        this.lowerRole = this.editors[role].file ? role : this.lowerRole;
        this.lowerName.textContent = this.editors[this.lowerRole].file?.name ?? "";
        this.lowerRoles.forEach((other, index) => {
            const { root, file, code } = this.editors[other];
            const appears = root.hidden && other === this.lowerRole;
            root.hidden = other !== this.lowerRole;
            Object.assign(this.switches[index], { hidden: !file, ariaPressed: String(!root.hidden) });
            if (appears) {
                code.refresh();
            }
            if (!root.hidden && other !== "input") {
                this.editors[other].startAtRules();
            }
        });
        this.root.dataset.lower = this.lowerRole;
    }

    /**
     * @param {Role} role
     * @param {number} line
     */
    showLine(role, line) {
        if (role !== "program" && line > 0) {
            this.showLower(role);
        }
        this.editors[role].lightLine(line);
    }

    /**
     * A hidden editor's button shows that it has errors.
     * @param {Role} role
     * @param {FileMessage[]} messages
     */
    showMessages(role, messages) {
        const mostShown = 200;
        this.editors[role].showMessages(messages.slice(0, mostShown));
        this.switches[this.lowerRoles.indexOf(role)]?.classList
            .toggle("faulty", messages.some(({ kind }) => kind === "error" || kind === "conflict"));
    }

    refresh() {
        roles.forEach((role) => this.editors[role].code.refresh());
    }
}

// The notices about files: a conflict with another editor, an unknown encoding, a failure to save.
"use strict";

/** @typedef {{text: string, actions?: [string, () => void][]}} FileNotice */

/**
 * @param {OpenFile} file
 * @returns {FileNotice[]}
 */
function noticesAbout(file) {
    if (file.conflicting?.version === "none") {
        return [{
            text: `${file.name} was deleted or renamed elsewhere, so the text here is not saved.`,
            actions: [["Save it again", () => file.resolveConflict(true)],
                ["Leave it deleted", () => file.resolveConflict(false)]],
        }];
    }
    if (file.conflicting) {
        return [{
            text: `${file.name} was changed elsewhere, so the text here is not saved. ` +
                "Whichever version you choose, Undo in the editor brings back the other.",
            actions: [["Keep my version", () => file.resolveConflict(true)],
                ["Take the other version", () => file.resolveConflict(false)]],
        }];
    }
    const failures = !file.failure ? []
        : [{ text: `${file.name} ${file.isUnsaved ? "is not saved" : "cannot be used"}: ${file.failure}.` }];
    if (file.form || !file.stored.version) {
        return failures;
    }
    return [...failures, {
        text: `${file.name} is not UTF-8 text, so it cannot be edited until it is converted.`,
        actions: [["Convert from GBK", () => file.convertFrom("gbk")],
            ["Convert from Windows-1252", () => file.convertFrom("windows-1252")]],
    }];
}

class Notices {
    constructor() {
        this.root = Object.assign(element("div", "file-notices"), { role: "alert" });
        this.shown = "";
        /** The outcome of the user's last command, which stays until it is dismissed. */
        this.outcome = "";
    }

    /** @param {Workspace} workspace */
    show(workspace) {
        const files = workspace.filesInUse;
        const dismiss = () => {
            this.outcome = "";
            this.show(workspace);
        };
        /** @type {FileNotice[]} */
        const notices = workspace.isServerGone ? [{
            text: "quadc serve has stopped, so nothing more can be saved from this page. " +
                (files.some((file) => file.isUnsaved) ? "Copy your last edits before you close it."
                    : "Your work is saved. Start it again, and open the new address."),
        }] : files.flatMap(noticesAbout);
        if (this.outcome) {
            notices.push({ text: this.outcome, actions: [["Close", dismiss]] });
        }
        const key = JSON.stringify([workspace.project, notices]);
        if (key !== this.shown) { // otherwise a button would lose the focus
            this.shown = key;
            this.root.replaceChildren(...notices.map(({ text, actions = [] }) =>
                element("p", "", styled("", text), ...actions.map(([label, action]) => button(label, action)))));
        }
    }
}

// A file that is being edited. Each edit is saved at once, unless the file has been changed elsewhere. Then both
// versions are kept until the user chooses. An edit that is not saved yet is also kept in the browser, for a reload.
"use strict";

/** @type {any} CodeMirror 5 comes without types. */
const codeMirror = Reflect.get(window, "CodeMirror");

/** @typedef {{bytes: Uint8Array, version: string}} StoredFile */

class OpenFile {
    /**
     * @param {string} project
     * @param {string} name
     * @param {() => void} onChange Is called when the text, or the state of saving, has changed.
     */
    constructor(project, name, onChange) {
        this.project = project;
        this.name = name;
        this.onChange = onChange;
        this.doc = new codeMirror.Doc("");
        /** @type {StoredFile} What the text is based on. */
        this.stored = { bytes: new Uint8Array(), version: "" };
        this.storedText = "";
        /** @type {FileForm | null} Null if the file is not text that can be saved again. */
        this.form = null;
        /** @type {StoredFile | null} What is on the disk, if that conflicts with the text. */
        this.conflicting = null;
        /** Why the file could not be read or saved. */
        this.failure = "";
        /** From the server's last list. It is empty if the file was absent then. */
        this.stamp = "";
        /** Whether this page wrote the stored version. */
        this.hasWritten = false;
        this.waiting = 0;
        this.queue = Promise.resolve();
        this.opened = this.inTurn(() => this.open());
    }

    /** @returns {string} */
    get text() {
        return this.doc.getValue();
    }

    get isUnsaved() {
        return this.text !== this.storedText;
    }

    get draftKey() {
        return `draft ${this.project}/${this.name}`;
    }

    /**
     * Queues the work, so that reading and saving the file never overlap.
     * @param {() => Promise<void>} work
     */
    inTurn(work) {
        ++this.waiting;
        this.queue = this.queue.then(work).then(() => "", reasonOf).then((failure) => {
            this.failure = failure;
            --this.waiting;
            this.keepDraft();
            this.onChange();
        });
        return this.queue;
    }

    async open() {
        if (this.name.includes("\uFFFD")) { // the server's list has this in place of each stray byte
            throw new Error("its name is not UTF-8 text, so it must be renamed first");
        }
        const draft = JSON.parse(sessionStorage.getItem(this.draftKey) ?? "null");
        const stored = await server.read(this.project, this.name);
        this.take(stored);
        this.doc.clearHistory();
        this.doc.on("change", () => {
            this.keepDraft();
            this.save();
            this.onChange();
        });
        if (draft && this.form && draft.text !== this.text) {
            this.stored = { ...stored, version: draft.version }; // so that saving notices a change since then
            this.setText(draft.text);
        }
    }

    keepDraft() {
        try {
            if (this.isUnsaved) {
                const draft = { version: this.stored.version, text: this.text };
                sessionStorage.setItem(this.draftKey, JSON.stringify(draft));
            } else if (this.stored.version) {
                sessionStorage.removeItem(this.draftKey);
            }
        } catch {
            // The browser's storage is full. The page still asks before it is closed with unsaved text.
        }
    }

    /**
     * It is one edit, which can be undone.
     * @param {string} text
     */
    setText(text) {
        if (text !== this.text) {
            const cursor = this.doc.getCursor();
            this.doc.changeGeneration(true);
            this.doc.replaceRange(text, { line: 0, ch: 0 }, { line: Infinity, ch: 0 });
            this.doc.setCursor(cursor);
        }
    }

    /** @param {StoredFile} stored */
    take(stored) {
        this.stored = stored;
        this.hasWritten = false;
        this.conflicting = null;
        this.form = decodeFile(stored.bytes);
        this.storedText = this.form?.lines.join("\n") ?? new TextDecoder().decode(stored.bytes).replace(/\r\n?/g, "\n");
        this.setText(this.storedText);
    }

    /** The promise is fulfilled when the present text has been saved, or saving it has failed. */
    save() {
        return this.inTurn(async () => {
            if (this.form && !this.conflicting && this.isUnsaved) {
                await this.store(this.text, this.form);
            }
        });
    }

    /**
     * @param {string} text
     * @param {FileForm} form
     */
    async store(text, form) {
        const bytes = encodeFile(text, form);
        const version = await server.save(this.project, this.name, bytes, this.stored.version);
        if (version === null) {
            this.conflicting = await server.read(this.project, this.name);
        } else {
            this.stored = { bytes, version };
            this.hasWritten = true;
            this.storedText = text;
            this.form = decodeFile(bytes) ?? form;
        }
    }

    /** Tries again to open or to save the file, if that has failed. */
    retry() {
        if (this.failure && this.waiting === 0 && !this.stored.version) {
            this.inTurn(() => this.open());
        } else if (this.failure && this.waiting === 0 && this.isUnsaved) {
            this.save();
        }
    }

    /**
     * Is called regularly, and reads the file again if its stamp has changed.
     * @param {string} stamp
     */
    notice(stamp) {
        const needsRetry = this.failure && (!this.stored.version || this.isUnsaved);
        const hasGone = stamp === "" && this.hasWritten && !this.conflicting; // perhaps before any list had it
        if ((stamp !== this.stamp || hasGone) && !needsRetry) {
            this.inTurn(async () => {
                this.compareWith(await server.read(this.project, this.name));
                this.stamp = stamp;
            });
        }
    }

    /** @param {StoredFile} stored */
    compareWith(stored) {
        if (stored.version === this.stored.version) {
            this.conflicting = null;
            this.save();
        } else if (this.isUnsaved || stored.version === "none") {
            this.conflicting = stored;
        } else {
            this.take(stored);
        }
    }

    /**
     * Undo in the editor brings back the version that is not chosen.
     * @param {boolean} keepsOwn
     */
    resolveConflict(keepsOwn) {
        return this.inTurn(async () => {
            const { text, form, conflicting } = this;
            if (conflicting) {
                this.take(conflicting);
            }
            if (conflicting && keepsOwn) {
                this.form ??= form;
                this.setText(text);
            }
        });
    }

    /**
     * Reads the file in a legacy encoding, and saves it as UTF-8.
     * @param {string} encoding
     */
    convertFrom(encoding) {
        return this.inTurn(async () => {
            const form = decodeFile(this.stored.bytes, encoding);
            if (!form) {
                throw new Error(`it is not text in the encoding ${encoding}`);
            }
            await this.store(form.lines.join("\n"), form);
            if (!this.conflicting) {
                this.setText(this.storedText);
                this.doc.clearHistory();
            }
        });
    }

    /** Puts back the text that quadc provides, as one edit. */
    async restore() {
        const { bytes, version } = await server.read(this.project, this.name, true);
        if (version !== "none" && this.form) {
            this.setText(new TextDecoder().decode(bytes));
        }
    }
}

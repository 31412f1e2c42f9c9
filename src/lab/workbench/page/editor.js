// One editor, with the messages about its file shown under their lines.
// Places from quadc are byte offsets or lines counted from 1. CodeMirror counts lines and characters from 0.
"use strict";

/**
 * @typedef {{line: number, ch: number}} EditorPlace
 * @typedef {{kind: string, text: string, line: number, column?: number, tabSize?: number, span?: Span}} FileMessage
 */

const linesOfShortFile = 25;

class Editor {
    /** @param {string} label */
    constructor(label) {
        this.root = element("div", "editor");
        /** @type {OpenFile | null} */
        this.file = null;
        /** @type {Set<OpenFile>} */
        this.seenFiles = new Set();
        /** @type {{clear: () => void}[]} */
        this.messageMarks = [];
        this.shownMessages = "";
        this.generation = 0;
        /** @type {(() => void) | null} */
        this.unlight = null;
        this.shownCosts = "";
        // Tab indents only once the user has typed or clicked here, and until Escape. So it never traps the focus.
        this.tabIndents = false;
        this.code = codeMirror(this.root, {
            lineNumbers: true,
            gutters: ["CodeMirror-linenumbers"],
            indentUnit: 4,
            smartIndent: false,
            matchBrackets: true,
            screenReaderLabel: label,
            extraKeys: {
                "Tab": () => this.code.execCommand(this.code.somethingSelected() ? "indentMore" : "insertSoftTab"),
                "Shift-Tab": "indentLess",
            },
        });
        this.code.on("keydown", (/** @type {unknown} */ _, /** @type {KeyboardEvent} */ event) => this.press(event));
        this.code.on("blur", () => this.tabIndents = false);
        this.code.on("inputRead", () => this.tabIndents = true);
        this.code.on("mousedown", () => this.tabIndents = true);
        new ResizeObserver(() => this.code.refresh()).observe(this.root);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        this.tabIndents = event.key === "Enter" || (this.tabIndents && event.key !== "Escape");
        if (event.key === "Tab" && !this.tabIndents) {
            Object.assign(event, { codemirrorIgnore: true }); // so the browser moves the focus
        }
    }

    /**
     * @param {OpenFile | null} file
     * @param {string | ProgramMode | null} mode
     */
    show(file, mode) {
        const isOtherFile = file !== this.file;
        if (isOtherFile) {
            this.showMessages([]);
            this.showCosts([]);
            this.light(null);
            this.file = file;
            this.code.swapDoc(file?.doc ?? new codeMirror.Doc(""));
            // In a long grammar or scanner, the rules are easier to read if their actions run off to the right.
            const isShort = this.code.lineCount() < linesOfShortFile;
            this.code.setOption("lineWrapping", isShort || (mode !== "bison" && mode !== "flex"));
        }
        if (isOtherFile || JSON.stringify(mode) !== JSON.stringify(this.code.getOption("mode"))) {
            this.code.setOption("mode", mode);
        }
        this.code.setOption("readOnly", !file?.form);
    }

    /** When a long grammar or scanner is first seen, scrolls past its declarations. */
    startAtRules() {
        if (!this.file || this.seenFiles.has(this.file) || !this.root.checkVisibility()) {
            return;
        }
        this.seenFiles.add(this.file);
        const line = this.file.text.split("\n").findIndex((text) => text.startsWith("%%"));
        if (line >= linesOfShortFile / 2) {
            this.code.setCursor(line, 0);
            this.code.scrollTo(0, this.code.heightAtLine(line, "local"));
        }
    }

    /**
     * @param {number} offset
     * @returns {EditorPlace}
     */
    placeOf(offset) {
        const before = new TextEncoder().encode(this.code.getValue()).subarray(0, offset);
        return this.code.posFromIndex(new TextDecoder().decode(before).length);
    }

    /** @param {EditorPlace} place */
    offsetOf(place) {
        return new TextEncoder().encode(this.code.getRange({ line: 0, ch: 0 }, place)).length;
    }

    /**
     * The selected text, or else the cursor's line.
     * @returns {Span}
     */
    get span() {
        const { line } = this.code.getCursor();
        const [from, to] = this.code.somethingSelected() ? [this.code.getCursor("from"), this.code.getCursor("to")]
            : [{ line, ch: 0 }, { line: line + 1, ch: 0 }];
        return { begin: this.offsetOf(from), end: this.offsetOf(to) };
    }

    /** @param {FileMessage[]} messages */
    showMessages(messages) {
        const key = JSON.stringify(messages);
        if (key === this.shownMessages && (messages.length === 0 || this.code.isClean(this.generation))) {
            return;
        }
        this.shownMessages = key;
        this.generation = this.code.changeGeneration();
        this.code.operation(() => {
            this.messageMarks.forEach((mark) => mark.clear());
            this.messageMarks = messages.flatMap((message) => this.markMessage(message));
        });
        if (messages.length > 0 && this.code.hasFocus()) {
            this.revealMessagesAtCursor();
        }
    }

    /** A message under the line that is being typed may begin below the editor's edge. */
    revealMessagesAtCursor() {
        const { top, bottom } = this.code.cursorCoords(true, "local");
        const { left, top: scrolled, clientHeight } = this.code.getScrollInfo();
        const end = this.code.heightAtLine(this.code.getCursor().line + 1, "local", true);
        if (bottom <= scrolled + clientHeight && end > scrolled + clientHeight) {
            this.code.scrollTo(left, Math.min(top, end - clientHeight));
        }
    }

    /** @param {FileMessage} message */
    markMessage({ kind, text, line, column, tabSize = 1, span }) {
        const row = Math.min(Math.max(line - 1, 0), this.code.lastLine());
        const widget = element("div", `message ${kind}`, element("b", "", `${kind}: `), text);
        const marks = [this.code.addLineWidget(row, widget, { noHScroll: true })];
        if (span || column) {
            const ch = codeMirror.findColumn(this.code.getLine(row), (column ?? 1) - 1, tabSize);
            const from = span ? this.placeOf(span.begin) : { line: row, ch };
            const to = span && span.end > span.begin ? this.placeOf(span.end) : this.code.findWordAt(from).head;
            marks.push(this.code.markText(from, to, { className: `underlined ${kind}` }));
        }
        return marks;
    }

    /** @param {Span | null} span */
    light(span) {
        this.unlight?.();
        this.unlight = null;
        if (span) {
            const from = this.placeOf(span.begin);
            const mark = this.code.markText(from, this.placeOf(span.end), { className: "lit" });
            this.unlight = () => mark.clear();
            this.code.scrollIntoView(from, this.code.defaultTextHeight());
        }
    }

    /** @param {number} line None for 0. */
    lightLine(line) {
        this.light(null);
        if (line > 0 && line <= this.code.lineCount()) {
            const { doc } = this.code;
            const handle = doc.addLineClass(line - 1, "background", "lit");
            this.unlight = () => doc.removeLineClass(handle, "background", "lit");
            this.code.scrollIntoView({ line: line - 1, ch: 0 }, 2 * this.code.defaultTextHeight());
        }
    }

    /** @param {number[]} costs For each line, or empty to hide them. */
    showCosts(costs) {
        if (String(costs) === this.shownCosts) {
            return;
        }
        this.shownCosts = String(costs);
        const greatest = costs.reduce((most, cost) => Math.max(most, cost), 1);
        this.root.style.setProperty("--cost-width", `${greatest.toLocaleString("en").length + 1}ch`);
        this.code.operation(() => {
            this.code.clearGutter("costs");
            this.code.setOption("gutters", ["CodeMirror-linenumbers", ...costs.length > 0 ? ["costs"] : []]);
            for (const [line, cost] of costs.entries()) {
                const marker = element("div", "line-cost", cost.toLocaleString("en"));
                marker.style.setProperty("--share", String(Math.sqrt(cost / greatest)));
                this.code.setGutterMarker(line, "costs", cost > 0 ? marker : null);
            }
        });
    }
}

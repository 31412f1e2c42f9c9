// The search box of a pane. The browser's own search would miss the rows that are out of sight.
"use strict";

/** @template Row */
class Finder {
    /** @param {Pane<Row>} pane */
    constructor(pane) {
        this.pane = pane;
        /** @type {number[]} The indices of the rows that have the text. */
        this.found = [];
        /** @type {WeakMap<Row[], string[]>} */
        this.lowerCaseTexts = new WeakMap();
        this.input = Object.assign(document.createElement("input"),
            { type: "text", placeholder: "Find", ariaLabel: `Find in ${pane.options.title}`, spellcheck: false });
        this.counter = element("output", "");
        this.root = Object.assign(element("div", "finder", this.input, this.counter,
            icon("up", "Previous (Shift+Enter)", () => this.move(-1)), icon("down", "Next (Enter)", () => this.move(1)),
            icon("close", "Close (Esc)", () => this.close())), { hidden: true });
        this.input.addEventListener("input", () => this.move(0));
        this.input.addEventListener("keydown", (event) => {
            if (event.key === "Enter") {
                this.move(event.shiftKey ? -1 : 1);
            } else if (event.key === "Escape") {
                this.close();
            } else if (event.key === "f" && (event.ctrlKey || event.metaKey)) {
                event.preventDefault();
                this.open();
            }
        });
    }

    open() {
        this.root.hidden = false;
        this.input.focus();
        this.input.select();
    }

    close() {
        this.root.hidden = true;
        this.found = [];
        this.pane.redraw();
        this.pane.scroller.focus();
    }

    /** @param {number} index */
    has(index) {
        return this.found[countPassing(this.found.length, (match) => this.found[match] < index)] === index;
    }

    /**
     * Chooses the next row that has the text, or the previous one, and goes round at the ends.
     * @param {-1 | 0 | 1} direction With 0, the chosen row itself will do.
     */
    move(direction) {
        const { pane } = this;
        const wanted = this.input.value.toLowerCase();
        const texts = this.lowerCaseTexts.get(pane.rows) ?? pane.texts().map((text) => text.toLowerCase());
        this.lowerCaseTexts.set(pane.rows, texts);
        this.found = wanted ? [...texts.keys()].filter((index) => texts[index].includes(wanted)) : [];
        const count = this.found.length;
        if (count === 0) {
            this.counter.textContent = wanted ? "none" : "";
            pane.redraw();
            return;
        }
        const before = countPassing(count, (match) => this.found[match] < pane.chosen + Math.max(direction, 0));
        const match = (before + Math.min(direction, 0) + count) % count;
        this.counter.textContent = `${match + 1} of ${count}`;
        pane.choose(this.found[match]);
    }
}

// A titled, scrolling list. Only the rows in sight exist as elements, so a list may be of any length.
// All text reaches the page through `element`, as text and never as markup.
"use strict";

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
}

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function styled(className, ...children) {
    return element("span", className, ...children);
}

/** @param {Node[]} children */
function beside(...children) {
    return element("div", "beside", ...children);
}

/** @param {Node[]} children */
function above(...children) {
    return element("div", "above", ...children);
}

/**
 * @param {"narrow" | "wide"} size
 * @param {HTMLElement} part
 */
function sized(size, part) {
    part.classList.add(size);
    return part;
}

/**
 * @template Row
 * @typedef {object} PaneOptions
 * @property {string} title
 * @property {Row[]} [rows]
 * @property {(row: Row, index: number) => (Node | string)[]} draw
 * @property {(row: Row) => Span | null} [spanOf] Where in the source a row comes from. It links the pane to the others.
 * @property {(span: Span) => Row[]} [nearest] What to light where no row lies inside the chosen span.
 * @property {(row: Row, index: number) => void} [onChoose]
 * @property {(row: Row, index: number) => string} [classOf]
 * @property {string} [size] "narrow" or "wide"
 * @property {string} [whyEmpty]
 */

/** @template Row */
class Pane {
    /** @param {PaneOptions<Row>} options */
    constructor(options) {
        this.options = options;
        this.rows = options.rows ?? [];
        this.chosen = -1;
        /** @type {Set<Row>} */
        this.lit = new Set();
        this.subtitle = element("small", "");
        this.body = element("div", "rows");
        this.scroller = element("div", "scroller", this.body);
        this.root = element("section", `pane ${options.size ?? ""}`, element("h2", "", options.title, this.subtitle),
            this.scroller);
        Object.assign(this.scroller, { tabIndex: 0, role: "listbox", ariaLabel: options.title });
        this.scroller.addEventListener("scroll", () => this.draw());
        this.scroller.addEventListener("keydown", (event) => this.press(event));
        new ResizeObserver(() => this.follow(null)).observe(this.scroller);
        choice.listeners.push((origin) => this.follow(origin));
    }

    get rowHeight() {
        return parseFloat(getComputedStyle(this.scroller).lineHeight);
    }

    /**
     * @param {Row[]} rows
     * @param {number} shown The row to bring into sight.
     */
    setRows(rows, shown = -1) {
        this.rows = rows;
        this.light();
        this.draw();
        this.reveal(shown);
    }

    /** @param {object | null} origin */
    follow(origin) {
        if (!this.root.isConnected) {
            return; // it catches up when it is shown, since its size changes then
        }
        this.light();
        if (origin !== this && this.options.spanOf) {
            this.chosen = -1;
        }
        this.draw();
        if (origin !== this) {
            this.reveal(this.chosen >= 0 ? this.chosen : this.rows.findIndex((row) => this.lit.has(row)));
        }
    }

    light() {
        const { spanOf, nearest } = this.options;
        const span = choice.span;
        const isInside = (/** @type {Row} */ row) => {
            const own = spanOf?.(row);
            return span && own && contains(span, own);
        };
        const inside = span && spanOf ? this.rows.filter(isInside) : [];
        this.lit = new Set(span && nearest && inside.length === 0 ? nearest(span) : inside);
    }

    /** @param {number} index */
    reveal(index) {
        const top = index * this.rowHeight;
        const { scrollTop, clientHeight } = this.scroller;
        if (index >= 0 && (top < scrollTop || top + this.rowHeight > scrollTop + clientHeight)) {
            this.scroller.scrollTop = top - clientHeight / 3;
            this.draw();
        }
    }

    draw() {
        const height = this.rowHeight;
        const count = Math.ceil(this.scroller.clientHeight / height) + 2;
        const first = Math.max(0, Math.min(Math.floor(this.scroller.scrollTop / height), this.rows.length - count));
        this.body.style.height = `${this.rows.length * height}px`;
        this.body.style.paddingTop = `${first * height}px`;
        const inSight = this.rows.slice(first, first + count);
        this.body.replaceChildren(...inSight.map((row, index) => this.drawRow(row, first + index)));
        if (this.rows.length === 0 && this.options.whyEmpty) {
            this.body.append(element("p", "empty", this.options.whyEmpty));
        }
        this.body.style.width = this.rows.length === 0 ? "auto" : "";
    }

    /**
     * @param {Row} row
     * @param {number} index
     */
    drawRow(row, index) {
        const { classOf, draw } = this.options;
        const drawn = element("div", `row ${classOf?.(row, index) ?? ""}`, ...draw(row, index));
        drawn.classList.toggle("chosen", index === this.chosen);
        if (this.lit.has(row)) {
            drawn.classList.add("lit");
        }
        Object.assign(drawn, { role: "option", ariaSelected: index === this.chosen });
        drawn.addEventListener("click", () => this.choose(index));
        return drawn;
    }

    /** @param {number} index */
    choose(index) {
        this.chosen = Math.max(0, Math.min(index, this.rows.length - 1));
        const row = this.rows[this.chosen];
        this.options.onChoose?.(row, this.chosen);
        if (this.options.spanOf) {
            choice.set(this.options.spanOf(row), this);
        }
        this.draw();
        this.reveal(this.chosen);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const page = Math.floor(this.scroller.clientHeight / this.rowHeight);
        /** @type {Record<string, number>} */
        const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
        if (event.key in moves && this.rows.length > 0) {
            const from = this.chosen >= 0 ? this.chosen : this.rows.findIndex((row) => this.lit.has(row));
            this.choose(from + moves[event.key]);
            event.preventDefault();
        }
    }
}

/**
 * A pane of lines that each serve one place in the source. A token that made no line lights those of its source line.
 * @template {Placed} Row
 * @param {PaneOptions<Row>} options
 */
function placedPane(options) {
    /** @type {Pane<Row>} */
    const pane = new Pane({
        ...options,
        spanOf: (row) => spanAt(row.offset),
        nearest: (span) => pane.rows.filter((row) => row.offset !== null && lineOf(row.offset) === lineOf(span.begin)),
    });
    return pane;
}

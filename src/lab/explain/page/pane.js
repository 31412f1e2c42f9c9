// A titled list or table. One row can be chosen, with the mouse or the keys. The rows that belong to the selected part
// of the source are highlighted, which the code calls "lit".
"use strict";

/**
 * @template Row
 * @typedef {object} RowOptions
 * @property {Row[]} [rows]
 * @property {(row: Row, index: number) => (Node | string)[]} draw For a table, it gives one item for each column.
 * @property {{name: string, width?: string}[]} [columns] Makes the pane a table. A width is a track of a CSS grid.
 * @property {(row: Row) => Span | null} [spanOf] Where in the source a row comes from. Choosing the row selects that.
 * @property {(row: Row, span: Span) => boolean} [isLit] By default, a row is lit if its span is inside the selection.
 * @property {(span: Span) => Row[]} [nearest] What to light where no row is lit by that rule.
 * @property {(row: Row, index: number) => void} [onChoose]
 * @property {(row: Row, index: number) => string} [classOf]
 * @property {(row: Row) => string} [textOf] For searching and copying. By default it is the text that `draw` gives.
 * @property {() => string} [wholeText] For copying. By default it is the text of every row.
 * @property {string} [whyEmpty]
 */

/**
 * @template Row
 * @typedef {FrameOptions & RowOptions<Row>} PaneOptions
 */

/** @template Row */
class Pane {
    /**
     * @param {View} view
     * @param {PaneOptions<Row>} options
     */
    constructor(view, options) {
        this.view = view;
        this.options = options;
        this.saved = view.memory(`pane ${options.title}`, { chosen: -1, place: { index: 0, pixels: 0 } });
        this.rows = options.rows ?? [];
        this.chosen = this.saved.chosen;
        /** @type {number[]} The indices of the lit rows, in order. */
        this.lit = [];
        /** Whether the pane keeps its chosen or lit rows in sight. It does until the user scrolls away from them. */
        this.isFollowing = view.hasNewSelection;
        /** The size that the list had when its place was last remembered. */
        this.notedSize = "";

        this.empty = notice(options.whyEmpty ?? "");
        this.frame = new PaneFrame(view, options, this.empty);
        this.root = this.frame.root;
        this.scroller = Object.assign(this.frame.scroller, { role: "listbox" });
        this.list = new RowList(this.scroller, this.drawHeading(), (index) => this.drawRow(index));
        this.finder = new Finder(this);
        this.moreButtons = [-1, 1].map((direction) => Object.assign(button("", () => this.showMoreLit(direction)), {
            className: direction < 0 ? "more up" : "more down",
            title: direction < 0 ? "Highlighted rows above (N)" : "Highlighted rows below (n)",
            tabIndex: -1,
            hidden: true,
        }));
        this.frame.tools.prepend(icon("find", "Find (/)", () => this.finder.open()),
            icon("copy", "Copy the whole pane (Ctrl+C)", () => this.copy()));
        this.scroller.before(this.finder.root, this.moreButtons[0]);
        this.scroller.after(this.moreButtons[1]);
        this.loadRows();
        this.listen();
    }

    listen() {
        const { view, scroller } = this;
        const resizes = new ResizeObserver(() => this.restorePlace());
        scroller.addEventListener("scroll", () => this.noteScrollOrResize());
        scroller.addEventListener("keydown", (event) => this.press(event));
        view.onSelect((origin) => this.follow(origin));
        view.onShow(() => {
            if (this.chosen >= this.rows.length || (this.options.spanOf && !this.isChoiceSelected())) {
                this.chosen = -1;
            }
            this.light();
            this.restorePlace();
            resizes.observe(scroller);
        });
        view.onLeave(() => {
            resizes.disconnect();
            this.noteScrollOrResize();
            this.saved.chosen = this.chosen;
        });
    }

    /** @param {string} text */
    setSubtitle(text) {
        this.frame.setSubtitle(text);
    }

    // The rows

    /**
     * @param {Row[]} rows
     * @param {number} [shown] The row to choose and to bring into sight, or -1 for none. If it is not given, the
     *     chosen row stays.
     */
    setRows(rows, shown) {
        this.noteScrollOrResize();
        this.rows = rows;
        this.chosen = shown ?? (this.chosen < rows.length ? this.chosen : -1);
        this.isFollowing ||= shown !== undefined;
        this.loadRows();
        this.light();
        this.restorePlace();
    }

    loadRows() {
        this.empty.hidden = this.rows.length > 0 || !this.options.whyEmpty;
        this.list.setCount(this.rows.length);
    }

    redraw() {
        this.list.redraw();
    }

    drawHeading() {
        const columns = this.options.columns ?? [];
        this.scroller.classList.toggle("table", columns.length > 0);
        this.scroller.style.setProperty("--columns", columns.map(({ width }) => width ?? "minmax(5ch, 1fr)").join(" "));
        return element("div", "column-names", ...columns.map(({ name }) => styled("cell", name)));
    }

    /** @param {number} index */
    drawRow(index) {
        const { classOf, draw, columns } = this.options;
        const row = this.rows[index];
        const parts = draw(row, index).map((part) => columns ? styled("cell", part) : part);
        const drawn = element("div", `row ${classOf?.(row, index) ?? ""}`, ...parts);
        drawn.classList.toggle("chosen", index === this.chosen);
        drawn.classList.toggle("found", this.finder.has(index));
        if (this.lit[this.countLitBefore(index)] === index) {
            drawn.classList.add("lit");
        }
        // A drag that selects text for copying also ends with a click.
        drawn.addEventListener("click", () => getSelection()?.type !== "Range" && this.choose(index));
        return Object.assign(drawn, { role: "option", ariaSelected: `${index === this.chosen}` });
    }

    /** The text of each row. */
    texts() {
        const { textOf, draw, columns } = this.options;
        return this.rows.map((row, index) => textOf?.(row) ?? draw(row, index)
            .map((part) => typeof part === "string" ? part : part.textContent).join(columns ? "\t" : ""));
    }

    copy() {
        const text = this.options.wholeText?.() ?? `${this.texts().join("\n")}\n`;
        // Unlike navigator.clipboard, this works on a page that is served without HTTPS.
        document.addEventListener("copy", (event) => {
            event.clipboardData?.setData("text/plain", text);
            event.preventDefault();
        }, { once: true });
        document.execCommand("copy");
        this.view.views.status.textContent = `Copied all of ${this.options.title}.`;
    }

    // The chosen row and the lit rows

    /**
     * Chooses a row as if the user had clicked it.
     * @param {number} index
     */
    choose(index) {
        this.mark(Math.max(0, Math.min(index, this.rows.length - 1)));
        const row = this.rows[this.chosen];
        if (this.options.spanOf) {
            this.view.select(this.options.spanOf(row), this);
        }
        this.options.onChoose?.(row, this.chosen);
    }

    /**
     * Makes a row the chosen one and brings it into sight, without telling any other component.
     * @param {number} index
     */
    mark(index) {
        this.chosen = index;
        this.redraw();
        this.reveal();
    }

    isChoiceSelected() {
        const { selection } = this.view;
        const span = this.chosen >= 0 && this.options.spanOf?.(this.rows[this.chosen]);
        return span && selection ? span.begin === selection.begin && span.end === selection.end : !span && !selection;
    }

    /** @param {object | null} origin */
    follow(origin) {
        const { spanOf, isLit } = this.options;
        if (!spanOf && !isLit) {
            return;
        }
        if (origin !== this && spanOf) {
            this.chosen = -1;
        }
        this.light();
        this.redraw();
        this.reveal();
    }

    light() {
        const { spanOf, isLit, nearest } = this.options;
        const { selection } = this.view;
        const indicesWhere = (/** @type {(row: Row) => boolean} */ test) =>
            [...this.rows.keys()].filter((index) => test(this.rows[index]));
        if (!selection || (!spanOf && !isLit)) {
            this.lit = [];
            return;
        }
        this.lit = indicesWhere((row) => {
            const span = isLit ? null : spanOf?.(row);
            return span ? contains(selection, span) : isLit?.(row, selection) ?? false;
        });
        if (this.lit.length === 0 && nearest) {
            const rows = new Set(nearest(selection));
            this.lit = indicesWhere((row) => rows.has(row));
        }
    }

    /** @param {number} index */
    countLitBefore(index) {
        return countPassing(this.lit.length, (number) => this.lit[number] < index);
    }

    // Scrolling

    /** Scrolls to the chosen row, or else to the place that has the most lit rows in sight together. */
    reveal() {
        this.isFollowing = true;
        if (this.list.isShowing && this.chosen >= 0 && this.chosen < this.rows.length) {
            this.list.reveal(this.chosen);
        } else if (this.list.isShowing && this.lit.length > 0) {
            const { first, last } = this.list.rowsInSight();
            const fullest = fullestWindow(this.lit, last - first);
            this.list.reveal(this.lit[fullest.first], this.lit[fullest.last]);
        }
        this.noteScroll();
    }

    /** @param {number} direction */
    showMoreLit(direction) {
        const { first, last } = this.list.rowsInSight();
        const index = this.lit[direction < 0 ? this.countLitBefore(first) - 1 : this.countLitBefore(last + 1)];
        if (index !== undefined) {
            const onPage = this.countLitBefore(index + direction * (last - first));
            const other = this.lit[direction < 0 ? onPage : Math.max(onPage - 1, this.countLitBefore(index))];
            this.list.reveal(Math.min(index, other), Math.max(index, other));
            this.noteScroll();
        }
        this.scroller.focus();
    }

    /** Remembers the place, and says how many lit rows are out of sight. */
    noteScroll() {
        this.notedSize = this.list.size;
        if (!this.list.isShowing) {
            this.moreButtons.forEach((more) => more.hidden = true);
            return;
        }
        const { first, last } = this.list.rowsInSight();
        const counts = [this.countLitBefore(first), this.lit.length - this.countLitBefore(last + 1)];
        this.moreButtons.forEach((more, side) =>
            Object.assign(more, { hidden: counts[side] === 0, textContent: `${"↑↓"[side]} ${counts[side]} more` }));
        this.saved.place = this.list.place();
        this.isFollowing = this.chosen >= 0 ? first <= this.chosen && this.chosen <= last
            : counts[0] + counts[1] < this.lit.length;
    }

    /**
     * The browser reports a new size only after the other events of a frame. If a row is out of sight because the
     * pane has shrunk, the user has not scrolled away from it.
     */
    noteScrollOrResize() {
        if (this.list.size === this.notedSize) {
            this.noteScroll();
        } else {
            this.restorePlace();
        }
    }

    /** After the rows or their widths have changed, returns to the same row. */
    restorePlace() {
        this.list.scrollTo(this.saved.place);
        if (this.isFollowing) {
            this.reveal();
        } else {
            this.noteScroll();
        }
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const action = event.altKey || !this.list.isShowing ? undefined
            : event.ctrlKey || event.metaKey ? this.actionWithControl(event.key) : this.actionFor(event);
        if (action) {
            event.preventDefault();
            action();
        }
    }

    /** @param {string} key */
    actionWithControl(key) {
        const selection = getSelection();
        const wantsAll = selection?.type !== "Range" || selection.anchorNode === this.list.body;
        return {
            a: () => selection?.selectAllChildren(this.list.body),
            c: wantsAll ? () => this.copy() : undefined,
        }[key];
    }

    /** @param {KeyboardEvent} event */
    actionFor({ key, shiftKey }) {
        const { first, last } = this.list.rowsInSight();
        const page = Math.max(last - first, 1);
        const move = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[key];
        if (move && !shiftKey) {
            const firstLit = this.lit[this.countLitBefore(first)];
            const start = firstLit <= last ? firstLit : first;
            return () => this.choose(this.chosen >= 0 || !isFinite(move) ? this.chosen + move : start);
        }
        return { n: () => this.showMoreLit(1), N: () => this.showMoreLit(-1) }[key];
    }
}

/**
 * A pane of lines that each come from one place in the source. A token that produced no line lights the lines of its
 * whole source line.
 * @template {Placed} Row
 * @param {View} view
 * @param {PaneOptions<Row>} options
 */
function placedPane(view, options) {
    /** @type {Pane<Row>} */
    const pane = new Pane(view, {
        ...options,
        spanOf: (row) => view.program.spanAt(row.offset),
        isLit: (row, span) => holdsOffset(span, row.offset),
        nearest: (span) => {
            const line = view.program.lineAround(span);
            return pane.rows.filter((row) => holdsOffset(line, row.offset));
        },
    });
    return pane;
}

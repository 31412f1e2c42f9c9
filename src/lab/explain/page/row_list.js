// A scrolling list of any length, whose rows may wrap. The rows are grouped in chunks. A chunk is an empty box of an
// estimated height until it comes into sight, and only then are its rows made.
"use strict";

/** @typedef {{index: number, pixels: number}} ScrollPlace The top row, and how much of it is out of sight. */

class RowList {
    static chunkSize = 32;

    /**
     * @param {HTMLElement} scroller
     * @param {HTMLElement} heading It stays at the top, and covers the rows that pass under it.
     * @param {(index: number) => HTMLElement} drawRow
     */
    constructor(scroller, heading, drawRow) {
        this.scroller = scroller;
        this.heading = heading;
        this.drawRow = drawRow;
        this.count = 0;
        this.body = element("div", "rows");
        /** @type {HTMLElement[]} */
        this.chunks = [];
        /** @type {Set<number>} */
        this.filled = new Set();
        scroller.append(heading, this.body);
    }

    /** Whether there are rows, and room to show them. Without that, nothing can be measured. */
    get isShowing() {
        return this.count > 0 && this.scroller.clientHeight > 0;
    }

    /** The width and the height of the list's box, in a form that can be compared. */
    get size() {
        return `${this.scroller.offsetWidth} x ${this.scroller.offsetHeight}`;
    }

    /** The part of the list that is in sight, in pixels from its top. */
    get sight() {
        const { scrollTop, clientHeight } = this.scroller;
        return { top: scrollTop + this.heading.offsetHeight, bottom: scrollTop + clientHeight };
    }

    /** @param {number} count */
    setCount(count) {
        this.count = count;
        this.filled.clear();
        this.chunks = [];
        const fragment = document.createDocumentFragment();
        for (let first = 0; first < count; first += RowList.chunkSize) {
            const chunk = document.createElement("div");
            chunk.style.height = `${Math.min(RowList.chunkSize, count - first)}lh`;
            this.chunks.push(fragment.appendChild(chunk));
        }
        this.body.replaceChildren(fragment);
    }

    /** @param {number} number */
    fill(number) {
        const first = number * RowList.chunkSize;
        const length = Math.min(RowList.chunkSize, this.count - first);
        this.chunks[number].replaceChildren(...Array.from({ length }, (_, row) => this.drawRow(first + row)));
        this.chunks[number].style.height = "";
        this.filled.add(number);
    }

    /** @param {number} pixels */
    chunkAt(pixels) {
        return Math.max(0, countPassing(this.chunks.length, (number) => this.chunks[number].offsetTop <= pixels) - 1);
    }

    fillInSight() {
        if (!this.isShowing) {
            return;
        }
        const first = this.chunkAt(this.sight.top);
        for (let number = first; this.chunks[number]?.offsetTop < this.sight.bottom; ++number) {
            if (!this.filled.has(number)) {
                const estimate = this.chunks[number].offsetHeight;
                this.fill(number);
                // When the user scrolls up into a chunk, the rows below it must not jump.
                if (number === first && this.filled.has(number + 1) && this.scroller.scrollTop > 0) {
                    this.scroller.scrollTop += this.chunks[number].offsetHeight - estimate;
                }
            }
        }
    }

    /** Makes the rows in sight again, and empties the other chunks. */
    redraw() {
        const { top, bottom } = this.sight;
        const measured = [...this.filled].map((number) => {
            const { offsetTop, offsetHeight } = this.chunks[number];
            return { number, offsetHeight, isAway: offsetTop > bottom || offsetTop + offsetHeight < top };
        });
        for (const { number, offsetHeight, isAway } of measured) {
            if (isAway) {
                this.chunks[number].style.height = `${offsetHeight}px`;
                this.chunks[number].replaceChildren();
                this.filled.delete(number);
            } else {
                this.fill(number);
            }
        }
        this.fillInSight();
    }

    /**
     * Where a row begins and ends, in pixels from the top of the list.
     * @param {number} index
     */
    extentOf(index) {
        const number = Math.floor(index / RowList.chunkSize);
        if (!this.filled.has(number)) {
            this.fill(number);
        }
        const row = /** @type {HTMLElement} */ (this.chunks[number].children[index % RowList.chunkSize]);
        return { top: row.offsetTop, bottom: row.offsetTop + row.offsetHeight };
    }

    /** @param {number} pixels */
    rowAt(pixels) {
        const first = this.chunkAt(pixels) * RowList.chunkSize;
        const length = Math.min(RowList.chunkSize, this.count - first);
        return first + Math.max(0, countPassing(length, (row) => this.extentOf(first + row).top <= pixels) - 1);
    }

    /** The first and the last row that are in sight. A row that shows only its edge does not count. */
    rowsInSight() {
        const edge = 10;
        this.fillInSight();
        return { first: this.rowAt(this.sight.top + edge), last: this.rowAt(this.sight.bottom - edge) };
    }

    /** @returns {ScrollPlace} */
    place() {
        const index = this.rowAt(this.sight.top);
        return { index, pixels: this.sight.top - this.extentOf(index).top };
    }

    /** @param {ScrollPlace} place */
    scrollTo({ index, pixels }) {
        this.settle(() => this.extentOf(Math.min(index, this.count - 1)).top + pixels);
    }

    /**
     * Brings a run of rows into sight with a margin, or as much of its beginning as fits.
     * @param {number} first
     * @param {number} last
     */
    reveal(first, last = first) {
        const wantedTop = () => {
            const { top, bottom } = this.sight;
            const [begin, end] = [this.extentOf(first).top, this.extentOf(last).bottom];
            const spare = Math.max(0, bottom - top - (end - begin));
            const margin = Math.min(spare / 2, parseFloat(getComputedStyle(this.scroller).lineHeight));
            const isFar = end < top - 2 * margin || begin > bottom + 2 * margin;
            return isFar ? begin - spare / 3 : Math.min(begin - margin, Math.max(top, end + margin - (bottom - top)));
        };
        this.settle(wantedTop);
    }

    /**
     * Scrolls twice, because the first scroll fills chunks, which changes their heights.
     * @param {() => number} wantedTop
     */
    settle(wantedTop) {
        for (let attempt = 0; attempt < 2 && this.isShowing; ++attempt) {
            this.scroller.scrollTop = wantedTop() - this.heading.offsetHeight;
            this.fillInSight();
        }
    }
}

/**
 * The first and the last index of the longest run of places that fits in a window of the given height.
 * @param {number[]} places In ascending order, and at least one.
 * @param {number} height
 */
function fullestWindow(places, height) {
    let best = { first: 0, last: 0 };
    for (let first = 0, last = 0; last < places.length; ++last) {
        while (first < last && places[last] - places[first] > height) {
            ++first;
        }
        best = last - first > best.last - best.first ? { first, last } : best;
    }
    return best;
}

// Puts panes beside and above each other, and lets the user change their sizes. A part's size is its `flex-grow`.
"use strict";

const smallestPanePixels = 60;

/** @param {Element | null} part */
function isResizable(part) {
    return part?.matches(".pane, .beside, .above, .side") ?? false;
}

/**
 * @param {string} className
 * @param {HTMLElement[]} parts
 */
function withSplitters(className, parts) {
    return element("div", className, ...parts.flatMap((part, index) =>
        index > 0 && isResizable(parts[index - 1]) && isResizable(part) ? [splitter(), part] : [part]));
}

/** @param {HTMLElement[]} parts */
function beside(...parts) {
    return withSplitters("beside", parts);
}

/** @param {HTMLElement[]} parts */
function above(...parts) {
    return withSplitters("above", parts);
}

/**
 * Beside each other where there is room, and otherwise above each other.
 * @param {HTMLElement[]} parts
 */
function besideOrAbove(...parts) {
    return withSplitters("beside stacks", parts);
}

/**
 * @param {"narrow" | "wide"} size
 * @param {HTMLElement} part
 */
function sized(size, part) {
    part.classList.add(size);
    return part;
}

/** @param {Element} part */
function isInColumn(part) {
    return getComputedStyle(part.parentElement ?? part).flexDirection === "column";
}

/**
 * Gives some of one part's room to another in the same row or column.
 * @param {HTMLElement} growing
 * @param {HTMLElement} shrinking
 * @param {number} pixels
 */
function transferRoom(growing, shrinking, pixels) {
    const parts = [growing, shrinking];
    const [own, other] = parts.map((part) => isInColumn(part) ? part.offsetHeight : part.offsetWidth);
    const weight = parts.reduce((sum, part) => sum + Number(getComputedStyle(part).flexGrow), 0);
    const room = own + other;
    const share = Math.max(smallestPanePixels, Math.min(own + pixels, room - smallestPanePixels)) / room;
    growing.style.flexGrow = String(weight * share);
    shrinking.style.flexGrow = String(weight * (1 - share));
}

/** The gap between two parts, which can be dragged. */
function splitter() {
    const bar = Object.assign(element("div", "splitter"), { role: "separator", title: "Drag to resize" });
    bar.addEventListener("pointerdown", (event) => {
        bar.setPointerCapture(event.pointerId);
        event.preventDefault();
    });
    bar.addEventListener("pointerenter", () => bar.style.cursor = isInColumn(bar) ? "row-resize" : "col-resize");
    bar.addEventListener("pointermove", (event) => {
        if (bar.hasPointerCapture(event.pointerId)) {
            const { x, y, width, height } = bar.getBoundingClientRect();
            const pixels = isInColumn(bar) ? event.clientY - y - height / 2 : event.clientX - x - width / 2;
            const [before, after] = /** @type {HTMLElement[]} */ ([bar.previousElementSibling, bar.nextElementSibling]);
            transferRoom(before, after, pixels);
        }
    });
    return bar;
}

/**
 * Makes a pane wider or taller, at the expense of its nearest neighbour in that direction.
 * @param {HTMLElement} pane
 * @param {"width" | "height"} dimension
 * @param {number} pixels Negative to make it smaller.
 */
function growPane(pane, dimension, pixels) {
    for (let part = pane; part.parentElement; part = part.parentElement) {
        const bar = [part.nextElementSibling, part.previousElementSibling].find((next) => next?.matches(".splitter"));
        if (bar && isInColumn(part) === (dimension === "height")) {
            const other = bar === part.nextElementSibling ? bar.nextElementSibling : bar.previousElementSibling;
            transferRoom(part, /** @type {HTMLElement} */ (other), pixels);
            return;
        }
    }
}

/** @param {HTMLElement} container */
function resizableParts(container) {
    return /** @type {HTMLElement[]} */ ([...container.querySelectorAll(".pane, .beside, .above")]);
}

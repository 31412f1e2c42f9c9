// Shows a drawing that Graphviz has made, and highlights its nodes and edges. Only the shapes and their geometry are
// taken from the SVG file, so no script or link in it can run, and the colours are the page's.
"use strict";

const drawnTags = ["g", "path", "polygon", "polyline", "ellipse", "text"];
const drawnAttributes = ["transform", "d", "points", "cx", "cy", "rx", "ry", "x", "y", "text-anchor"];

/** Larger drawings cannot be read, and take Graphviz long to lay out. */
const mostDrawn = { states: 40, nodes: 150 };

const withoutGraphviz = "install Graphviz (the package graphviz) for a drawing of the whole";

class Drawing {
    /**
     * @param {View} view
     * @param {FrameOptions} options
     * @param {string} text The SVG file.
     */
    constructor(view, options, text) {
        const original = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
        const viewBox = original.getAttribute("viewBox") ?? "0 0 0 0";
        /** @type {Map<string, Element>} By Graphviz's names, such as "3" for a node and "3->5" for an edge. */
        this.parts = new Map();
        this.picture = shape("svg", { viewBox, class: "drawing", role: "img", "aria-label": options.title },
            ...this.copyChildren(original));
        const unitsPerRem = 15;
        const [, , width, height] = viewBox.split(" ").map(Number);
        this.picture.style.setProperty("--width", `${width / unitsPerRem}rem`);
        this.picture.style.setProperty("--proportions", String(width / height));
        const zoom = chooser(view, "Size of the drawing", [["readable", "readable"], ["whole", "all in sight"]]);
        this.picture.classList.add(zoom.value);
        this.frame = new PaneFrame(view, { ...options, control: zoom.root }, this.picture);
        this.root = this.frame.root;
    }

    /**
     * @param {Element} parent
     * @returns {Element[]}
     */
    copyChildren(parent) {
        const isWanted = (/** @type {Element} */ child) =>
            drawnTags.includes(child.tagName) && child.getAttribute("class") !== "cluster"; // the pane has a title
        return [...parent.children].filter(isWanted).map((child) => {
            const attributes = drawnAttributes.filter((name) => child.hasAttribute(name))
                .map((name) => [name, child.getAttribute(name)]);
            const kind = child.getAttribute("class");
            const classes = [kind === "node" || kind === "edge" ? `drawn-${kind}` : "",
                child.getAttribute("stroke") === "red" ? "conflicting" : "",
                child.getAttribute("stroke") === "none" ? "unseen" : "",
                child.hasAttribute("stroke-dasharray") ? "dashed" : ""];
            const copy = shape(child.tagName, { ...Object.fromEntries(attributes), class: classes.join(" ").trim() },
                ...child.tagName === "text" ? [child.textContent ?? ""] : this.copyChildren(child));
            const title = child.querySelector(":scope > title")?.textContent;
            if (title) {
                this.parts.set(title, copy);
            }
            return copy;
        });
    }

    /**
     * @param {string[]} present The first is brought into sight.
     * @param {string[]} passed
     */
    light(present, passed = []) {
        for (const [name, part] of this.parts) {
            part.classList.toggle("lit", present.includes(name));
            part.classList.toggle("passed", passed.includes(name));
        }
        const part = this.parts.get(present[0]);
        if (part) {
            scrollIntoSight(this.frame.scroller, part);
        }
    }
}

/**
 * Scrolls only that one pane, and only in a direction in which the part is out of sight or near the edge.
 * @param {HTMLElement} scroller
 * @param {Element} part
 */
function scrollIntoSight(scroller, part) {
    const [outer, inner] = [scroller.getBoundingClientRect(), part.getBoundingClientRect()];
    const [across, down] = [outer.width / 6, outer.height / 8];
    if (inner.left < outer.left + across || inner.right > outer.right - across) {
        scroller.scrollLeft += inner.left - outer.left - Math.max(0, outer.width - inner.width) / 2;
    }
    if (inner.top < outer.top + down || inner.bottom > outer.bottom - down) {
        scroller.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
    }
}

// The frame of a pane: its title, its buttons, and a scrolling area for any content.
"use strict";

/**
 * The style sheet hides every other pane while one is maximised.
 * @param {Element} pane
 */
function toggleMaximised(pane) {
    pane.classList.toggle("maximised");
    /** @type {HTMLElement} */ (pane.querySelector(".scroller")).focus({ preventScroll: true });
}

/**
 * @typedef {object} FrameOptions
 * @property {string} title It must be unique in its tab.
 * @property {string} [subtitle]
 * @property {"narrow" | "wide"} [size]
 * @property {HTMLElement} [control] A menu or a button to stand beside the title.
 */

class PaneFrame {
    /**
     * @param {View} view
     * @param {FrameOptions} options
     * @param {Node[]} content
     */
    constructor(view, { title, subtitle, size, control }, ...content) {
        this.subtitle = element("small", "", subtitle ?? "");
        this.tools = element("span", "pane-tools",
            icon("maximise", "Maximise or restore (m)", () => toggleMaximised(this.root)));
        this.scroller = Object.assign(element("div", "scroller", ...content), { tabIndex: 0, ariaLabel: title });
        this.root = element("section", `pane ${size ?? ""}`,
            element("h2", "", this.tools, title, " ", control ?? "", " ", this.subtitle), this.scroller);
        this.root.dataset.title = title;

        const saved = view.memory(`frame ${title}`, { left: 0, top: 0 });
        view.onShow(() => this.scroller.scrollTo(saved));
        view.onLeave(() => Object.assign(saved, { left: this.scroller.scrollLeft, top: this.scroller.scrollTop }));
    }

    /** @param {string} text */
    setSubtitle(text) {
        this.subtitle.textContent = text;
    }
}

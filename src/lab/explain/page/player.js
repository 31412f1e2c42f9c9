// The controls that play a list of steps forwards and back.
"use strict";

/**
 * @typedef {object} PlayerOptions
 * @property {number} count
 * @property {(step: number) => Span | null | void} show Draws a step. If it returns a span or null, then taking that
 *     step sets the selection. It is first called when the tab has been built.
 * @property {(span: Span) => number} [stepFor] The first step that concerns a part of the source, or -1.
 * @property {string} [name] The player remembers a separate step for each name.
 * @property {string} [unit] What a step is called. By default it is "Step".
 * @property {boolean} [startsAtEnd]
 */

class Player {
    /**
     * @param {View} view
     * @param {PlayerOptions} options
     */
    constructor(view, options) {
        this.view = view;
        this.options = options;
        this.count = options.count;
        this.step = 0;
        this.timer = 0;
        this.slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: "Step" });
        this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
        this.counter = element("output", "");
        this.playButton = Object.assign(button("Play", () => this.toggle()), { title: "Key p", className: "play" });
        this.root = element("div", "tool-row player", button("Start", () => this.go(0)),
            Object.assign(button("Back", () => this.go(this.step - 1)), { title: "Key ←" }),
            Object.assign(button("Next", () => this.go(this.step + 1)), { title: "Key →" }),
            this.playButton, this.slider, this.counter);

        const saved = view.memory(`player ${options.name ?? ""}`, { step: options.startsAtEnd ? Infinity : -1 });
        view.onShow(() => saved.step < 0 || view.hasNewChoice ? this.catchUp(saved.step) : this.moveTo(saved.step));
        view.onSelect((origin) => origin !== this && this.catchUp(this.step));
        view.onKey((event) => this.press(event));
        view.onLeave(() => {
            window.clearInterval(this.timer);
            saved.step = options.startsAtEnd && this.isAtEnd ? Infinity : this.step;
        });
    }

    get isAtEnd() {
        return this.step + 1 >= this.count;
    }

    /**
     * Starts again, with another list of steps.
     * @param {number} count
     */
    load(count) {
        this.count = count;
        this.catchUp(this.options.startsAtEnd ? Infinity : 0);
    }

    /**
     * Moves to the step for the selection.
     * @param {number} otherwise
     */
    catchUp(otherwise) {
        const { selection } = this.view;
        const step = selection ? this.options.stepFor?.(selection) ?? -1 : -1;
        this.moveTo(step >= 0 ? step : otherwise);
    }

    /** @param {number} step */
    go(step) {
        const span = this.moveTo(step);
        if (span !== undefined) {
            this.view.select(span, this);
        }
    }

    /** @param {number} step */
    moveTo(step) {
        this.step = Math.max(0, Math.min(step, this.count - 1));
        this.slider.max = String(Math.max(this.count - 1, 0));
        this.slider.value = String(this.step);
        this.counter.textContent = this.count > 0 ? `${this.options.unit ?? "Step"} ${this.step + 1} of ${this.count}`
            : "No steps";
        // The counter keeps room for its longest text, so that the slider does not move while it is dragged.
        this.counter.style.minWidth = `${7 + 2 * String(this.count).length}ch`;
        return this.count > 0 ? this.options.show(this.step) : undefined;
    }

    toggle() {
        const millisecondsPerStep = 500;
        if (!this.timer && this.isAtEnd) {
            this.go(0);
        }
        const advance = () => this.isAtEnd ? this.toggle() : this.go(this.step + 1);
        window.clearInterval(this.timer);
        this.timer = this.timer ? 0 : window.setInterval(advance, millisecondsPerStep);
        this.playButton.textContent = this.timer ? "Pause" : "Play";
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const target = /** @type {Element} */ (event.target);
        const needsArrows = target === this.slider ||
            (target.matches(".scroller") && target.scrollWidth > target.clientWidth);
        if ((event.key === "ArrowLeft" || event.key === "ArrowRight") && !needsArrows) {
            this.go(this.step + (event.key === "ArrowLeft" ? -1 : 1));
            event.preventDefault();
        } else if (event.key === "p") {
            this.toggle();
        }
    }

    /**
     * The class of a row in a pane that lists the steps.
     * @param {number} step
     */
    classOf(step) {
        return step === this.step ? "lit" : step > this.step ? "ahead" : "";
    }
}

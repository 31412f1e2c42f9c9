// The controls that play a list of steps forwards and back.
"use strict";

class Player {
    /**
     * @param {(step: number) => Span | null} show Draws a step, and gives the stretch of the source that it concerns.
     * @param {(span: Span) => number} stepFor The first step that concerns a stretch of the source, or -1.
     */
    constructor(show, stepFor) {
        this.show = show;
        this.stepFor = stepFor;
        this.step = 0;
        this.count = 0;
        this.timer = 0;
        this.slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: "Step" });
        this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
        this.counter = element("output", "");
        this.playButton = Player.button("Play", () => this.toggle());
        this.root = element("div", "player", Player.button("Start", () => this.go(0)),
            Player.button("Back", () => this.go(this.step - 1)), Player.button("Next", () => this.go(this.step + 1)),
            this.playButton, this.slider, this.counter);
        document.addEventListener("keydown", (event) => this.press(event));
        choice.listeners.push((origin) => {
            if (origin !== this && this.root.isConnected) {
                this.catchUp();
            }
        });
    }

    /**
     * @param {string} label
     * @param {() => void} action
     */
    static button(label, action) {
        const button = element("button", "", label);
        button.addEventListener("click", action);
        return button;
    }

    /** @param {number} count */
    load(count) {
        this.count = count;
        this.step = 0;
        this.slider.max = String(Math.max(count - 1, 0));
        this.catchUp();
    }

    catchUp() {
        const step = choice.span ? this.stepFor(choice.span) : -1;
        this.moveTo(step >= 0 ? step : this.step);
    }

    /** @param {number} step */
    go(step) {
        choice.set(this.moveTo(step), this);
    }

    /** @param {number} step */
    moveTo(step) {
        this.step = Math.max(0, Math.min(step, this.count - 1));
        this.slider.value = String(this.step);
        this.counter.textContent = `${Math.min(this.step + 1, this.count)} of ${this.count}`;
        return this.count > 0 ? this.show(this.step) : null;
    }

    toggle() {
        const millisecondsPerStep = 500;
        const canGoOn = () => this.step + 1 < this.count && this.root.isConnected;
        const advance = () => canGoOn() ? this.go(this.step + 1) : this.toggle();
        window.clearInterval(this.timer);
        this.timer = this.timer ? 0 : window.setInterval(advance, millisecondsPerStep);
        this.playButton.textContent = this.timer ? "Pause" : "Play";
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const isForControl = event.target === this.slider || event.target instanceof HTMLSelectElement;
        if (!this.root.isConnected || isForControl || event.altKey || event.ctrlKey || event.metaKey) {
            return;
        }
        if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
            this.go(this.step + (event.key === "ArrowLeft" ? -1 : 1));
            event.preventDefault();
        } else if (event.key === "p") {
            this.toggle();
        }
    }
}

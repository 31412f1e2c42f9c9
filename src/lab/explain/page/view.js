// One showing of a tab, from the time when it is built until it is hidden or its data is replaced. The tab's components
// reach the program, the selection and the keys through it, and keep in it what must last until the next showing.
"use strict";

/** What a tab keeps between its showings. */
class TabMemory {
    /** @type {Record<string, any>} */
    state = {};
    program = new ProgramText();
    selectionCount = -1;
    choiceCount = -1;
    focus = "";
    maximised = "";
    /** @type {string[]} */
    sizes = [];
}

/** @param {Element} control */
function nameOfControl(control) {
    return control.ariaLabel ?? control.textContent ?? "";
}

class View {
    /**
     * @param {Views} views
     * @param {TabMemory} saved
     * @param {HTMLElement} container
     */
    constructor(views, saved, container) {
        this.views = views;
        this.saved = saved;
        this.container = container;
        this.program = views.program;
        this.state = saved.state;
        /** Where a span of the last showing is now. */
        this.moved = this.program.movesSince(saved.program);
        /** Whether the selection has changed since the last showing. */
        this.hasNewSelection = saved.selectionCount !== views.selectionCount;
        /** The same, but the steps of a player do not count. */
        this.hasNewChoice = saved.choiceCount !== views.choiceCount;
        this.listeners = {
            show: /** @type {(() => void)[]} */ ([]),
            select: /** @type {((origin: object | null) => void)[]} */ ([]),
            key: /** @type {((event: KeyboardEvent) => void)[]} */ ([]),
            leave: /** @type {(() => void)[]} */ ([]),
        };
    }

    get selection() {
        return this.views.selection;
    }

    /**
     * @param {Span | null} span
     * @param {object} origin The component in which it was chosen.
     */
    select(span, origin = this) {
        this.views.select(span, origin);
    }

    rebuild() {
        this.views.refresh();
    }

    /**
     * The object that a component stored under this key in an earlier showing, or else `initial`.
     * @template Memory
     * @param {string} key
     * @param {Memory} initial
     * @returns {Memory}
     */
    memory(key, initial) {
        return this.state[key] ??= initial;
    }

    /** @param {() => void} listener Called when the tab is in the document, and its parts have their sizes. */
    onShow(listener) {
        this.listeners.show.push(listener);
    }

    /** @param {(origin: object | null) => void} listener */
    onSelect(listener) {
        this.listeners.select.push(listener);
    }

    /** @param {(event: KeyboardEvent) => void} listener Called for a key that the focused component has not used. */
    onKey(listener) {
        this.listeners.key.push(listener);
    }

    /** @param {() => void} listener */
    onLeave(listener) {
        this.listeners.leave.push(listener);
    }

    /** @param {HTMLElement[]} parts */
    show(...parts) {
        this.container.replaceChildren(...parts);
        const resizable = resizableParts(this.container);
        resizable.forEach((part, index) => {
            part.style.flexGrow = resizable.length === this.saved.sizes.length ? this.saved.sizes[index] : "";
            part.classList.toggle("maximised", part.dataset.title === this.saved.maximised);
        });
        this.listeners.show.forEach((listener) => listener());
    }

    /** Moves the focus to the control that last had it, or else to the first pane. */
    focus() {
        const controls = /** @type {HTMLElement[]} */ ([...this.container.querySelectorAll("[tabindex='0'], " +
            "button, select, input")]).filter((control) => control.tabIndex === 0 && control.checkVisibility());
        const wanted = controls.find((control) => nameOfControl(control) === this.saved.focus) ??
            controls.find((control) => control.matches(".scroller"));
        wanted?.focus({ preventScroll: true });
    }

    leave() {
        const parts = resizableParts(this.container);
        this.listeners.leave.forEach((listener) => listener());
        Object.assign(this.saved, {
            program: this.program,
            selectionCount: this.views.selectionCount,
            choiceCount: this.views.choiceCount,
            maximised: parts.find((part) => part.matches(".maximised"))?.dataset.title ?? "",
            sizes: parts.length > 0 ? parts.map((part) => part.style.flexGrow) : this.saved.sizes,
        });
    }
}

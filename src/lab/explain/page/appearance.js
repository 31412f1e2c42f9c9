// The size of the text, and the theme. They apply to the whole document, and the browser remembers them.
"use strict";

class Appearance {
    static storageKey = "quadc-appearance";

    /** @param {() => void} onChange */
    constructor(onChange) {
        this.onChange = onChange;
        try {
            const saved = JSON.parse(localStorage.getItem(Appearance.storageKey) ?? "{}");
            Object.assign(document.documentElement.style, saved);
        } catch {
            // The browser's settings forbid storage, so the page starts with the usual appearance.
        }
    }

    buttons() {
        /** @type {[string, string, () => void][]} */
        const buttons = [
            ["A−", "Smaller text (-)", () => this.growText(-1)],
            ["A+", "Larger text (+)", () => this.growText(1)],
            ["◐", "Light or dark (t)", () => this.switchTheme()],
        ];
        return buttons.map(([label, title, action]) =>
            Object.assign(button(label, action), { title, ariaLabel: title }));
    }

    /** @param {number} steps */
    growText(steps) {
        const pixels = parseFloat(getComputedStyle(document.documentElement).fontSize) + 2 * steps;
        document.documentElement.style.fontSize = `${Math.min(Math.max(pixels, 9), 41)}px`;
        this.save();
    }

    switchTheme() {
        const { style } = document.documentElement;
        const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
        style.colorScheme = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
        this.save();
    }

    save() {
        const { fontSize, colorScheme } = document.documentElement.style;
        try {
            localStorage.setItem(Appearance.storageKey, JSON.stringify({ fontSize, colorScheme }));
        } catch {
            // The browser's settings forbid storage, so the change lasts until the page is closed.
        }
        this.onChange();
    }
}

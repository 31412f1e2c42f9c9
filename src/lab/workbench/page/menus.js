// The workbench's drop-down menus.
"use strict";

/**
 * @param {string} label
 * @param {string[][]} choices Pairs of a value and its text.
 * @param {(value: string) => void} onChange
 */
function actionMenu(label, choices, onChange) {
    const menu = dropDown(label, choices);
    menu.addEventListener("change", () => onChange(menu.value));
    return menu;
}

/**
 * Leaves the menu alone if it has these choices already, since it may be open.
 * @param {HTMLSelectElement} menu
 * @param {[string, string[][]][]} groups Each has a heading, which may be empty, and pairs of a value and its text.
 * @param {string} value
 */
function fillMenu(menu, groups, value) {
    const key = JSON.stringify([groups, value]);
    if (menu.dataset.key === key) {
        return;
    }
    menu.dataset.key = key;
    menu.replaceChildren(...groups.flatMap(([label, choices]) => {
        const options = choices.map(([choice, text]) => new Option(text, choice));
        /** @type {HTMLElement[]} */
        const group = [Object.assign(element("optgroup", "", ...options), { label })];
        return label && options.length > 0 ? group : options;
    }));
    menu.value = value;
}

// The keys that act on the views as a whole, and the list of all keys. A pane and a player handle their own.
"use strict";

function keyHelp() {
    const keys = [
        ["1 2 3 …", "show a tab"],
        ["Tab", "move to the next pane"],
        ["↑ ↓ PgUp PgDn Home End", "choose a row"],
        ["← →", "fold or unfold a node, or take a step"],
        ["p", "play or pause"],
        ["n N", "scroll to the next or the previous highlighted rows"],
        ["/ Ctrl+F", "find text in the pane"],
        ["Ctrl+C", "copy the selected text, or else the whole pane"],
        ["m", "maximise the pane, or restore it"],
        ["Shift+→ Shift+←", "make the pane wider or narrower"],
        ["Shift+↓ Shift+↑", "make the pane taller or shorter"],
        ["+ −", "change the size of the text"],
        ["t", "switch between the light and dark themes"],
        ["Esc", "restore a maximised pane, or clear the selection"],
    ];
    const dialog = document.createElement("dialog");
    const rows = keys.flatMap(([names, action]) =>
        [element("dt", "", ...names.split(" ").map((name) => element("kbd", "", name))), element("dd", "", action)]);
    const close = Object.assign(button("Close", () => dialog.close()), { autofocus: true });
    dialog.append(toolRow(element("h2", "", "Keys"), close), element("dl", "", ...rows));
    return Object.assign(dialog, { ariaLabel: "Keys" });
}

/**
 * Whether a key is meant for these views. It is not while the user types in an editor or works in another part of the
 * page.
 * @param {Views} views
 * @param {KeyboardEvent} event
 */
function isKeyFor({ root }, event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isOurs = root.contains(target) || (target === document.body && root.checkVisibility());
    const usesKeys = target.isContentEditable || target.closest("textarea, select, dialog, input:not([type=range])");
    return isOurs && !usesKeys && !event.defaultPrevented && !event.altKey;
}

/**
 * The action for a key, if it has one.
 * @param {Views} views
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionForKey(views, { key, shiftKey, target }) {
    const focused = /** @type {HTMLElement} */ (target);
    const pane = /** @type {HTMLElement | null} */ (focused.closest(".pane"));
    const maximised = views.root.querySelector(".maximised");
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    const isSideways = key === "ArrowLeft" || key === "ArrowRight";
    if (direction && shiftKey && pane) {
        return () => growPane(pane, isSideways ? "width" : "height", direction * smallestPanePixels);
    }
    if (direction && isSideways && views.tabList.contains(focused)) {
        const { tabs } = views;
        return () => views.showTab(tabs[(tabs.indexOf(views.tab) + direction + tabs.length) % tabs.length].name);
    }
    if (/^[1-9]$/.test(key) && Number(key) <= views.tabs.length) {
        return () => {
            views.showTab(views.tabs[Number(key) - 1].name);
            if (focused === document.body) {
                views.focusPanel();
            }
        };
    }
    return {
        "+": () => views.appearance.growText(1),
        "=": () => views.appearance.growText(1),
        "-": () => views.appearance.growText(-1),
        "t": () => views.appearance.switchTheme(),
        "?": () => views.help.showModal(),
        "m": () => pane && toggleMaximised(pane),
        "Escape": () => maximised ? toggleMaximised(maximised) : views.select(null, views),
    }[key];
}

/**
 * Opens the search box of the focused pane, or else of the first pane that has one.
 * @param {Views} views
 */
function findInPane({ root }) {
    const buttons = [root.querySelector(".pane:focus-within .find"), ...root.querySelectorAll(".find")];
    /** @type {HTMLElement | undefined} */ (buttons.find((find) => find?.checkVisibility()))?.click();
}

/**
 * @param {Views} views
 * @param {KeyboardEvent} event
 */
function pressKey(views, event) {
    if (!isKeyFor(views, event)) {
        return;
    }
    const hasControl = event.ctrlKey || event.metaKey;
    const isFind = event.key === (hasControl ? "f" : "/");
    const action = isFind ? () => findInPane(views) : hasControl ? undefined : actionForKey(views, event);
    if (action) {
        event.preventDefault();
        action();
    } else if (!hasControl) {
        views.view.listeners.key.forEach((listener) => listener(event));
    }
}

// Makes elements. All text reaches the page through these functions, as text and never as markup.
"use strict";

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
}

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function styled(className, ...children) {
    return element("span", className, ...children);
}

/**
 * The contents of a row that wraps to the right of its margin.
 * @param {(Node | string)[]} margin
 * @param {(Node | string)[]} children
 */
function hanging(margin, ...children) {
    return styled("hanging", styled("gutter", ...margin), styled("text", ...children));
}

/**
 * An element of an SVG drawing.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
    made.append(...children);
    return made;
}

/**
 * @param {Node | string} label
 * @param {(event: MouseEvent) => void} action
 */
function button(label, action) {
    const made = /** @type {HTMLButtonElement} */ (element("button", "", label));
    made.addEventListener("click", action);
    return made;
}

/** Each is the path of a drawing that is 16 units square. */
const iconPaths = {
    find: "M7,2.5 a4.5,4.5 0 1 0 0.01,0 M10.3,10.3 L14,14",
    copy: "M5.5,5.5 h8 v8 h-8 z M2.5,10.5 v-8 h8",
    maximise: "M2.5,6 v-3.5 h3.5 M10,2.5 h3.5 v3.5 M13.5,10 v3.5 h-3.5 M6,13.5 h-3.5 v-3.5",
    up: "M3.5,10 L8,5.5 L12.5,10",
    down: "M3.5,6 L8,10.5 L12.5,6",
    close: "M4,4 L12,12 M12,4 L4,12",
};

/**
 * A small button for the mouse. The Tab key skips it, because its action has a key of its own.
 * @param {keyof typeof iconPaths} name
 * @param {string} title
 * @param {() => void} action
 */
function icon(name, title, action) {
    const drawing = shape("svg", { viewBox: "0 0 16 16" }, shape("path", { d: iconPaths[name] }));
    return Object.assign(button(drawing, action), { className: `icon ${name}`, title, ariaLabel: title, tabIndex: -1 });
}

/**
 * A sentence that stands where a view has nothing to show.
 * @param {string} text
 */
function notice(text) {
    return element("p", "empty", text);
}

/** @param {(Node | string)[]} children */
function toolRow(...children) {
    return element("div", "tool-row", ...children);
}

/**
 * @param {string} label
 * @param {string[][]} choices Pairs of a value and its text.
 */
function dropDown(label, choices) {
    const made = Object.assign(document.createElement("select"), { ariaLabel: label, title: label });
    choices.forEach(([value, text]) => made.add(new Option(text, value)));
    return made;
}

/**
 * A menu that remembers its value, and builds the tab again when the value changes.
 * @param {View} view
 * @param {string} label
 * @param {string[][]} choices Pairs of a value and its text.
 */
function chooser(view, label, choices) {
    const saved = view.memory(`chooser ${label}`, { value: "" });
    const root = dropDown(label, choices);
    root.selectedIndex = Math.max(0, choices.findIndex(([value]) => value === saved.value));
    root.addEventListener("change", () => {
        saved.value = root.value;
        view.rebuild();
    });
    return { root, value: root.value };
}

// The code for three machines.
"use strict";

/** @type {Tab} */
const codeTab = {
    name: "Code",
    about: "The same program for three machines. Choose a source line to see the instructions that it became.",
    needs: ["machines"],
    build: (view) => {
        const { machines } = view.program.data;
        return machines ? besideOrAbove(...machines.map((machine) => machinePane(view, machine).root))
            : notice(view.program.whyAbsent());
    },
};

/** @param {Placed} line */
function drawInstruction({ text }) {
    const [, address, operation, operands, remark] = text.match(/^\s*(\d+): +(\w+) +(\S+)\s*(.*)/) ?? [];
    if (address) {
        return [hanging([styled("faint", `${address.padStart(3)} `)], operation.padEnd(5), `${operands.padEnd(8)} `,
            styled("aside", remark))];
    }
    return [styled(/^\S/.test(text) ? "label" : /^ +\./.test(text) ? "faint" : "", text.replace(/^ +/, "  "))];
}

/**
 * @param {View} view
 * @param {Machine} machine
 */
function machinePane(view, { target, lines, refusal }) {
    return placedPane(view, {
        title: targetNames[target],
        // The comments only repeat the source and the quadruples, but a copy needs them all to run.
        rows: lines.filter(({ text }) => !/^\s*([#*]|$)/.test(text)),
        wholeText: () => lines.map(({ text }) => `${text}\n`).join(""),
        draw: drawInstruction,
        whyEmpty: `No code: ${refusal}.`,
    });
}

// The tab that shows a run's output and its cost.
"use strict";

/** @param {MachineState} end */
function endingOfRun({ step, status, fault, line }) {
    const steps = `${step.toLocaleString("en")} instructions`;
    if (fault !== null) {
        return `The program failed on line ${line}, after ${steps}: ${fault}`;
    }
    return status !== null ? `The program ended with status ${status}, after ${steps}.`
        : `The program was stopped at the limit of ${steps}. It may have an endless loop near line ${line}.`;
}

/** @param {MachineState} end */
function endingLine(end) {
    return element("p", `ending ${end.status === null ? "error" : ""}`, endingOfRun(end));
}

/** @param {string} output */
function linesOfOutput(output) {
    return output === "" ? [] : output.replace(/\n$/, "").split("\n");
}

/**
 * @param {View} view
 * @param {string} output
 * @param {string} subtitle
 */
function outputPane(view, output, subtitle = "") {
    return new Pane(view, {
        title: "Output",
        subtitle,
        rows: linesOfOutput(output),
        draw: (line) => [line],
        whyEmpty: "Nothing has been printed.",
    });
}

/**
 * @param {Bench} bench
 * @param {View} view
 * @param {PageData} data
 */
function costPane(bench, view, data) {
    const program = new ProgramText(data);
    const { total = 0, unit = "", by_line: costs = [] } = data.heat ?? {};
    const lines = [...costs.keys()].filter((index) => costs[index] > 0).sort((one, other) => costs[other] - costs[one]);
    const costWidth = lines.reduce((most, index) => Math.max(most, costs[index].toLocaleString("en").length), 4) + 1;
    return new Pane(view, {
        title: "Cost by line",
        subtitle: data.heat ? `${total.toLocaleString("en")} ${unit} in all` : "",
        rows: lines,
        columns: [{ name: "Line", width: "4ch" }, { name: "Cost", width: `${costWidth}ch` },
            { name: "Share", width: "5ch" }, { name: "Source" }],
        draw: (index) => {
            const share = styled("share", `${Math.round(100 * costs[index] / total)}%`);
            share.style.setProperty("--share", String(costs[index] / costs[lines[0]]));
            return [styled("faint", String(index + 1)), costs[index].toLocaleString("en"), share,
                program.textOf(program.spanOfLine(index + 1)).trim()];
        },
        onChoose: (index) => bench.editors.showLine("program", index + 1),
        whyEmpty: data.left_out.join(" ") || "Working…",
    });
}

/**
 * @param {Bench} bench
 * @returns {LiveTab}
 */
function outputTab(bench) {
    const { results, workspace } = bench;
    return {
        name: "Output and cost",
        about: "The program runs again after each edit.",
        sections: ["heat"],
        ask: () => {
            if (!workspace.compiles) {
                results.askAboutSentence(results.actions);
                return [results.actions];
            }
            results.askAboutProgram(results.run, { commands: "g" });
            return [results.run, results.explain];
        },
        build: (view) => {
            if (!workspace.compiles) {
                const output = results.actions.value;
                return output === null ? placeholder(results.actions)
                    : outputPane(view, output, "what the grammar's own actions print").root;
            }
            const [end, data] = [results.run.value, results.explain.value];
            if (!end) {
                return placeholder(results.run, results.build);
            }
            const subtitle = end.output_bytes > 256 * 1024 ? "the first 256 KiB" : "for the text in the editor Input";
            return above(endingLine(end),
                sized("narrow", outputPane(view, end.output, subtitle).root),
                ...data ? [costPane(bench, view, data).root] : []);
        },
    };
}

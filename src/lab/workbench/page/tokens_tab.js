// The tab that shows which rule of the scanner matches each piece of the program.
"use strict";

/** @param {string} text */
function visibleText(text) {
    return text.replace(/\n/g, "↵").replace(/\t/g, "⇥").replace(/ /g, "·").replace(/^(.{60}).+/u, "$1…");
}

/** @param {Bench} bench */
function runsScannerSwitch(bench) {
    const box = Object.assign(document.createElement("input"),
        { type: "checkbox", checked: bench.workspace.choices.runs_scanner, ariaLabel: "Run the scanner's own code" });
    box.addEventListener("change", () => bench.choose({ runs_scanner: box.checked }));
    return element("label", "", box, " Compile and run the scanner's own code");
}

/**
 * @param {Bench} bench
 * @param {View} view
 * @param {ScanMatch[]} matches
 */
function matchesPane(bench, view, matches) {
    return new Pane(view, {
        title: "Matches",
        rows: matches,
        columns: [{ name: "Text", width: "minmax(6ch, 2fr)" }, { name: "Token", width: "minmax(6ch, 2fr)" },
            { name: "The rule that won", width: "minmax(10ch, 5fr)" }],
        classOf: () => "ruled",
        draw: ({ text, token, rule, rule_line, losers }) => [
            styled(token ? "" : "faint", visibleText(text)),
            token ? styled("keyword", token) : styled("faint", "none"),
            styled("", styled("literal", rule), styled("faint", rule_line > 0 ? ` line ${rule_line}` : ""),
                ...losers.map(({ rule_line: line, why }) => styled("faint prose loser",
                    `beats line ${line}, which is ${why === "later" ? "as long but later" : "shorter"}`))),
        ],
        spanOf: (match) => match,
        isLit: overlaps,
        onChoose: (match) => {
            bench.editors.showLine("scanner", match.rule_line);
            bench.pattern = { rule: match.rule, typed: null, text: match.text };
        },
        whyEmpty: "The program is empty. Type something in it.",
    });
}

/**
 * @param {Bench} bench
 * @returns {LiveTab}
 */
function matchesTab(bench) {
    const { results } = bench;
    return {
        name: "Tokens",
        about: "The longest match wins, and among equally long matches the earliest rule. " +
            "Choose a row to see its rule.",
        ask: () => {
            if (!results.hasScanner) {
                return [];
            }
            results.askAboutSentence(results.scan);
            return [results.scan];
        },
        build: (view) => {
            if (!results.hasScanner) {
                return notice("This grammar has no scanner yet, so each token matches its own text or its usual one. " +
                    "To write a scanner, type %% and your rules in its editor. The tab Automata works without one.");
            }
            const matches = results.scan.value?.matches;
            const { choices, compiles, builtIn } = bench.workspace;
            const needsSwitch = choices.runs_scanner || (!compiles && builtIn?.target !== "jvm");
            return above(...needsSwitch ? [toolRow(runsScannerSwitch(bench))] : [],
                matches ? matchesPane(bench, view, matches).root : placeholder(results.scan));
        },
    };
}

// The tab that shows the NFA, the DFA and the minimal DFA of one pattern, and runs them on a text.
"use strict";

const automatonTitles = { nfa: "NFA", dfa: "DFA", minimal: "Minimal DFA" };

/**
 * The pattern to show, and a text to run it on. Until the user chooses, it is the first rule that repeats something.
 * @param {Bench} bench
 */
function chosenPattern({ results, pattern: choice }) {
    const rules = results.hasScanner ? results.rules.value?.rules ?? [] : [];
    const rule = rules.find(({ rule }) => rule === choice.rule) ??
        rules.find(({ expanded, result }) => /\][+*]/.test(expanded) && !result.startsWith("(")) ?? rules[0];
    const matched = results.scan.value?.matches.find((match) => match.rule === rule?.rule)?.text;
    return {
        rules,
        rule: choice.typed === null ? rule : undefined,
        pattern: choice.typed ?? rule?.expanded ?? "(a|b)*abb",
        text: choice.text ?? (rule ? matched ?? "" : "aabb"),
    };
}

/**
 * A field that keeps its cursor when the tab is built again.
 * @param {View} view
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} onInput
 */
function textField(view, label, value, onInput) {
    const field = Object.assign(document.createElement("input"),
        { type: "text", value, ariaLabel: label, spellcheck: false });
    const saved = view.memory(`field ${label}`, { start: 0, end: 0 });
    field.addEventListener("input", () => onInput(field.value));
    view.onShow(() => field.setSelectionRange(saved.start, saved.end));
    view.onLeave(() => Object.assign(saved, { start: field.selectionStart, end: field.selectionEnd }));
    return element("label", "field", label, field);
}

/**
 * @param {Bench} bench
 * @param {View} view
 */
function patternControls(bench, view) {
    const { rules, rule, pattern, text } = chosenPattern(bench);
    const ruleChoices = rules.map((other) => [other.rule, `Line ${other.rule_line}: ${other.rule}`]);
    const menu = actionMenu("Rule", [["", "A pattern of your own"], ...ruleChoices], (chosen) => {
        bench.pattern = { rule: chosen, typed: chosen ? null : pattern, text: null };
        bench.editors.showLine("scanner", rules[menu.selectedIndex - 1]?.rule_line ?? 0);
        bench.update();
    });
    menu.value = rule?.rule ?? "";
    /** @type {(change: object) => void} */
    const type = (change) => {
        bench.pattern = { ...bench.pattern, text: chosenPattern(bench).text, ...change };
        bench.updateSoon();
    };
    const kinds = actionMenu("Automaton", Object.entries(automatonTitles), (kind) => {
        bench.automatonKind = /** @type {keyof automatonTitles} */ (kind);
        bench.update();
    });
    kinds.value = bench.automatonKind;
    return [
        toolRow(...rules.length > 0 ? [menu] : [], textField(view, "Pattern", pattern, (typed) => type({ typed }))),
        toolRow(kinds, textField(view, "Text", text, (typed) => type({ text: typed }))),
    ];
}

/**
 * @param {View} view
 * @param {PatternReport} report
 * @param {keyof automatonTitles} kind
 * @param {{states: number[]}} lit The caller changes it, and then has the pane drawn again.
 * @param {string} remark
 */
function transitionsPane(view, report, kind, lit, remark) {
    const { states } = report[kind];
    const origin = { nfa: [], dfa: [{ name: "NFA states" }], minimal: [{ name: "DFA states" }] }[kind];
    return new Pane(view, {
        title: "Transitions",
        subtitle: remark,
        size: "narrow",
        rows: states,
        columns: [{ name: "State", width: "14ch" }, { name: "Moves" }, ...origin],
        classOf: (_, index) => lit.states.includes(index) ? "lit" : "",
        draw: ({ name, accepting, edges, nfa_states, dfa_states }) => [
            styled("", styled("label", name), styled("literal", accepting ? " accepts" : "")),
            edges.map(({ label, to }) => `${label}\u00A0→\u00A0${states[to].name}`).join("   "),
            ...origin.map(() =>
                (nfa_states ?? dfa_states?.map((state) => report.dfa.states[state].name) ?? []).join(" ")),
        ],
    });
}

/**
 * @param {Bench} bench
 * @param {View} view
 * @param {PatternReport} report
 */
function patternView(bench, view, report) {
    const kind = bench.automatonKind;
    const count = report[kind].states.length;
    const file = bench.canDraw(count, mostDrawn.states) && bench.results.patternDrawing.valueWith("automaton", kind);
    const options = { title: automatonTitles[kind], subtitle: "a double circle accepts" };
    const drawing = file ? new Drawing(view, options, file) : null;
    const reason = count > mostDrawn.states ? `${count} states are too many to draw`
        : bench.workspace.start.has_graphviz ? "" : withoutGraphviz;
    const lit = { states: /** @type {number[]} */ ([]) };
    const table = transitionsPane(view, report, kind, lit, reason);
    const [{ text, steps, accepted }] = report.runs;
    const bytes = new TextEncoder().encode(text);
    view.saved.focus ||= "Transitions";
    const progress = element("p", "progress");
    const player = new Player(view, {
        count: steps.length,
        show: (step) => {
            lit.states = [steps[step][kind] ?? []].flat();
            drawing?.light(lit.states.map((state) => `${kind}${state}`));
            table.mark(lit.states[0] ?? -1);
            const [read, unread] = [bytes.subarray(0, step), bytes.subarray(step)]
                .map((part) => visibleText(new TextDecoder().decode(part)));
            const verdict = step + 1 < steps.length ? "" : accepted ? "accepted" : "rejected";
            progress.replaceChildren(read, styled("label", " • "), styled("faint", unread), "  ",
                styled(accepted ? "literal" : "error", verdict));
        },
    });
    return [player.root, progress, ...drawing ? [drawing.root] : [], table.root];
}

/**
 * @param {Bench} bench
 * @returns {LiveTab}
 */
function patternTab(bench) {
    const { results } = bench;
    return {
        name: "Automata",
        about: "Thompson's construction gives the NFA, the subset construction the DFA, " +
            "and merging equal states the minimal DFA.",
        ask: () => {
            if (results.hasScanner) {
                results.askAboutSentence(results.scan); // for a text to try
            }
            const { pattern, text } = chosenPattern(bench);
            // The pattern stands among the inputs, so that the last good one is kept while it is broken.
            results.ask(results.pattern, Object.assign(bench.workspace.inputs(), { pattern, text }));
            const { shown, isWaiting } = results.pattern;
            const states = shown?.value[bench.automatonKind].states.length ?? 0;
            if (isWaiting || !shown || !bench.canDraw(states, mostDrawn.states)) {
                return [results.pattern];
            }
            results.ask(results.patternDrawing, shown.inputs, { automaton: bench.automatonKind });
            return [results.pattern, results.patternDrawing];
        },
        state: () => `${bench.automatonKind} ${chosenPattern(bench).rules.map(({ rule }) => rule)}`,
        build: (view) => {
            const report = results.pattern.value;
            return above(...patternControls(bench, view),
                ...report ? patternView(bench, view, report) : [placeholder(results.pattern)]);
        },
    };
}

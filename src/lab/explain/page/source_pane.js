// The source, with its tokens coloured, its errors in place, and the cost of each line.
"use strict";

/** @typedef {{line: number, diagnostic?: Word}} SourceRow */

/** @param {Word} token */
function colourOfToken(token) {
    if (/^[0-9.'"]/.test(token.text)) {
        return "literal";
    }
    return /^[a-z]/.test(token.text) && !["IDENFR", "NAME", "ID"].includes(token.kind) ? "keyword" : "";
}

/**
 * The tokens of a line, each of which can be selected, and the blanks and comments between them.
 * @param {View} view
 * @param {Span} line
 */
function drawSourceLine(view, line) {
    const { program, selection } = view;
    const faults = program.data.diagnostics.filter((found) => found.kind !== "note" && overlaps(found, line));
    const text = styled("code");
    /** @type {(span: Span, colour: string) => HTMLElement} */
    const addPiece = (span, colour) => {
        const piece = styled(`piece ${colour}`, program.textOf(span).replace(/[\r\n]/g, ""));
        piece.classList.toggle("lit", selection !== null && contains(selection, span));
        piece.classList.toggle("wrong", faults.some((found) => contains(found, span)));
        return piece.textContent ? text.appendChild(piece) : piece;
    };
    // The indentation is drawn as padding, so that it can shrink in a narrow pane. Its text is there to be copied.
    const indentation = program.textOf(line).match(/^[ \t]*/)?.[0] ?? "";
    text.style.setProperty("--indentation", String(indentation.replaceAll("\t", "    ").length));
    text.append(styled("indentation", indentation));
    let position = line.begin + indentation.length;
    for (const token of program.tokensIn(line)) {
        addPiece({ begin: position, end: token.begin }, "comment");
        addPiece(token, colourOfToken(token)).addEventListener("click", (event) => {
            event.stopPropagation();
            if (getSelection()?.type !== "Range") {
                view.select(token);
            }
        });
        position = token.end;
    }
    addPiece({ begin: position, end: line.end }, program.tokens.length > 0 ? "comment" : "");
    return text;
}

/**
 * Gives a function that draws the line number and the cost in front of a row.
 * @param {ProgramText} program
 */
function marginDrawer({ data, lineStarts }) {
    const costs = data.heat?.by_line ?? [];
    const greatest = costs.reduce((most, cost) => Math.max(most, cost), 1);
    const width = costs.reduce((most, cost) => Math.max(most, cost ? cost.toLocaleString("en").length : 0), 1);
    return (/** @type {SourceRow} */ { line, diagnostic }) => {
        const number = styled("margin", String(diagnostic ? "" : line).padStart(String(lineStarts.length).length));
        if (!data.heat) {
            return [number];
        }
        const cost = diagnostic ? 0 : costs[line - 1] ?? 0;
        const heat = styled("cost", (cost ? cost.toLocaleString("en") : "").padStart(width));
        heat.style.setProperty("--share", String(Math.sqrt(cost / greatest)));
        heat.title = cost ? `${(100 * cost / data.heat.total).toFixed(1)}% of the run, with its library calls` : "";
        return [number, heat];
    };
}

/** @param {PageData["heat"]} heat */
function describeCost(heat) {
    if (!heat) {
        return "";
    }
    const outside = heat.outside > 0 ? `, ${heat.outside.toLocaleString("en")} of them outside any line` : "";
    return `a run costs ${heat.total.toLocaleString("en")} ${heat.unit}${outside}`;
}

/** @param {View} view */
function sourcePane(view) {
    const { program } = view;
    /** @type {Map<number, Word[]>} */
    const diagnostics = new Map();
    program.data.diagnostics.forEach((found) =>
        diagnostics.set(found.line, [...diagnostics.get(found.line) ?? [], found]));
    /** @type {SourceRow[]} */
    const rows = program.lineStarts.flatMap((start, index) => [
        ...start < program.bytes.length ? [{ line: index + 1 }] : [],
        ...(diagnostics.get(index + 1) ?? []).map((diagnostic) => ({ line: diagnostic.line, diagnostic })),
    ]);
    const drawMargin = marginDrawer(program);
    const textOf = (/** @type {SourceRow} */ { line, diagnostic }) =>
        diagnostic ? `${diagnostic.kind}: ${diagnostic.text}` : program.textOf(program.spanOfLine(line));

    /** @type {Pane<SourceRow>} */
    const pane = new Pane(view, {
        title: "Source",
        subtitle: describeCost(program.data.heat),
        rows,
        draw: (row) => [hanging(drawMargin(row), row.diagnostic ? styled(`message ${row.diagnostic.kind}`, textOf(row))
            : drawSourceLine(view, program.spanOfLine(row.line)))],
        onChoose: (row) => view.select(program.spanOfLine(row.line), pane),
        textOf,
        wholeText: () => program.textOf({ begin: 0, end: program.bytes.length }),
    });
    const selectedRow = () => {
        const line = view.selection && program.lineOf(view.selection.begin);
        return rows.findIndex((row) => row.line === line);
    };
    view.onSelect((origin) => pane.mark(origin === pane ? pane.chosen : selectedRow()));
    pane.chosen = view.selection ? selectedRow() : rows.findIndex((row) => row.diagnostic?.kind === "error");
    return pane;
}

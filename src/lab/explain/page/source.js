// The source, with its tokens coloured, its errors in place and the cost of each line.
"use strict";

/** @typedef {{line: number, diagnostic?: Word}} SourceRow */

const costs = data.heat?.by_line ?? [];
const greatestCost = costs.reduce((most, cost) => Math.max(most, cost), 1);

/** @param {Word} token */
function colourOf(token) {
    if (/^[0-9.'"]/.test(token.text)) {
        return "literal";
    }
    return /^[a-z]/.test(token.text) && !["IDENFR", "NAME", "ID"].includes(token.kind) ? "keyword" : "";
}

/**
 * @param {Span} span
 * @param {string} colour
 */
function drawPiece(span, colour) {
    const piece = styled(`piece ${colour}`, textOf(span).replace(/[\r\n]/g, ""));
    piece.classList.toggle("lit", choice.span !== null && contains(choice.span, span));
    piece.classList.toggle("wrong", data.diagnostics.some((found) => found.kind !== "note" && contains(found, span)));
    return piece;
}

/**
 * The tokens of a line, each of which can be chosen, and the blanks and comments between them.
 * @param {Span} line
 * @param {object} pane
 */
function drawPieces(line, pane) {
    const pieces = [];
    let position = line.begin;
    const first = countPassing(tokens.length, (index) => tokens[index].begin < line.begin);
    const last = countPassing(tokens.length, (index) => tokens[index].begin < line.end);
    for (const token of tokens.slice(first, last)) {
        const piece = drawPiece(token, colourOf(token));
        piece.addEventListener("click", (event) => {
            event.stopPropagation();
            choice.set(token, pane);
        });
        pieces.push(drawPiece({ begin: position, end: token.begin }, "comment"), piece);
        position = token.end;
    }
    return [...pieces, drawPiece({ begin: position, end: line.end }, tokens.length > 0 ? "comment" : "")];
}

/** @param {SourceRow} row */
function drawMargin({ line, diagnostic }) {
    const digits = String(data.source.line_starts.length).length;
    const number = styled("margin", String(diagnostic ? "" : line).padStart(digits));
    if (!data.heat) {
        return [number];
    }
    const cost = diagnostic ? 0 : costs[line - 1] ?? 0;
    const width = greatestCost.toLocaleString("en").length;
    const heat = styled("cost", (cost ? cost.toLocaleString("en") : "").padStart(width));
    heat.style.setProperty("--share", String(Math.sqrt(cost / greatestCost)));
    return [number, heat];
}

function sourcePane() {
    /** @type {SourceRow[]} */
    const rows = data.source.line_starts.flatMap((start, index) => [
        ...start < sourceBytes.length ? [{ line: index + 1 }] : [],
        ...data.diagnostics.filter(({ line }) => line === index + 1)
            .map((diagnostic) => ({ line: diagnostic.line, diagnostic })),
    ]);
    /** @type {Pane<SourceRow>} */
    const pane = new Pane({
        title: "Source",
        rows,
        draw: (row) => [
            ...drawMargin(row),
            ...row.diagnostic ? [styled(row.diagnostic.kind, `↳ ${row.diagnostic.kind}: ${row.diagnostic.text}`)]
                : drawPieces(spanOfLine(row.line), pane),
        ],
        onChoose: (row) => choice.set(spanOfLine(row.line), pane),
    });
    choice.listeners.push((origin) => {
        const line = choice.span && lineOf(choice.span.begin);
        if (origin !== pane || rows[pane.chosen]?.line !== line) {
            pane.chosen = rows.findIndex((row) => row.line === line);
            pane.follow(null);
        }
    });
    if (data.heat) {
        const total = costs.reduce((sum, cost) => sum + cost, 0);
        pane.subtitle.textContent = `a run costs ${total.toLocaleString("en")} ${data.heat.unit}`;
    }
    pane.chosen = rows.findIndex((row) => row.diagnostic?.kind === "error");
    return pane;
}

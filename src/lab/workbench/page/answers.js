// Reads what a command has printed: its result, or its error messages.
"use strict";

/** @param {JobAnswer} answer */
function outputIn({ status, output }) {
    return status < 2 && output ? output : null;
}

/** @param {JobAnswer} answer */
function jsonIn({ output }) {
    try {
        return JSON.parse(output);
    } catch {
        return null; // the command failed before it had anything to print
    }
}

/**
 * What went wrong, in the command's own words.
 * @param {JobAnswer | null} answer
 */
function complaintIn(answer) {
    return answer?.stopped || (answer?.errors ?? "").replace(/^quadc: error: /gm, "").trim();
}

/**
 * The messages about one file, from lines such as "calc.y:4.7-9: error: ..." or "calc.l:3: bad character".
 * @param {JobAnswer | null} answer
 * @param {string} name
 * @returns {FileMessage[]}
 */
function messagesIn(answer, name) {
    const file = baseName(name);
    return complaintIn(answer).split("\n").flatMap((whole) => {
        const text = whole.replace(/^\.\//, "");
        const [, line, separator, column, kind, rest] = text.slice(file.length)
            .match(/^:(\d+)(?:([.:])(\d+))?(?:-[\d.]+)?: *(?:(?:fatal )?(error|warning|note)[:,] *)?(.*)/) ?? [];
        const message = { kind: kind ?? "error", text: rest, line: Number(line), column: Number(column ?? 0) };
        const tabSize = separator === "." ? 8 : 1; // Bison counts columns as a terminal does
        return text.startsWith(file) && line ? [{ ...message, tabSize }] : [];
    });
}

/**
 * @param {JobAnswer | null} answer
 * @param {boolean} isOld
 */
function describeFailure(answer, isOld) {
    const lines = complaintIn(answer).split("\n").filter((line) => !/^ *\d* \| /.test(line));
    const firstError = lines.find((line) => /^.+?:\d+\S*: (fatal )?error: /.test(line));
    const reason = firstError ?? lines.slice(0, 12).join("\n");
    return isOld ? `These views are old. They show the last text that worked.\n${reason}` : reason;
}

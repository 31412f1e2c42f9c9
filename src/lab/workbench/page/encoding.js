// From a file's bytes to an editor's text, and back. Saving keeps the file's encoding, its byte-order mark, and the
// line end of every line before and after the edit.
"use strict";

/** @typedef {{encoding: string, hasMark: boolean, lines: string[], lineEnds: string[]}} FileForm */

/**
 * Gives null if the bytes are not text in that encoding.
 * @param {Uint8Array} bytes
 * @param {string} encoding By default UTF-8, unless a byte-order mark says UTF-16.
 * @returns {FileForm | null}
 */
function decodeFile(bytes, encoding = markedEncoding(bytes)) {
    let text;
    try {
        text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
        return null;
    }
    const hasMark = text.startsWith("\uFEFF");
    const lines = text.slice(hasMark ? 1 : 0).split(/\r\n?|\n/);
    return text.includes("\0") ? null : { encoding, hasMark, lines, lineEnds: text.match(/\r\n?|\n/g) ?? [] };
}

/** @param {Uint8Array} bytes */
function markedEncoding([first, second]) {
    return first === 0xFF && second === 0xFE ? "utf-16le" : first === 0xFE && second === 0xFF ? "utf-16be" : "utf-8";
}

/**
 * @param {string[]} lines
 * @param {FileForm} form
 */
function withLineEnds(lines, { lines: old, lineEnds }) {
    let kept = 0;
    while (kept < lines.length && lines[kept] === old[kept]) {
        ++kept;
    }
    // From the first changed line on, the lines are counted from the end of the file.
    const endOf = (/** @type {number} */ index) =>
        lineEnds[index < kept ? index : Math.max(index + old.length - lines.length, kept)] ?? lineEnds.at(-1) ?? "\n";
    return lines.map((line, index) => index + 1 < lines.length ? line + endOf(index) : line).join("");
}

/**
 * @param {string} text Its lines end with line feeds.
 * @param {FileForm} form What the file was like before. One in a legacy encoding becomes UTF-8.
 */
function encodeFile(text, form) {
    const whole = (form.hasMark ? "\uFEFF" : "") + withLineEnds(text.split("\n"), form);
    if (!form.encoding.startsWith("utf-16")) {
        return new TextEncoder().encode(whole);
    }
    const units = new DataView(new ArrayBuffer(2 * whole.length));
    for (let index = 0; index < whole.length; ++index) {
        units.setUint16(2 * index, whole.charCodeAt(index), form.encoding === "utf-16le");
    }
    return new Uint8Array(units.buffer);
}

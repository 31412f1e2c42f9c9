// The requests that the page sends to the server, which answers them in server.cpp.
"use strict";

/**
 * @typedef {{name: string, suffixes: string, target: string, grammar: string}} BuiltInLanguage
 * @typedef {{group: string, title: string, choices?: Partial<Choices>, files: Record<string, unknown>}} Example
 *
 * @typedef {object} Start What the page learns when it opens.
 * @property {string} folder Where the work is saved.
 * @property {boolean} has_folder Whether the user named that folder.
 * @property {string} copies Where "Save as a folder" makes its folders.
 * @property {boolean} has_graphviz
 * @property {BuiltInLanguage[]} languages
 * @property {Record<string, Example>} examples
 * @property {string} settings What `saveSettings` last stored.
 *
 * @typedef {{name: string, text: string}} JobFile
 *
 * @typedef {object} JobInputs The texts that a job works on. Its options are further members; see job_commands.cpp.
 * @property {string} project
 * @property {string} language A built-in language, or "" for the grammar's own.
 * @property {{program?: JobFile, input?: JobFile, grammar?: JobFile, scanner?: JobFile}} files
 * @property {string[]} neighbours Stamps of other files. The server ignores them, but a change makes a new job.
 *
 * @typedef {object} JobAnswer
 * @property {number} status The command's exit status.
 * @property {string} stopped Why it did not end by itself, or "".
 * @property {string} errors
 * @property {string} output
 */

/** The server cannot be reached, or it is another one than that which sent this page. */
class ServerGone extends Error {}

const server = {
    token: new URLSearchParams(location.search).get("token") ?? "",

    /**
     * Throws the server's reason if it refuses. The status 409, for a conflict, is left to the caller.
     * @param {string} path
     * @param {Record<string, string>} query
     * @param {RequestInit} request
     */
    async send(path, query = {}, request = {}) {
        const address = `${path}?${new URLSearchParams({ ...query, token: this.token })}`;
        const headers = { "Content-Type": "application/octet-stream" };
        const response = await fetch(address, { ...request, headers }).catch(() => null);
        if (!response || response.status === 403) {
            throw new ServerGone("quadc serve is not running");
        }
        if (!response.ok && response.status !== 409) {
            throw new Error((await response.text()).trim());
        }
        return response;
    },

    /** @returns {Promise<Start>} */
    async start() {
        return (await this.send("/start")).json();
    },

    /**
     * @param {string} project
     * @returns {Promise<Record<string, string>>} For each file, a stamp that changes when the file does.
     */
    async list(project) {
        return (await this.send("/files", { project })).json();
    },

    /**
     * A file that does not exist is empty, and has the version "none".
     * @param {string} project
     * @param {string} name
     * @param {boolean} wantsOriginal
     */
    async read(project, name, wantsOriginal = false) {
        const response = await this.send("/file", { project, name, ...wantsOriginal && { original: "yes" } });
        const bytes = new Uint8Array(await response.arrayBuffer());
        return { bytes, version: response.headers.get("X-Version") ?? "" };
    },

    /**
     * Gives the new version, or null if the file no longer has the one that is given.
     * @param {string} project
     * @param {string} name
     * @param {Uint8Array} bytes
     * @param {string} version
     */
    async save(project, name, bytes, version) {
        const response = await this.send("/file", { project, name, version }, { method: "POST", body: bytes });
        return response.headers.get("X-Version");
    },

    /** @param {Settings} settings */
    async saveSettings(settings) {
        await this.send("/settings", {}, { method: "POST", body: JSON.stringify(settings), keepalive: true });
    },

    /**
     * Gives the new folder's path.
     * @param {string} project
     * @param {string} name
     * @param {Settings} settings
     */
    async saveCopy(project, name, settings) {
        return (await this.send("/copy", { project, name }, { method: "POST", body: JSON.stringify(settings) })).text();
    },

    /**
     * @param {object} job
     * @param {AbortSignal | null} signal
     * @returns {Promise<JobAnswer>}
     */
    async run(job, signal = null) {
        const text = await (await this.send("/job", {}, { method: "POST", body: JSON.stringify(job), signal })).text();
        const end = text.indexOf("\n");
        return { ...JSON.parse(text.slice(0, end)), output: text.slice(end + 1) };
    },
};

/** @param {unknown} error */
function reasonOf(error) {
    return error instanceof Error ? error.message : String(error);
}

// Starts `quadc serve` in a scratch folder, and opens its page in Chromium.
"use strict";

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { eventually, longestWait } = require("./browser.js");

class Site {
    /** With `files`, the server is given a folder that has them. */
    constructor(browser, files = null, environment = {}) {
        this.browser = browser;
        this.root = fs.mkdtempSync(path.join(os.tmpdir(), "quadc-test-"));
        this.words = files ? ["work"] : [];
        this.environment = {
            ...process.env,
            XDG_STATE_HOME: path.join(this.root, "state"),
            XDG_CACHE_HOME: path.join(path.dirname(process.env.QUADC), "test-cache"),
            ...environment,
        };
        this.pages = [];
        /** Exceptions, broken security policies, and requests to any other place. */
        this.problems = [];
        fs.mkdirSync(path.join(this.root, "work"));
        Object.entries(files ?? {}).forEach(([name, contents]) => this.write(name, contents));
    }

    pathOf(name) {
        return path.join(this.root, "work", name);
    }

    write(name, contents) {
        fs.writeFileSync(this.pathOf(name), contents);
    }

    read(name) {
        return fs.readFileSync(this.pathOf(name));
    }

    async start() {
        this.server = spawn(process.env.QUADC, ["serve", "--no-browser", ...this.words],
            { cwd: this.root, env: this.environment, stdio: ["ignore", "pipe", "inherit"] });
        this.address = String(await once(this.server.stdout, "data")).match(/http:\S+/)[0];
        return this;
    }

    async stop() {
        if (this.server.kill()) {
            await once(this.server, "exit");
        }
    }

    async open(options = {}) {
        const page = await this.browser.newPage({ viewport: { width: 1366, height: 768 }, ...options });
        const { origin } = new URL(this.address);
        page.setDefaultTimeout(longestWait);
        page.on("pageerror", (error) => this.problems.push(error.stack));
        page.on("console", (message) => /Security Policy/.test(message.text()) && this.problems.push(message.text()));
        page.on("request", (request) => request.url().includes(origin) || this.problems.push(request.url()));
        this.pages.push(page);
        await page.goto(this.address);
        const user = new User(page);
        await user.settled();
        return user;
    }

    async close() {
        await Promise.all(this.pages.map((page) => page.close()));
        await this.stop();
        fs.rmSync(this.root, { recursive: true });
        assert.deepEqual(this.problems, []);
    }
}

/** Each action ends when the page has nothing more to do. */
class User {
    constructor(page) {
        this.page = page;
    }

    settled() {
        return this.page.locator("body[aria-busy=false]").waitFor();
    }

    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
        }
        await this.settled();
    }

    async click(name) {
        await this.page.locator("button:visible", { hasText: new RegExp(`^${name}$`) }).last().click();
        await this.settled();
    }

    async show(section, tab = "") {
        await this.page.locator(".sections button", { hasText: section }).click();
        await (tab ? this.click(tab) : this.settled());
    }

    async choose(menu, value) {
        await this.page.locator(`select[aria-label="${menu}"]:visible`).selectOption(value);
        await this.settled();
    }

    editor(label) {
        return this.page.locator(`.CodeMirror:has(textarea[aria-label="${label}"])`);
    }

    text(label) {
        return this.editor(label).evaluate((editor) => editor.CodeMirror.getValue());
    }

    /** Selects the first occurrence of a text in an editor. */
    select(label, text) {
        return this.editor(label).evaluate(({ CodeMirror: code }, wanted) => {
            const index = code.getValue().indexOf(wanted);
            if (index < 0) {
                throw new Error(`the editor lacks ${wanted}`);
            }
            code.focus();
            code.setSelection(code.posFromIndex(index), code.posFromIndex(index + wanted.length));
        }, text);
    }

    async replace(label, old, text) {
        await this.select(label, old);
        await this.page.keyboard.insertText(text);
        await eventually(async () => assert.ok((await this.text(label)).includes(text)));
        await this.settled();
    }

    pane(title) {
        return this.page.locator(`.pane[data-title="${title}"]:visible`);
    }

    async rows(title, selector = ".row") {
        return (await this.pane(title).locator(selector).allTextContents()).join("\n");
    }

    async messages(label) {
        return (await this.editor(label).locator(".message").allTextContents()).join("\n");
    }

    async seen(selector) {
        return (await this.page.locator(`${selector}:visible`).allTextContents()).join("\n");
    }
}

module.exports = { Site };

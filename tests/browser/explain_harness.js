// What the tests of the explain page share: one browser page, two sizes of screen, and ways to read the panes.
"use strict";

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, afterEach, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { eventually, launchBrowser } = require("./browser.js");

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "quadc-test-"));
const laptop = { name: "on a laptop", viewport: { width: 1366, height: 768 }, fontSize: 15 };
const projector = { name: "with large text", viewport: { width: 1024, height: 768 }, fontSize: 23 };
const writtenPages = new Map();
const problems = [];
let browser;
let sharedPage;

/** Runs quadc in the tests' folder. */
function quadc(words, { status = 0, input = "" } = {}) {
    const done = spawnSync(process.env.QUADC, words, { cwd: folder, input, encoding: "utf8" });
    assert.equal(done.status, status, done.stderr);
    return done;
}

/** The path of a program's page. Each page is written once. */
function explain(source, { name = "a.sy", words = [], input, status = 0 } = {}) {
    const key = JSON.stringify([source, name, words, input]);
    fs.writeFileSync(path.join(folder, name), source);
    if (!writtenPages.has(key)) {
        const output = path.join(folder, `${writtenPages.size}.html`);
        fs.writeFileSync(path.join(folder, "input"), input ?? "");
        quadc(["explain", name, "-o", output, ...words, ...input === undefined ? [] : ["--input=input"]], { status });
        writtenPages.set(key, output);
    }
    return writtenPages.get(key);
}

/** The data in a program's page. */
function dataOf(source, options) {
    return JSON.parse(fs.readFileSync(explain(source, options), "utf8").match(/json">([^]*?)<\/script>/)[1]);
}

/** A page, as its user sees it. Panes are named by their titles. */
class User {
    constructor(page) {
        this.page = page;
    }

    pane(title) {
        return this.page.locator(`.scroller[aria-label="${title}"]`);
    }

    /** Presses keys, such as "3 Tab ArrowDown*5". */
    async press(keys) {
        for (const [key, times = 1] of keys.split(" ").map((word) => word.split("*"))) {
            for (let count = 0; count < times; ++count) {
                await this.page.keyboard.press(key);
            }
        }
    }

    /** Presses keys so quickly that the browser draws no frame between them, as on a busy machine. */
    pressInOneFrame(keys) {
        return this.page.evaluate((names) => names.forEach((name) => {
            const event = { key: name.replace("Shift+", ""), shiftKey: name.startsWith("Shift+"), bubbles: true };
            document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...event, cancelable: true }));
        }), keys.split(" "));
    }

    focused() {
        return this.page.evaluate(() => document.activeElement.ariaLabel);
    }

    /** Moves the focus with the Tab key. */
    async tabTo(label) {
        for (let presses = 0; await this.focused() !== label; ++presses) {
            assert.ok(presses < 30, `Tab does not reach ${label}`);
            await this.press("Tab");
        }
    }

    /** Chooses the first row of the focused pane that has the text, with its search box. */
    async find(text) {
        await this.press("Home /");
        await this.page.keyboard.insertText(text);
        await this.press("Escape");
    }

    click(text) {
        return this.page.locator(`button:text-is("${text}")`).click();
    }

    /** The text of a pane's parts, one to a line. */
    async text(title, selector = ".row") {
        return (await this.pane(title).locator(selector).allTextContents()).join("\n");
    }

    /** The same, but only of the parts that are wholly in sight. */
    inSight(title, selector = ".row") {
        return this.pane(title).evaluate((scroller, wanted) => {
            const sight = scroller.getBoundingClientRect();
            return [...scroller.querySelectorAll(wanted)].filter((part) => {
                const { top, bottom, left, right } = part.getBoundingClientRect();
                return top > sight.top - 1 && bottom < sight.bottom + 1 && left > sight.left - 1 &&
                    right < sight.right + 1;
            }).map((part) => part.textContent).join("\n");
        }, selector);
    }

    sees(title, selector, pattern) {
        return eventually(async () => assert.match(await this.inSight(title, selector), pattern));
    }

    has(title, selector, pattern) {
        return eventually(async () => assert.match(await this.text(title, selector), pattern));
    }

    /** Waits for the text of an element outside the panes. */
    reads(selector, pattern) {
        return eventually(async () => assert.match(await this.page.locator(selector).textContent(), pattern));
    }
}

/** Opens a program's page. The test fails if the page throws an error, or asks for any other file. */
async function open(screen, source, options) {
    const user = new User(sharedPage);
    await user.page.setViewportSize(screen.viewport);
    await user.page.goto(pathToFileURL(explain(source, options)).href);
    const fontSize = await user.page.evaluate(() => parseFloat(getComputedStyle(document.documentElement).fontSize));
    await user.press(`${fontSize < screen.fontSize ? "+" : "-"}*${Math.abs(screen.fontSize - fontSize) / 2}`);
    return user;
}

function testOnBothScreens(name, body) {
    [laptop, projector].forEach((screen) => test(`${name}, ${screen.name}`, () => body(screen)));
}

before(async () => {
    browser = await launchBrowser();
    sharedPage = await browser.newPage({ offline: true, permissions: ["clipboard-read"] });
    sharedPage.on("pageerror", (error) => problems.push(error));
    sharedPage.on("request", (request) => /\/\d+\.html$/.test(request.url()) || problems.push(request.url()));
});

afterEach(() => assert.deepEqual(problems.splice(0), []));

after(async () => {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
});

module.exports = { dataOf, laptop, open, projector, quadc, testOnBothScreens };

// Opens the pages that `quadc explain` writes in Chromium, and uses them by mouse and by keyboard.
"use strict";

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { launchBrowser } = require("./browser.js");

const LOOP = `int total;
int main() {
    int n = getint();
    while (n > 0 && total < 999) {
        int n2 = n * n;
        total = total + n2 / 8;
        n = n - 1;
    }
    return total;
}
`;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "quadc-test-"));
let browser;

before(async () => {
    browser = await launchBrowser();
});

after(async () => {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
});

/** Explains a program and opens its page. The test fails if the page throws, or asks for any other file. */
async function open(context, source, { name = "a.sy", words = [], status = 0 } = {}) {
    fs.writeFileSync(path.join(folder, name), source);
    const done = spawnSync(process.env.QUADC, ["explain", name, "-o", "page.html", ...words], { cwd: folder });
    assert.equal(done.status, status, String(done.stderr));
    const page = await browser.newPage({ viewport: { width: 1500, height: 1400 }, offline: true });
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error));
    page.on("request", (request) => request.url().endsWith("/page.html") || troubles.push(request.url()));
    context.after(async () => {
        await page.close();
        assert.deepEqual(troubles, []);
    });
    await page.goto(pathToFileURL(path.join(folder, "page.html")).href);
    return page;
}

const pane = (page, title) => page.getByRole("listbox", { name: title, exact: true });
const showTab = (page, name) => page.getByRole("tab", { name }).click();

async function textIn(page, title, selector = ".row") {
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    return (await pane(page, title).locator(selector).allTextContents()).join("\n");
}

test("a line lights up what it became in every view", async (context) => {
    const page = await open(context, LOOP);
    await pane(page, "Source").locator(".margin").nth(4).click();
    assert.match(await textIn(page, "Tokens", ".lit"), /^INTTK +int\nIDENFR +n2\n(.*\n){4}SEMICN +;$/);
    assert.match(await textIn(page, "Parse tree", ".lit"), /VarDecl/);
    assert.match(await textIn(page, "Typed tree", ".lit"), /Binary \*.*int/);
    await showTab(page, "Quadruples");
    assert.match(await textIn(page, "Quadruples", ".lit"), /^ +\(\*, n, n, t\d+\)\n.*n2\)$/);
    assert.match(await textIn(page, "Symbols", ".lit"), /^n2 +int/);
    assert.equal(await page.locator(".graph .lit").count(), 2);
    await showTab(page, "Code");
    for (const [machine, product] of [["MiniMachine", /MUL/], ["MIPS", /mul/], ["RISC-V", /mulw/]]) {
        assert.match(await textIn(page, machine, ".lit"), product);
    }
});

test("an instruction, a node and a quadruple lead back to the source", async (context) => {
    const page = await open(context, LOOP);
    await pane(page, "Typed tree").getByText("Binary").nth(1).click();
    assert.equal((await textIn(page, "Source", ".lit")).replace(/\n/g, ""), "n > 0");
    await showTab(page, "Code");
    await pane(page, "RISC-V").getByText("mulw").click();
    assert.equal(await textIn(page, "Source", ".lit"), "*");
    await showTab(page, "Quadruples");
    await page.locator(".graph .line").last().click();
    assert.match(await page.locator(".status").textContent(), /^Line 9/);
});

test("a name lights the declaration that is in scope", async (context) => {
    const page = await open(context, "int x;\nint f(int x) { return x; }\nint main() { { int x; } return x; }\n");
    await showTab(page, "Quadruples");
    await pane(page, "Source").getByText("x", { exact: true }).last().click();
    assert.match(await textIn(page, "Symbols", ".lit"), /^x .*scope 1$/);
});

test("the parse plays forwards and back, with both stacks", async (context) => {
    const page = await open(context, "write 1 + 2", { name: "a.min" });
    await showTab(page, "Parsing");
    await pane(page, "Steps").getByText("PLUS").first().click();
    const atPlus = await textIn(page, "Bison's LR stack");
    assert.match(atPlus, /^state \d+ +"\+"\nstate \d+ +sum\nstate \d+ +"write"\nstate 0 +$/);
    assert.match(await textIn(page, "The hand-written parser's calls"), /^sum\(\)\nexp\(\)\n[^]*program\(\)$/);
    await page.getByRole("button", { name: "Next" }).click();
    assert.match(await textIn(page, "The hand-written parser's calls"), /^term\(\)/);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await textIn(page, "Bison's LR stack"), atPlus);
    await page.getByRole("button", { name: "Play" }).click();
    await pane(page, "Bison's LR stack").getByText('"+"').waitFor({ state: "detached" }); // the sum is reduced
});

test("holes are made, merged and filled", async (context) => {
    const page = await open(context, LOOP);
    await showTab(page, "Backpatching");
    await pane(page, "Steps").getByText("merge").first().click();
    assert.match(await textIn(page, "Lists of holes", ".lit"), /^false list \{\d+, \d+\}$/);
    assert.match(await textIn(page, "Code so far", ".lit"), /^\d+: \(j, _, _, \?\)\n\d+: \(j, _, _, \?\)$/);
    await pane(page, "Steps").press("End");
    assert.equal(await textIn(page, "Lists of holes"), "");
    assert.doesNotMatch(await textIn(page, "Code so far"), /\?/);

    await page.getByLabel("Which code").selectOption("mm");
    await pane(page, "Steps").press("Home");
    assert.match(await textIn(page, "Code so far"), /\? waits for/);
    await pane(page, "Steps").press("End");
    assert.equal(await textIn(page, "Lists of holes"), "");
});

test("a pass is shown as a difference, with its remarks", async (context) => {
    const page = await open(context, "int twice(int x) { return x + x; }\nint main() { return twice(getint()); }\n");
    await showTab(page, "Passes");
    await pane(page, "Passes").getByText("inline").first().click();
    assert.match(await textIn(page, "What it changed", ".removed"), /call, @twice/);
    assert.match(await textIn(page, "What it changed", ".remark"), /^line 2: .*twice/);
});

test("a run's cost is heat on the lines", async (context) => {
    fs.writeFileSync(path.join(folder, "input"), "20\n");
    for (const target of ["quads", "mips"]) {
        const page = await open(context, LOOP, { words: ["--input=input", "--target", target] });
        const costs = (await textIn(page, "Source", ".cost")).split("\n").map(Number);
        assert.ok(costs[0] === 0 && costs[8] > 0 && costs[5] >= 10 * costs[8], String(costs));
    }
    const endless = await open(context, "int main() { while (1); }", { words: ["--input=input", "--max-steps=99"] });
    assert.match(await endless.locator(".notices").textContent(), /did not finish/);
});

test("a machine that cannot run the program says why", async (context) => {
    const page = await open(context, "int main() { return getfloat() * 2; }");
    await showTab(page, "Code");
    assert.match(await textIn(page, "MiniMachine", ".empty"), /float/);
    assert.match(await textIn(page, "RISC-V"), /fmul|fadd/);
});

test("errors stand in place, beside the stages that succeeded", async (context) => {
    const undeclared = await open(context, "int main() {\n    return y;\n}\n", { status: 1 });
    assert.match(await textIn(undeclared, "Source"), /return y;\n.*error: .*'y'/);
    assert.match(await textIn(undeclared, "Parse tree"), /CompUnit/);
    await showTab(undeclared, "Code");
    await undeclared.getByText("An error stopped the compiler").waitFor();

    const broken = await open(context, "int main() { return * 2; }", { status: 1 });
    assert.match(await textIn(broken, "Tokens"), /MULT/);
    await showTab(broken, "Parsing");
    await pane(broken, "Steps").press("End");
    assert.match(await textIn(broken, "Steps", ".lit"), /error +MULT/);
});

test("the program's text stays text, in any encoding", async (context) => {
    const markup = "</script><script>window.broken = 1</script><!--<b>";
    const gbkComment = Buffer.from([0x2F, 0x2F, 0xD7, 0xA2, 0xCA, 0xCD, 0x0D, 0x0A]);
    const source = Buffer.concat([gbkComment, Buffer.from(`/* 注释 */ int main() { printf("${markup}"); return 7; }`)]);
    const page = await open(context, source, { name: "<b>.sy" });
    assert.ok((await textIn(page, "Source")).includes(`/* 注释 */ int main() { printf("${markup}")`));
    await pane(page, "Tokens").getByText("7", { exact: true }).click();
    assert.equal(await textIn(page, "Source", ".lit"), "7");
    for (const key of "23456") {
        await page.keyboard.press(key);
        assert.equal(await page.locator("b").count(), 0);
    }
    assert.equal(await page.evaluate(() => window.broken), undefined);
});

test("the keyboard alone chooses, folds and changes the colours", async (context) => {
    const page = await open(context, LOOP);
    while (await page.evaluate(() => document.activeElement.ariaLabel) !== "Typed tree") {
        await page.keyboard.press("Tab");
    }
    for (const key of ["ArrowDown", "ArrowDown"]) {
        await page.keyboard.press(key);
    }
    assert.match(await page.locator(".status").textContent(), /^Line 1: int total;$/);
    for (const key of ["Home", "ArrowLeft"]) {
        await page.keyboard.press(key);
    }
    assert.match(await textIn(page, "Typed tree"), /^▸ Program *$/);
    const ink = () => page.evaluate(() => getComputedStyle(document.querySelector(".views")).color);
    const onLight = await ink();
    await page.keyboard.press("t");
    assert.notEqual(await ink(), onLight);
});

test("a very large program's page says what it left out", async (context) => {
    const page = await open(context, `int main() {\n${"    putint(1 + 2);\n".repeat(10000)}return 0; }`);
    assert.match(await page.locator(".notices").textContent(), /Left out: .*70009 tokens/);
    await pane(page, "Source").press("End");
    assert.match(await textIn(page, "Source", ".chosen"), /return 0;/);
});

// Opens the pages that `quadc explain` writes in Chromium, and uses them by mouse and by keyboard.
"use strict";

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { eventually } = require("./browser.js");
const { dataOf, laptop, open, projector, quadc, testOnBothScreens } = require("./explain_harness.js");

const LOOP = `int total;
int twice(int x) {
    return x + x;
}
int main() {
    int n = getint();
    while (n > 0 && total < 999) {
        int n2 = n * n;
        total = total + n2 / 8;
        n = n - 1;
    }
    if (!(n < 0 || total == 7)) putint(twice(total));
    return 0;
}
`;

/** The loop's first line has code at both ends of a long body. */
const LONG = `int g[99];
int main() {
    int i = getint(), unused = i * 3 + 1;
    while (i < 9) {
${Array.from({ length: 70 }, (_, row) => `        putint(g[i] + ${1000 + row});\n`).join("")}        i = i + 1;
    }
    return getarray(g);
}
`;

// Selecting

test("a line lights up what it became in every view", async () => {
    const user = await open(laptop, LOOP);
    await user.pane("Source").locator(".margin").nth(7).click();
    await user.sees("Tokens", ".lit", /^INTTK +int\nIDENFR +n2\n(.*\n){4}SEMICN +;$/);
    await user.sees("Parse tree", ".lit", /VarDecl/);
    await user.sees("Typed tree", ".lit", /Binary \*.*int/);
    await user.click("Quadruples");
    await user.sees("Quadruples", ".lit", /^ +\(\*, n, n, t\d+\)\n.*n2\)$/);
    await user.sees("Symbols", ".lit", /^n2 +int/);
    await user.sees("Flow graph", ".lit", /^\(\*, n, n, t\d+\)\n.*n2\)$/);
    await user.click("Code");
    for (const [machine, product] of [["MiniMachine", /MUL/], ["MIPS", /mul/], ["RISC-V", /mulw/]]) {
        await user.sees(machine, ".lit", product);
    }

    await user.pane("RISC-V").getByText("mulw").click();
    await user.has("Source", ".lit", /^\*$/);
    await user.click("Quadruples");
    await user.pane("Flow graph").locator(".line").last().click();
    await user.reads(".status", /^Line 13/);
    await user.click("Trees");
    await user.pane("Typed tree").focus();
    await user.find("Binary >");
    await user.has("Source", ".lit", /^n\n \n>\n \n0$/);
});

test("a name lights the declaration that is in scope", async () => {
    const user = await open(laptop, "int x;\nint f(int x) { return x; }\nint main() { { int x; } return x; }\n");
    await user.press("3");
    await user.pane("Source").getByText("x", { exact: true }).last().click();
    await user.has("Symbols", ".lit", /^x .*scope 1$/);
});

testOnBothScreens("the down key reaches every row, and the left key folds", async (screen) => {
    const user = await open(screen, LOOP);
    await user.press("3");
    await user.tabTo("Quadruples");
    await user.press("Home ArrowDown*9");
    await user.sees("Quadruples", ".chosen", /^L1:|^ +\(j, _, _, L1\)/);
    await user.page.setViewportSize({ ...screen.viewport, height: 500 });
    await user.press("ArrowDown*3 PageDown*9");
    await user.sees("Quadruples", ".chosen", /ret, 0/);
    await user.page.setViewportSize(screen.viewport);

    await user.press("1");
    await user.tabTo("Typed tree");
    await user.find("Parameter x");
    await user.press("ArrowLeft ArrowLeft");
    await user.sees("Typed tree", ".row", /▸ Function twice.*\n▾ Function main/);
    await user.press("ArrowRight ArrowDown");
    await user.sees("Typed tree", ".chosen", /Parameter x/);
});

testOnBothScreens("lit rows that are out of sight are counted, and a key shows them", async (screen) => {
    const user = await open(screen, LONG);
    await user.find("while");
    await user.press("3");
    await user.sees("Quadruples", ".lit", /j<, i, 9/);
    await user.reads('[data-title="Quadruples"] .more.down', /^↓ 1 more$/);
    await user.tabTo("Quadruples");
    await user.press("n");
    await user.sees("Quadruples", ".lit", /^ +\(j, _, _, L1\)$/);
    await user.page.locator('[data-title="Quadruples"] .more.up').click();
    await user.sees("Quadruples", ".lit", /j<, i, 9/);
});

test("a pane scrolls to where most of its lit rows are", async () => {
    const user = await open(laptop, LONG.replace("while (i < 9)", "for (i = 0;\n 1; i = i * i + i % 7 + 5)"));
    await user.find("i * i");
    await user.press("3");
    await user.sees("Quadruples", ".lit", /\(\*, i, i[^]*%, i, 7[^]*, 5,/);
    await user.sees("Flow graph", ".lit", /\(\*, i, i[^]*%, i, 7[^]*, 5,/);
});

test("the flow graph shows the function of any line that is chosen", async () => {
    const user = await open(laptop, LOOP);
    const shows = (name) => eventually(async () =>
        assert.equal(await user.page.getByLabel("Function", { exact: true }).inputValue(), name));
    await user.press("3");
    for (const [keys, name] of [["Home ArrowDown*4", "main"], ["ArrowUp", "twice"], ["End", "main"],
        ["Home ArrowDown", "twice"]]) {
        await user.press(keys);
        await shows(name);
    }
    await open(laptop, LOOP, { words: ["-O2"] }); // `twice` is inlined and removed
    await user.press("3 Home ArrowDown*2");
    await user.sees("Flow graph", ".lit", /total|\+|<</);
});

// Panes

test("with large text no pane cuts off its rows, and the current step is in sight", async () => {
    const user = await open(projector, LOOP, { input: "3" });
    await user.find("while");
    for (const key of "1234567") {
        await user.press(`${key} ArrowRight*3`);
        await eventually(async () => assert.deepEqual(await user.page.evaluate(() =>
            [document.documentElement, ...document.querySelectorAll("[role=listbox], .pane > h2, .bar, .player")]
                .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)), []));
        if ("24".includes(key)) {
            await user.sees("Steps", ".lit", /\S/);
        }
    }
});

testOnBothScreens("panes are resized and maximised, by key and by mouse", async (screen) => {
    const user = await open(screen, LOOP);
    const size = () => user.pane("Quadruples").boundingBox();
    await user.press("3");
    await user.tabTo("Quadruples");
    await user.press("End");
    const usual = await size();
    await user.press("Shift+ArrowRight Shift+ArrowUp");
    const changed = await size();
    assert.ok(changed.width > usual.width + 30 && changed.height < usual.height - 30);
    await user.sees("Quadruples", ".chosen", /ret, 0/);

    await user.press("m 6 3");
    assert.ok((await size()).width > screen.viewport.width - 30 && await user.pane("Source").isHidden());
    await user.press("Escape");
    assert.deepEqual(await size(), changed);
    await user.sees("Source", ".chosen", /return 0/);

    const splitter = await user.page.locator(".source + .splitter").boundingBox();
    await user.page.mouse.move(splitter.x + 3, 400);
    await user.page.mouse.down();
    await user.page.mouse.move(200, 400);
    await user.page.mouse.up();
    assert.ok(Math.abs((await user.pane("Source").boundingBox()).width - 187) < 10);
    await user.page.locator('[data-title="Source"] .maximise').click();
    assert.ok(await user.pane("Quadruples").isHidden());
});

test("the chosen row stays in sight when its pane shrinks before the next frame", async () => {
    for (const laterKeys of ["", " 6 3"]) {
        const user = await open(projector, LOOP);
        await user.press("3");
        await user.tabTo("Quadruples");
        await user.pressInOneFrame(`End Shift+ArrowUp Shift+ArrowUp${laterKeys}`);
        await user.sees("Quadruples", ".chosen", /ret, 0/);
    }
});

test("a long program is searched and copied", async () => {
    const user = await open(projector, LONG);
    const clipboard = () => user.page.evaluate(() => navigator.clipboard.readText());
    await user.press("Control+f");
    await user.page.keyboard.type("+ 106");
    await user.press("Enter Shift+Enter*2");
    await user.reads('[data-title="Source"] output', /^10 of 10$/);
    await user.sees("Source", ".chosen", /1069/);
    await user.press("Escape Control+a Control+c");
    await eventually(async () => assert.equal(await clipboard(), LONG));
    await user.press("6");
    await user.page.locator('[data-title="MiniMachine"] .copy').click();
    await eventually(async () => assert.equal(await clipboard(), quadc(["a.sy", "--target=mm", "-o", "-"]).stdout));
});

test("changing the tab keeps the step and the focus", async () => {
    const user = await open(projector, LOOP);
    await user.press("2");
    await user.tabTo("Bison's LR stack");
    await user.press("ArrowRight*12 4 ArrowRight*4");
    assert.equal(await user.focused(), "Steps");
    await user.press("1 2");
    await user.reads(".player output", /^Step 13 of/);
    assert.equal(await user.focused(), "Bison's LR stack");
    await user.click("Backpatching");
    await user.press("ArrowLeft");
    await user.reads(".player output", /^Step 4 of/);
});

/** The least contrast of lit text with its background, and the contrast of that background with the pane's. */
function measureContrast() {
    const luminance = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((level) => level / 255)
        .map((level) => level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4)
        .reduce((sum, level, index) => sum + level * [0.2126, 0.7152, 0.0722][index], 0.05);
    const contrast = (...colours) => Math.max(...colours.map(luminance)) / Math.min(...colours.map(luminance));
    const lit = getComputedStyle(document.querySelector(".piece.lit")).backgroundColor;
    const inks = [...document.querySelectorAll(".lit, .lit *")].map((part) => getComputedStyle(part).color);
    return {
        text: Math.min(...inks.map((ink) => contrast(ink, lit))),
        row: contrast(lit, getComputedStyle(document.querySelector(".pane")).backgroundColor),
    };
}

test("a reload keeps the text size and the theme, and lit rows are easy to read in both themes", async () => {
    const user = await open(projector, LOOP);
    await user.press("t");
    await user.page.reload();
    assert.deepEqual(await user.page.evaluate(() => {
        const { fontSize, colorScheme } = getComputedStyle(document.documentElement);
        return [fontSize, colorScheme];
    }), [`${projector.fontSize}px`, "dark"]);
    for (const leastRowContrast of [3, 1.15]) {
        await user.find("while");
        for (const key of "1234567") {
            await user.press(key);
            const { text, row } = await user.page.evaluate(measureContrast);
            assert.ok(text >= 4.5 && row >= leastRowContrast, `tab ${key}: ${text}, ${row}`);
        }
        await user.press("t");
    }
});

// The steps

test("the parse plays forwards and back, with both stacks", async () => {
    const user = await open(laptop, "write 1 + 2", { name: "a.min" });
    const atPlus = /^state \d+ +"\+"\nstate \d+ +sum\nstate \d+ +"write"\nstate 0 +$/;
    await user.click("Parsing");
    await user.find("PLUS");
    await user.has("Bison's LR stack", ".row", atPlus);
    await user.has("The hand-written parser's calls", ".row", /^sum\(\)\nexp\(\)\n[^]*program\(\)$/);
    await user.click("Next");
    await user.has("The hand-written parser's calls", ".row", /^term\(\)/);
    await user.press("ArrowLeft");
    await user.has("Bison's LR stack", ".row", atPlus);
    await user.pane("Steps").press("End");
    await user.press("ArrowLeft*2 p");
    await user.reads(".player output", /^Step (\d+) of \1$/);
    await user.reads(".player .play", /^Play$/);
});

test("lists of holes are merged, swapped by '!', renamed and filled", async () => {
    const user = await open(projector, LOOP);
    await user.press("4");
    await user.tabTo("Steps");
    await user.find("merge false");
    await user.sees("Lists of holes", ".lit", /^false list \{\d+, \d+\}$/);
    await user.has("Code so far", ".lit", /^\d+: \(j, _, _, \?\)\n\d+: \(j, _, _, \?\)$/);

    await user.find("swap");
    await user.press("ArrowLeft");
    const [, ifFalse, ifTrue] = (await user.text("Lists of holes")).match(/^false list (.*)\ntrue list (.*, .*)$/);
    await user.press("ArrowRight");
    assert.equal(await user.text("Lists of holes"), `true list ${ifFalse}\nfalse list ${ifTrue}`);
    await user.has("Source", ".lit", /^!$/);
    await user.find(`rename false list ${ifTrue}`);
    assert.equal(await user.text("Lists of holes"), `next list ${ifTrue}`);
    await user.press("End");
    await user.has("Lists of holes", ".row", /^$/);
    await user.has("Code so far", ".row", /^[^?]+$/);
});

test("backpatching shows the chosen machine's holes, or says that it has none", async () => {
    const user = await open(projector, LOOP);
    await user.press("4");
    await user.tabTo("Which code");
    await user.press("ArrowDown");
    await user.sees("Code so far", ".row", /^\d+: \? waits for/);
    assert.equal(await user.focused(), "Which code");

    await open(projector, "write 1 + 2", { name: "a.min" });
    await user.press("4 ArrowRight*2");
    await user.page.getByLabel("Which code").selectOption("mm");
    await user.reads(".panel", /needs no backpatching\.$/);
    assert.equal(await user.page.locator(".panel .row").count(), 0);
});

test("the passes follow the chosen line, and say what they do", async () => {
    const user = await open(projector, LOOP);
    await user.press("5");
    await user.find("n2 / 8");
    await user.sees("Passes", ".chosen.lit", /^[a-z-]+ main/);
    await user.sees("What it changed", ".lit", /total|n2/);
    await user.tabTo("Passes");
    await user.find("inline");
    await user.reads('[data-title="What it changed"] small', /^Inlining: replace a call/);
    await user.has("What it changed", ".removed", /call, @twice/);
    await user.has("What it changed", ".remark", /^line 12: .*twice/);
});

test("a difference lists no line whose temporaries were only renumbered", async () => {
    const user = await open(laptop, LONG);
    await user.click("Passes");
    await user.find("dead-code");
    await user.has("What it changed", ".removed, .added", /^- +\(\*, i.*\n- +\(\+, t\d+, 1, unused\)$/);
});

test("the data-flow tables are those of --emit, round by round", async () => {
    const user = await open(laptop, LOOP);
    await user.find("n = n - 1");
    await user.press("7");
    await user.sees("Flow graph", ".lit", /^ +\(-, n, 1.*\nd\d: \(=, t\d, _, n\)$/);
    for (const analysis of ["live", "available", "dominators", "reaching"]) {
        await user.page.getByLabel("Analysis").selectOption(analysis);
        const { rounds } = JSON.parse(quadc(["a.sy", "--emit", analysis, "--format=json"]).stdout).functions[1];
        const outSets = (round) => round.map(({ out }) => out.length > 0 ? `{${out.join(", ")}}` : "∅").join("\n");
        const column = `.row .cell:nth-child(${analysis === "dominators" ? 3 : 5})`;
        assert.equal(await user.text("Sets", column), outSets(rounds.at(-1)));
        await user.click("Start");
        assert.equal(await user.text("Sets", column), outSets(rounds[0]));
    }
    await user.click("Next");
    await user.has("Sets", ".changed", /^\{d1, d\d/);
});

// Runs, errors and limits

test("a run costs what `run --stats` says, with each library call on its line", async () => {
    const input = "-1234567\n";
    for (const target of ["quads", "koopa", "mm", "mips", "riscv32", "riscv64"]) {
        const name = { mips: "FinalCycle", riscv32: "cycles", riscv64: "cycles" }[target] ?? "instructions";
        const words = ["--target", target, target === "riscv32" ? "-O2" : "-O0"];
        const { heat } = dataOf(LOOP, { words, input });
        const stats = quadc(["run", "a.sy", "--stats", ...words], { input }).stderr;
        const total = Number(stats.match(new RegExp(`^${name}: (.*)`, "m"))[1]);
        assert.equal(heat.total, total, target);
        assert.ok(heat.outside >= 0 && heat.outside < total / 10, `${target}: ${heat.outside}`);
        assert.ok(["quads", "koopa"].includes(target) || heat.by_line[5] > total / 3, `${target}: ${heat.by_line}`);
        if (target === "mm") {
            const user = await open(laptop, LOOP, { words, input });
            await user.reads('[data-title="Source"] small',
                new RegExp(`^a run costs ${total} MiniMachine instructions, ${heat.outside} of them outside`));
            const costs = (await user.text("Source", ".cost")).split("\n").map(Number);
            assert.equal(costs.reduce((sum, cost) => sum + cost, heat.outside), total);
        }
    }
    const endless = await open(laptop, "int main() { while (1); }", { words: ["--max-steps=99"], input: "" });
    await endless.reads(".notices", /did not finish/);
});

test("a machine that cannot run the program says why", async () => {
    const user = await open(laptop, "int main() { return getfloat() * 2; }");
    await user.press("6");
    await user.sees("MiniMachine", ".empty", /float/);
    await user.has("RISC-V", ".row", /fmul|fadd/);
});

test("every error stands whole under its line", async () => {
    const lines = Array.from({ length: 60 }, (_, number) => `    a_name_that_has_never_been_declared_${number} = 1;\n`);
    const user = await open(projector, `int main() {\n${lines.join("")}    return 0;\n}\n`, { status: 1 });
    await user.reads(".notices", /^There are 60 errors\. The first is on line 2: /);
    await user.sees("Source", ".row", /declared_0 = 1;\n *error: .* is not declared/);
    await user.press("End");
    await user.press("ArrowUp*2");
    await user.sees("Source", ".error", /declared_59' is not declared$/);
    await user.has("Parse tree", ".row", /CompUnit|Stmt/);
    await user.press("6");
    await user.reads(".panel", /An error stopped the compiler/);
});

test("the page says how many errors it left out, and where the parser stopped", async () => {
    const lines = Array.from({ length: 1005 }, (_, number) => `x${number} = 1;\n`);
    const user = await open(laptop, `int main() {\n${lines.join("")}return 0; }`, { status: 1 });
    await user.reads(".notices", /1005 errors.*Left out: 5 more errors/);

    await open(laptop, "int main() { return * 2; }", { status: 1 });
    await user.has("Tokens", ".row", /MULT/);
    await user.click("Parsing");
    await user.press("End");
    await user.sees("Steps", ".lit", /error +MULT/);
});

test("the program's text stays text, in any encoding", async () => {
    const markup = "</script><script>window.broken = 1</script><!--<b>";
    const gbkComment = Buffer.from([0x2F, 0x2F, 0xD7, 0xA2, 0xCA, 0xCD, 0x0D, 0x0A]);
    const source = Buffer.concat([gbkComment, Buffer.from(`/* 注释 */ int main() { printf("${markup}"); return 7; }`)]);
    const user = await open(laptop, source, { name: "<b>.sy" });
    assert.ok((await user.text("Source")).includes(`/* 注释 */ int main() { printf("${markup}")`));
    await user.pane("Tokens").getByText("7", { exact: true }).click();
    await user.has("Source", ".lit", /^7$/);
    for (const key of "234567") {
        await user.press(key);
        assert.equal(await user.page.locator("b").count(), 0);
    }
    assert.equal(await user.page.evaluate(() => window.broken), undefined);
});

test("a very large program's page says what it left out", async () => {
    const user = await open(laptop, `int main() {\n${"    putint(1 + 2);\n".repeat(10000)}return 0; }`);
    await user.reads(".notices", /Left out: .*70009 tokens/);
    await user.press("End");
    await user.sees("Source", ".chosen", /return 0;/);
});

// A live page

/** Replaces the page by a host with an editor, and a tab of its own. */
function mountInHost(data) {
    const host = Object.assign(element("div", ""), { style: "height: 90vh" });
    document.body.replaceChildren(Object.assign(element("textarea", ""), { ariaLabel: "Editor" }), host);
    window.heard = [];
    const lines = {
        name: "Lines",
        build: (view) =>
            new Pane(view, { title: "Lines", rows: view.program.lineStarts, draw: (start) => [`${start}`] }).root,
    };
    window.live = mountViews(host,
        { showsSource: false, tabs: [...programTabs(), lines], onSelect: (span) => window.heard.push(span) });
    window.live.setData(data);
}

test("new data keeps the tab, the selection, the folds, the scroll position and the step", async () => {
    const user = await open(laptop, LOOP);
    const setData = (data) => user.page.evaluate((given) => window.live.setData(given), data);
    const [original, edited] = [dataOf(LOOP), dataOf(`// 注释\n${LOOP}`)];
    await user.page.evaluate(mountInHost, original);
    assert.equal(await user.pane("Source").count(), 0);
    await user.tabTo("Typed tree");
    await user.find("Function twice");
    await user.press("ArrowLeft");
    await user.find("Binary /");
    const rowsInSight = () => Promise.all(["Tokens", "Parse tree", "Typed tree"].map((title) => user.inSight(title)));
    const before = await rowsInSight();
    await setData(edited);
    assert.deepEqual(await rowsInSight(), before);
    await user.reads(".status", /^Line 10: n2 \/ 8$/);
    await user.has("Typed tree", ".row", /▸ Function twice/);
    await user.sees("Typed tree", ".chosen", /Binary \//);
    assert.equal(await user.focused(), "Typed tree");

    await user.press("Escape 2 ArrowRight*5");
    await user.tabTo("Editor");
    await user.page.keyboard.type("3 + t");
    await user.press("ArrowLeft");
    await setData({ ...original, sections: [], parse: undefined });
    await user.reads(".panel", /Working…$/);
    await setData(original);
    await user.reads(".player output", /^Step 6 of/);
    assert.equal(await user.focused(), "Editor");

    const echoes = await user.page.evaluate(() => {
        const { live, heard } = window;
        const count = heard.length;
        live.select(live.program.spanOfLine(3));
        return [count > 0, heard.length - count];
    });
    assert.deepEqual(echoes, [true, 0]);
    await user.sees("Steps", ".lit", /RETURNTK/);
    await user.click("Lines");
    await user.sees("Lines", ".row", /^0\n11\n/);
});

// Uses the workbench in Chromium: by typing, by clicking, and with the keyboard alone.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { eventually, launchBrowser } = require("./browser.js");
const { Site } = require("./workbench_harness.js");

const PROGRAM = "int main() {\n    int n = getint();\n    putint(n * 7);\n    return 0;\n}\n";
const PROJECTOR = { viewport: { width: 1024, height: 768 } };

let browser;
before(async () => browser = await launchBrowser());
after(() => browser.close());

async function serve(context, files, environment) {
    const site = await new Site(browser, files, environment).start();
    context.after(() => site.close());
    return site;
}

test("the views follow the program, and stay while it is broken", async (context) => {
    const site = await serve(context, { "a.sy": PROGRAM, "a.in": "6" });
    const user = await site.open();
    assert.deepEqual(fs.readdirSync(path.join(site.root, "work")), ["a.in", "a.sy"]);
    await user.click("Quadruples");
    await user.select("Program", "* 7");
    await user.page.keyboard.type("+ 35");
    await eventually(async () => assert.match(await user.rows("Quadruples", ".lit"), /\(\+, n, 35, /));
    await user.settled();
    assert.equal(String(site.read("a.sy")), PROGRAM.replace("* 7", "+ 35"));

    await user.replace("Program", "35", "/* 中文 <img src=x> */ absent");
    assert.match(await user.messages("Program"), /^error: .*absent/);
    assert.equal(await user.seen(".underlined"), "absent");
    assert.match(await user.seen(".old .old-notice"), /old[^]*a\.sy:3:/);
    assert.match(await user.rows("Quadruples"), /\(\+, n, 35, /);
    await user.show("Run");
    assert.equal(await user.rows("Output"), "41");
    assert.match(await user.seen(".old .old-notice"), /old/);

    await user.replace("Program", "absent", "100");
    assert.equal(await user.rows("Output"), "106");
    assert.equal(await user.seen(".old-notice") + await user.messages("Program"), "");
    assert.match(await user.rows("Cost by line"), /<img src=x>/);
    assert.equal(await user.page.locator("img").count(), 0);
    assert.notEqual(await user.seen(".line-cost"), "");

    const [download] = await Promise.all([user.page.waitForEvent("download"), user.click("Export page")]);
    const page = fs.readFileSync(await download.path(), "utf8");
    assert.equal(download.suggestedFilename(), "a.html");
    assert.ok(page.includes("(+, n, 100, ") && !page.includes(new URL(site.address).searchParams.get("token")));
});

test("a late answer does not replace a newer one, and an endless program is stopped", async (context) => {
    const user = await (await serve(context, { "a.min": "write 1" })).open();
    await user.show("Run");
    const held = [];
    await user.page.route("**/job?*", async (route) => {
        if (route.request().postData().includes("write 2")) {
            const response = await route.fetch();
            held.push(() => route.fulfill({ response }));
        } else {
            await route.continue();
        }
    });
    await user.select("Program", "1");
    await user.page.keyboard.type("2");
    await eventually(() => assert.equal(held.length, 2));
    await user.replace("Program", "2", "3");
    await Promise.all(held.map((release) => release()));
    await user.click("Step by step");
    await user.click("Output and cost");
    assert.equal(await user.rows("Output"), "3");

    await user.replace("Program", "write 3", "repeat n := n + 0 until n = 1");
    assert.match(await user.seen(".ending"), /stopped at the limit of 10,000,000 instructions/);
    await user.replace("Program", "+ 0", "+ 1");
    assert.match(await user.seen(".ending"), /ended with status 0/);
});

test("a run is stepped forwards and back on each machine", async (context) => {
    const user = await (await serve(context)).open();
    await user.show("Run", "Step by step");
    for (const machine of ["mm", "mips", "riscv64"]) {
        await user.choose("Machine", machine);
        await user.click("Start");
        await user.select("Program", "a = b;");
        await user.click("Run to the cursor's line");
        assert.equal(await user.rows("Variables"), "a = 1071\nb = 462\nrest = 147", machine);
        assert.match(await user.rows("Call stack"), /^#0 gcd\(a = 1071, b = 462\) at line 8\n#1 main\(\) at line 16/);
        const [registers, instruction] = [await user.seen(".register"), await user.rows("Code", ".lit")];
        await user.click("Next line");
        assert.equal(await user.rows("Variables", ".changed"), "a = 462");
        assert.equal(await user.rows("Memory", ".changed"), "462");
        await user.click("Previous line");
        await user.press("ArrowRight");
        assert.notEqual(await user.rows("Code", ".lit"), instruction);
        await user.press("ArrowLeft");
        assert.deepEqual([await user.seen(".register"), await user.rows("Output")], [registers, ""]);
        await user.click("End");
        assert.equal(await user.rows("Output"), "21");
    }
});

test("a grammar's conflicts, sets, table, automaton and tree follow its text", async (context) => {
    const user = await (await serve(context)).open();
    await user.choose("Example", "ambiguous");
    assert.match(await user.messages("Grammar"), /"else"\n.*if 1 then if 1 then x = 1 • else x = 1\n.*'\+'/);
    assert.match(await user.rows("Conflicts"), /^.*on "else"\nThis input has two parse trees[^]*\nreduce stmt/);
    await user.replace("Grammar", "%%", "%left '+' '-'\n%left '*'\n%%");
    assert.doesNotMatch(await user.messages("Grammar") + await user.rows("Conflicts"), /on '\+'/);
    await user.click("FIRST and FOLLOW");
    assert.match(await user.rows("Sets"), /^stmtID "if"/);
    await user.click("Table");
    await user.press("ArrowRight");
    assert.equal(await user.rows("Table", ".entry.lit"), "s5");
    assert.match(await user.rows("Table", ".conflicting"), /^s\d+\/r1$/);
    await user.click("Automaton");
    await user.press("ArrowRight");
    assert.match(await user.rows("Automaton", ".lit"), /^State 5expr: ID •$/);
    assert.equal(await user.pane("Automaton").locator(".drawn-edge.passed").count(), 2);

    await user.replace("Grammar", "| NUM", "|\t\tNUMBER");
    assert.match(await user.messages("Grammar"), /^error: .*NUMBER/);
    assert.equal(await user.seen(".underlined.error"), "NUMBER");
    await user.click("Parse tree");
    assert.match(await user.seen(".old .old-notice"), /old[^]*NUMBER/);
    assert.match(await user.rows("Parse tree"), /NUM 1/);

    await user.show("Run");
    assert.match(await user.seen(".absence"), /can be parsed but not compiled/);

    await user.show("Scanner");
    assert.match(await user.rows("Matches"), /^ifIF"if" line 5beats line 8, which is as long but later/);
    await user.click("Automata");
    await user.page.getByLabel("Pattern", { exact: true }).fill("");
    await user.page.keyboard.type("(a|b)*abb");
    await user.page.getByLabel("Text", { exact: true }).fill("abb");
    await user.choose("Automaton", "minimal");
    await user.page.locator("input[type=range]:visible").press("End");
    assert.match(await user.rows("Transitions", ".lit") + await user.seen(".progress"), /^E accepts.*accepted$/);
    assert.equal(await user.rows("Minimal DFA", ".lit"), "E");
    await user.page.getByLabel("Pattern", { exact: true }).fill("(a|b)*a(a|b){30}");
    await user.settled();
    assert.match(await user.seen(".old .old-notice"), /old[^]*\d states/);
});

test("without Graphviz the automaton is still shown", async (context) => {
    const site = new Site(browser, { "g.bnf": "S -> a S | b\n", "s.txt": "a b" });
    const tools = path.join(site.root, "bin");
    fs.mkdirSync(tools);
    for (const tool of ["bison", "m4"]) {
        const files = process.env.PATH.split(":").map((folder) => path.join(folder, tool));
        fs.symlinkSync(files.find(fs.existsSync), path.join(tools, tool));
    }
    site.environment.PATH = tools;
    context.after(() => site.close());
    const user = await (await site.start()).open();
    await user.click("Automaton");
    await user.click("Next");
    assert.match(await user.pane("Automaton").textContent(), /install Graphviz.*State 0.*S -> a • S/);
});

test("an edited language is built and run, and a crash in an action harms nothing", async (context) => {
    const user = await (await serve(context)).open();
    await user.choose("Example", "factorial");
    await user.show("Run");
    await user.page.locator(".switch button", { hasText: "Scanner" }).click();
    await user.replace("Scanner", '"write"', '"boom" { __builtin_trap(); }\n"say"');
    assert.match(await user.seen(".old .old-notice"), /old[^]*factorial\.min:9:/);
    await user.replace("Program", "write product", "say product + 1");
    assert.equal(await user.rows("Output"), "121");
    assert.match(await user.editor("Program").locator(".cm-keyword").last().textContent(), /say/);
    await user.replace("Program", "say", "boom");
    assert.match(await user.seen(".old .old-notice"), /old[^]*crashed/);
    await user.replace("Program", "boom", "say 2 *");
    assert.equal(await user.rows("Output"), "241");
});

test("a change in another editor is taken, or else kept beside the page's own", async (context) => {
    const site = await serve(context, { "a.sy": PROGRAM });
    const user = await site.open();
    site.write("a.sy", `// first\n${PROGRAM}`);
    await eventually(async () => assert.match(await user.text("Program"), /^\/\/ first/));

    // The page is kept from looking, so that it finds the next change only when it saves.
    await user.page.route("**/files?*", (route) => route.fulfill({ status: 500, body: "" }));
    site.write("a.sy", `// theirs\n${PROGRAM}`);
    await user.replace("Program", "first", "mine");
    assert.match(await user.seen(".file-notices"), /a\.sy was changed elsewhere/);
    assert.equal(await user.seen(".save-state"), "Not saved");
    await user.page.unroute("**/files?*");
    user.page.once("dialog", (dialog) => dialog.accept());
    await user.page.reload();
    await user.settled();
    assert.match(String(site.read("a.sy")), /^\/\/ theirs/);
    assert.match(await user.text("Program"), /^\/\/ mine/);

    await user.click("Keep my version");
    assert.match(String(site.read("a.sy")), /^\/\/ mine/);
    await user.select("Program", "mine");
    await user.press("Control+z");
    assert.match(String(site.read("a.sy")), /^\/\/ theirs/);

    const second = await site.open();
    await second.replace("Program", "theirs", "second tab");
    await eventually(async () => assert.match(await user.text("Program"), /^\/\/ second tab/));
});

test("a deleted or renamed file, and one that cannot be saved, lose nothing", async (context) => {
    const site = await serve(context, { "a.sy": PROGRAM, "c.sy": PROGRAM });
    const user = await site.open();
    const noticed = (pattern) => eventually(async () => assert.match(await user.seen(".file-notices"), pattern));
    fs.rmSync(site.pathOf("a.sy"));
    await noticed(/a\.sy was deleted or renamed/);
    await user.click("Save it again");
    assert.equal(String(site.read("a.sy")), PROGRAM);

    fs.renameSync(site.pathOf("a.sy"), site.pathOf("b.sy"));
    await noticed(/a\.sy was deleted or renamed/);
    await user.choose("Program file", "b.sy");
    assert.equal(await user.seen(".save-state") + await user.seen(".file-notices"), "Saved");

    // The owner of a test may be root, who can write in any folder. So the refusal is the test's own.
    await user.page.route("**/file?*", (route) => route.request().method() === "GET" ? route.continue()
        : route.fulfill({ status: 400, body: "Permission denied" }));
    await user.replace("Program", "* 7", "* 8");
    await user.choose("Program file", "c.sy");
    await noticed(/b\.sy is not saved: Permission denied/);
    await user.page.unroute("**/file?*");
    await eventually(() => assert.match(String(site.read("b.sy")), /\* 8/));
    await noticed(/^$/);

    await user.page.evaluate(() => addEventListener("keydown", (event) => document.title = event.defaultPrevented));
    await user.press("Control+s");
    assert.equal(await user.page.title(), "true");
});

test("each program of a folder is opened with its language and its input", async (context) => {
    const site = await serve(context, { "input.txt": "6", "testfile.txt": PROGRAM });
    const user = await site.open();
    await user.show("Run");
    assert.equal(await user.rows("Output"), "42");

    await user.choose("Program file", "input.txt");
    assert.deepEqual([await user.text("Program"), await user.text("Input")], ["6", ""]);

    site.write("m.min", "write 1");
    site.write("f.c", "int main() {\n    float f = getint();\n    putint(f);\n    return 0;\n}\n");
    site.write("pair.bnf", "S -> a b\n");
    site.write("x.pair", "a b");
    for (const [program, language] of [["x.pair", "pair.bnf"], ["m.min", "minic"], ["f.c", "sysy"]]) {
        await user.choose("Program file", program);
        assert.equal(await user.page.getByLabel("Language", { exact: true }).inputValue(), language);
    }
    assert.equal(await user.rows("Output"), "6");
    await user.choose("Machine", "mm");
    assert.match(await user.messages("Program"), /^error: .*has no 'float'/);

    if (process.platform === "linux") { // other systems refuse such a name
        fs.writeFileSync(Buffer.concat([Buffer.from(site.pathOf("g")), Buffer.from("\xD6.sy", "latin1")]), PROGRAM);
        await user.choose("Program file", "g\uFFFD.sy");
        assert.match(await user.seen(".file-notices"), /name is not UTF-8/);
    }
});

test("the views follow a file that has no editor", async (context) => {
    const site = await serve(context, {
        "g.y": "%token A B\n%%\ns: A | B ;\n",
        "g.l": "%%\nx return lookup();\n",
        "g.map": "x return A;\n",
        "s.txt": "x",
    });
    const user = await site.open();
    await user.show("Scanner");
    assert.match(await user.rows("Matches"), /^xA/);
    site.write("g.map", "x return B;\n");
    await eventually(async () => assert.match(await user.rows("Matches"), /^xB/));
});

test("a long grammar opens at its rules, and a new message is brought into sight", async (context) => {
    const comments = "/* a comment */\n".repeat(40);
    const user = await (await serve(context, { "g.y": `${comments}%%\n${comments}s: 'b' ;\n${comments}` })).open();
    const isInSight = (part) => part.evaluate((shown) => {
        const [inner, outer] = [shown, shown.closest(".editor")].map((each) => each.getBoundingClientRect());
        return inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    });
    assert.ok(await isInSight(user.editor("Grammar").getByText("%%")));
    await user.replace("Grammar", "'b'", "absent");
    assert.ok(await isInSight(user.editor("Grammar").locator(".message.error").last()));
});

test("a file keeps its encoding and its line ends", async (context) => {
    const windows = `\uFEFF// 中文\r\n${PROGRAM.replaceAll("\n", "\r\n").replace("0;\r\n", "0;\n")}`;
    const gbk = Buffer.concat([Buffer.from("// \xD6\xD0\xCE\xC4\r\n", "latin1"), Buffer.from(PROGRAM)]);
    const site = await serve(context, { "a.sy": windows, "b.sy": Buffer.from(windows, "utf16le"), "c.sy": gbk });
    const user = await site.open();
    const edited = windows.replace("* 7);", "* 8);\r\n    putch(10);");
    await user.replace("Program", "* 7);", "* 8);\n    putch(10);");
    assert.equal(String(site.read("a.sy")), edited);
    await user.choose("Program file", "b.sy");
    await user.replace("Program", "* 7);", "* 8);\n    putch(10);");
    assert.equal(site.read("b.sy").toString("utf16le"), edited);

    await user.choose("Program file", "c.sy");
    await user.select("Program", "7");
    await user.press("8");
    assert.deepEqual(site.read("c.sy"), gbk);
    await user.click("Convert from GBK");
    assert.equal(String(site.read("c.sy")), `// 中文\r\n${PROGRAM}`);
});

test("work without a folder survives other examples and a restart, and can be saved", async (context) => {
    const site = await serve(context);
    let user = await site.open();
    await user.replace("Program", "a + b", "a + b + 1000");
    await user.choose("Example", "nested");
    await user.choose("Example", "gcd");
    await user.show("Run");
    await user.click("A\\+");
    await site.stop();
    await eventually(async () => assert.match(await user.seen(".file-notices"), /stopped.*Your work is saved/));

    user = await (await site.start()).open();
    assert.equal(await user.rows("Output"), "1021");
    assert.equal(await user.page.locator("html").evaluate((root) => root.style.fontSize), "17px");
    await user.click("Save as a folder");
    await user.page.keyboard.press("Control+a");
    await user.page.keyboard.type("kept");
    await user.press("Enter");
    assert.match(await user.seen(".file-notices"), /quadc serve .*kept/);
    assert.match(fs.readFileSync(path.join(site.root, "kept/gcd.sy"), "utf8"), /a \+ b \+ 1000/);
});

test("the keyboard alone reaches everything, with large text on a small screen", async (context) => {
    const site = await serve(context, { "a.sy": PROGRAM, "a.in": "6" });
    const user = await site.open(PROJECTOR);
    const { page } = user;
    const tabTo = async (name, key = "Tab") => {
        const focusedName = () => page.evaluate(() =>
            document.activeElement.ariaLabel ?? document.activeElement.textContent);
        for (let presses = 0; await focusedName() !== name; ++presses) {
            assert.ok(presses < 40, `Tab does not reach ${name}`);
            await page.keyboard.press(key);
        }
    };
    await user.press(..."++++++");
    await tabTo("Run");
    assert.equal(await user.text("Program"), PROGRAM); // Tab has passed through both editors
    await user.press("Enter");
    await tabTo("Input", "Shift+Tab");
    await user.press("1", "Tab");
    assert.equal(await user.text("Input"), "1   6");
    await user.press("Escape", "Tab");
    assert.equal(await user.text("Input"), "1   6");
    assert.equal(await user.rows("Output"), "7");

    for (const [section, tabs] of [["Scanner", 2], ["Grammar", 5], ["Program", 7], ["Run", 2]]) {
        await tabTo("Width of the editors", "Shift+Tab");
        await tabTo(section);
        await user.press("Enter");
        await tabTo("Keys");
        for (let number = 1; number <= tabs; ++number) {
            await user.press(String(number));
            const cramped = await page.evaluate(() => [...document.querySelectorAll(".scroller, .editor, button")]
                .filter((part) => part.checkVisibility()).filter((part) => {
                    const { right, top, bottom, height } = part.getBoundingClientRect();
                    const isCovered = part.matches("nav button") &&
                        document.elementFromPoint(right - 3, top + height / 2) !== part;
                    const hasWrapped = part.role === "tab" && top > part.parentElement.getBoundingClientRect().top + 9;
                    return right > innerWidth || bottom > innerHeight || isCovered || hasWrapped ||
                        (!part.matches("button") && height < 30);
                }).map((part) => part.ariaLabel ?? part.textContent));
            assert.deepEqual(cramped, [], `${section} ${number}`);
            assert.equal(await user.seen(".old-notice") + await user.seen(".panel > .empty"), "");
        }
    }
});

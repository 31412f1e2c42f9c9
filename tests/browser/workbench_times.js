// Prints, as JSON, the time from the last keystroke to the finished views. tests/bench/workbench.py runs it, and gives
// it the file of a SysY program.
"use strict";

const fs = require("node:fs");
const { launchBrowser } = require("./browser.js");
const { Site } = require("./workbench_harness.js");

/** Adds a comment at the end of an editor's text, and gives the milliseconds until the page has drawn the result. */
function timeEdit(user, label) {
    return user.editor(label).evaluate(({ CodeMirror: code }) => new Promise((finish) => {
        const start = performance.now();
        const watcher = new MutationObserver(() => {
            if (document.body.ariaBusy === "false") {
                watcher.disconnect();
                requestAnimationFrame(() => finish(performance.now() - start));
            }
        });
        code.replaceRange(`/* ${Math.random()} */\n`, { line: Infinity, ch: 0 });
        watcher.observe(document.body, { attributeFilter: ["aria-busy"] });
    }));
}

async function medianTime(user, label, count = 5) {
    const times = [];
    while (times.length < count) {
        times.push(await timeEdit(user, label));
    }
    return times.sort((one, other) => one - other)[count >> 1];
}

async function main() {
    const browser = await launchBrowser();
    const site = await new Site(browser, { "large.sy": fs.readFileSync(process.argv[2]) }).start();
    const user = await site.open();
    const rows = [];
    for (const tab of ["Trees", "Parsing", "Quadruples", "Backpatching", "Passes", "Code", "Data flow"]) {
        await user.show("Program", tab);
        rows.push([`the program, in ${tab}`, await medianTime(user, "Program")]);
    }
    await user.show("Run");
    rows.push(["the program, in Output and cost", await medianTime(user, "Program")]);
    rows.push(["SysY's grammar, with its build and a run", await medianTime(user, "Grammar", 1)]);

    // The analysis does not wait for the build, so the build's requests are answered at once.
    await user.page.route("**/job?*", (route) => route.request().postDataJSON().kind === "build"
        ? route.fulfill({ body: '{"status": 1, "stopped": "", "errors": ""}\n' }) : route.continue());
    for (const tab of ["Conflicts", "Parse tree"]) {
        await user.show("Grammar", tab);
        rows.push([`SysY's grammar, in ${tab}`, await medianTime(user, "Grammar")]);
    }
    console.log(JSON.stringify(rows));
    await site.close();
    await browser.close();
}

main();

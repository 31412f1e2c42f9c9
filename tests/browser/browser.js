// Finds the browser for the tests: the program that QUADC_BROWSER names, or else Chromium or Chrome on PATH.
// Without one, loading this file ends the test with the status that ctest reports as "Skipped".
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

const SKIPPED = 77;

/** A snap has a /tmp of its own, so it cannot open the tests' pages. It is started by a link or by a short script. */
function isSnap(program) {
    const isScriptForSnap = fs.statSync(program).size < 100000 && fs.readFileSync(program).includes("/snap/bin/");
    return isScriptForSnap || path.basename(fs.realpathSync(program)) === "snap";
}

function onPath(name) {
    const folders = (process.env.PATH ?? "").split(path.delimiter);
    return folders.map((folder) => path.join(folder, name)).filter((program) => fs.existsSync(program));
}

function findBrowser() {
    const chosen = process.env.QUADC_BROWSER;
    if (chosen) {
        return onPath(chosen)[0] ?? chosen;
    }
    return ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find((program) => !isSnap(program));
}

const executablePath = findBrowser();
if (!executablePath) {
    console.log("the browser tests ... skipped 'neither Chromium nor Chrome is on PATH, and QUADC_BROWSER is not set'");
    process.exit(SKIPPED);
}

// Without these options the browser emulates a graphics card, which takes much of the tests' time.
const args = ["--disable-gpu", "--disable-software-rasterizer"];

module.exports = { launchBrowser: () => chromium.launch({ executablePath, args }) };

// Starts the browser for the tests, and waits for its pages.
//
// The browser is the program that QUADC_BROWSER names, or else Chromium or Chrome on PATH.
// Without one, loading this file ends the test with the status that ctest reports as "Skipped".
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { setTimeout } = require("node:timers/promises");
const { chromium } = require("playwright-core");

const SKIPPED = 77;
const longestWait = Number(process.env.QUADC_TEST_PATIENCE ?? 240_000); // in milliseconds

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

function launchBrowser() {
    return chromium.launch({ executablePath, args });
}

/** Repeats a check until it holds, since a page may change in a later frame, or after the server has answered. */
async function eventually(check) {
    const deadline = Date.now() + longestWait;
    for (;;) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) {
                throw error;
            }
            await setTimeout(50);
        }
    }
}

module.exports = { eventually, launchBrowser, longestWait };

// Making a page from a log with the real program, and opening it in Chromium.
//
// PROCSTAT_BUILD and CHROMIUM are the paths of the two programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

/** @param {string} name */
function setting(name) {
    return process.env[name] ?? assert.fail(`${name} must name the program`);
}

export function launchBrowser() {
    return chromium.launch({
        executablePath: setting("CHROMIUM"),
        // Chromium's sandbox refuses to start as root.
        chromiumSandbox: process.getuid?.() !== 0,
    });
}

/**
 * A folder that lasts as long as the test.
 * @param {TestContext} t
 */
export function scratchFolder(t) {
    const folder = mkdtempSync(join(tmpdir(), "procstat-page-"));
    t.after(() => rmSync(folder, { recursive: true }));
    return folder;
}

/**
 * Returns the page's address.
 * @param {string} folder
 * @param {string | Buffer} log
 * @param {string[]} options Of `procstat-build report`.
 */
export function writeReport(folder, log, options) {
    writeFileSync(join(folder, "procstat.csv"), log);
    const command = ["report", "--format", "html", "-o", "report.html", ...options];
    execFileSync(setting("PROCSTAT_BUILD"), command, { cwd: folder, stdio: "pipe" });
    return pathToFileURL(join(folder, "report.html")).href;
}

/**
 * Opens the report on a log. The test fails if the page ever logs an error, opens a dialog or asks
 * for another file.
 * @param {TestContext} t
 * @param {Browser} browser
 * @param {string | Buffer} log
 * @param {{options?: string[]} & BrowserContextOptions} [how]
 */
export async function openReport(t, browser, log, { options = [], ...context } = {}) {
    const address = writeReport(scratchFolder(t), log, options);
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...context });
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url() !== address && faults.push(request.url()));
    t.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    await page.goto(address);
    await painted(page);
    return page;
}

/**
 * Waits until what has happened so far is drawn.
 * @param {Page} page
 */
export function painted(page) {
    return page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
}

/**
 * The text of each child of each element that a selector finds, such as a table's cells.
 * @param {Page} page
 * @param {string} selector
 */
export function textsOf(page, selector) {
    return page
        .locator(selector)
        .evaluateAll((rows) =>
            rows.map((row) => [...row.children].map((cell) => cell.textContent)),
        );
}

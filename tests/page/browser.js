// Making a page from a log with the real program, and opening it in a browser.
//
// PROCSTAT_BUILD and BROWSER_PATH are the paths of the two. BROWSER is "chromium" or "firefox".
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

/** @param {string} name */
function setting(name) {
    return process.env[name] ?? assert.fail(`${name} must name the program`);
}

export const IS_FIREFOX = process.env.BROWSER === "firefox";

export function launchBrowser() {
    const executablePath = setting("BROWSER_PATH");
    if (IS_FIREFOX) {
        // This channel drives an ordinary Firefox through WebDriver BiDi. Playwright 1.66 cannot:
        // it sends a command that Firefox ESR 153 does not know.
        return firefox.launch({ executablePath, channel: "moz-firefox" });
    }
    // Chromium's sandbox refuses to start as root.
    return chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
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
 * What `procstat-build report` prints for a log.
 * @param {string} folder
 * @param {string | Buffer} log
 * @param {string[]} options
 */
export function runReport(folder, log, options) {
    writeFileSync(join(folder, "procstat.csv"), log);
    return execFileSync(setting("PROCSTAT_BUILD"), ["report", "procstat.csv", ...options], {
        cwd: folder,
        stdio: "pipe",
        encoding: "utf8",
    });
}

/**
 * Returns the page's address.
 * @param {string} folder
 * @param {string | Buffer} log
 * @param {string[]} options Of `procstat-build report`.
 */
export function writeReport(folder, log, options) {
    runReport(folder, log, ["-o", "report.html", ...options]);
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
    page.on(
        "request",
        (request) => request.url().split("#")[0] !== address && faults.push(request.url()),
    );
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

/**
 * @param {Page} page
 * @param {string} title
 */
export function cardRows(page, title) {
    return textsOf(page, `table[aria-label="${title}"] tbody tr`);
}

/**
 * The names on the present page of the table of jobs.
 * @param {Page} page
 */
export function tableNames(page) {
    return page.locator("#job-rows .path").allTextContents();
}

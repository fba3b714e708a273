// The timeline: what it draws, and how it answers the pointer and the keyboard.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, openReport, painted, textsOf } from "./browser.js";
import { fullLog, largeLog, SMALL_BUILD } from "./logs.js";
/** @import { Page } from "playwright-core" */

const browser = await launchBrowser();
after(() => browser.close());

const LIGHT = { compile: "#3772dc", link: "#f2a93b", failed: "#d42f3c", muted: "#dfe3e9" };
const DARK_COMPILE = "#6aa1f7";
const NOTHING = "#000000";

/**
 * A point in the window, given as shares of a canvas's width and height.
 * @param {Page} page
 * @param {string} canvas
 * @param {number} across
 * @param {number} down
 * @returns {Promise<[number, number]>}
 */
async function pointOn(page, canvas, across, down) {
    const box = (await page.locator(canvas).first().boundingBox()) ?? assert.fail(canvas);
    return [box.x + across * box.width, box.y + down * box.height];
}

/**
 * The colour that the lanes have at a point, given in the same way.
 * @param {Page} page
 * @param {number} across
 * @param {number} down
 */
async function colourAt(page, across, down) {
    await painted(page);
    const channels = await page.locator("#lanes").evaluate(
        (/** @type {HTMLCanvasElement} */ canvas, [x, y]) => {
            const context = canvas.getContext("2d");
            return [
                ...(context?.getImageData(x * canvas.width, y * canvas.height, 1, 1).data ?? []),
            ];
        },
        [across, down],
    );
    return `#${Buffer.from(channels.slice(0, 3)).toString("hex")}`;
}

/** @param {Page} page */
async function range(page) {
    await painted(page);
    return (await page.innerText("#range")).replace("Showing ", "");
}

/**
 * @param {Page} page
 * @param {[number, number]} from
 * @param {[number, number]} to
 */
async function drag(page, from, to) {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 2 });
    await page.mouse.up();
}

/** @param {Page} page */
function selected(page) {
    return page.textContent("#selection .job-title");
}

test("jobs are drawn where they ran, in the colours of the theme and the search", async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD));
    assert.equal(await colourAt(page, 0.35, 0.25), LIGHT.compile);
    assert.equal(await colourAt(page, 0.55, 0.25), NOTHING);
    assert.equal(await colourAt(page, 0.55, 0.75), LIGHT.compile);
    assert.equal(await colourAt(page, 0.95, 0.25), LIGHT.link);

    await page.fill("#search", "lib/");
    assert.equal(await colourAt(page, 0.35, 0.25), LIGHT.compile);
    assert.equal(await colourAt(page, 0.95, 0.25), LIGHT.muted);

    await page.emulateMedia({ colorScheme: "dark" });
    assert.equal(await colourAt(page, 0.35, 0.25), DARK_COMPILE);
    await page.getByRole("button", { name: "Dark theme", pressed: true }).click();
    assert.equal(await colourAt(page, 0.35, 0.25), LIGHT.compile);

    await page.fill("#search", "");
    await page.selectOption("#colouring", "memory");
    assert.deepEqual(await textsOf(page, "#legend"), [["≥ 64 MiB", "≥ 128 MiB", "≥ 256 MiB"]]);
});

test("hovering gives a job's details and the curves' values", async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD));
    await page.mouse.move(...(await pointOn(page, "#lanes", 0.3, 0.75)));
    assert.equal(await page.textContent("#tooltip .job-title"), "src/c.o");
    assert.deepEqual((await textsOf(page, "#tooltip .facts > div")).slice(0, 4), [
        ["Wall time", "4.00 s"],
        ["CPU time", "3.60 s"],
        ["Memory", "300 MiB"],
        ["Start", "2.00 s"],
    ]);
    await page.mouse.move(...(await pointOn(page, "#lanes", 0.5, 0.25)));
    assert.ok(await page.isHidden("#tooltip"));
    assert.deepEqual(await textsOf(page, ".caption"), [
        ["Jobs running", "", "1 here · 2 at most"],
        [
            "Memory at once",
            "upper estimate: the sum of the jobs’ peaks",
            "300 MiB here · 400 MiB at most",
        ],
    ]);
});

test("the mouse zooms, pans and selects", async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD));
    const curve = (/** @type {number} */ across) => pointOn(page, "#curves canvas", across, 0.5);
    const lanes = (/** @type {number} */ across) => pointOn(page, "#lanes", across, 0.25);
    await drag(page, await curve(0.7), await curve(0.2));
    assert.equal(await range(page), "2.00 s to 7.00 s");
    await drag(page, await lanes(0.6), await lanes(0.4));
    assert.equal(await range(page), "3.00 s to 8.00 s");
    await page.mouse.click(...(await lanes(0.9)));
    assert.equal(await selected(page), "app");

    await page.click("#zoom-fit");
    await page.mouse.move(...(await lanes(0.5)));
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -120);
    await page.getByText("2.50 s to 7.50 s").waitFor();
});

test("the keyboard reaches every job, and zooms and pans", async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD));
    const plot = page.getByRole("application");
    for (const [key, name] of [
        ["ArrowRight", "lib/a.o"],
        ["End", "app"],
        ["ArrowDown", "src/c.o"],
        ["ArrowLeft", "lib/b.o"],
        ["ArrowLeft", "lib/b.o"],
    ]) {
        await plot.press(key);
        assert.equal(await selected(page), name, key);
    }
    for (const [key, shown] of [
        ["Enter", "0.00 s to 4.00 s"],
        ["+", "0.50 s to 2.50 s"],
        ["Shift+ArrowRight", "0.90 s to 2.90 s"],
        ["0", "0.0 s to 10.0 s"],
    ]) {
        await plot.press(key);
        assert.equal(await range(page), shown, key);
    }
    await plot.press("Escape");
    assert.equal(await page.textContent("#selection"), "");
});

test("each host has its own lanes, and memory is not summed across hosts", async (t) => {
    const log = fullLog([
        { output: "a.o", start: 0, wall: 2, memory: 100, host: "alpha" },
        { output: "b.o", start: 1, wall: 2, memory: 300, host: "beta" },
    ]);
    const page = await openReport(t, browser, log);
    await page.mouse.move(...(await pointOn(page, "#lanes", 0.5, 0.9)));
    assert.match(await page.innerText("#tooltip"), /^b\.o[^]*Host\s+beta$/);
    assert.deepEqual(await page.locator(".reading b").allTextContents(), [
        "2 here",
        "300 MiB here",
    ]);
});

test("runs that lie far apart are shown one at a time", async (t) => {
    const log = fullLog([
        { output: "old.o", start: 0, wall: 2, run: "monday" },
        { output: "new.o", start: 86400, wall: 4, run: "tuesday" },
    ]);
    const page = await openReport(t, browser, log, { options: ["--run", "all"] });
    assert.equal(await page.inputValue("#run"), "Run tuesday");
    assert.equal(await range(page), "0.00 s to 4.00 s");
    await page.locator("#job-rows").getByRole("button", { name: "old.o" }).click();
    assert.equal(await page.inputValue("#run"), "Run monday");
    assert.equal(await range(page), "0.00 s to 2.00 s");
});

test("a failure too short for a pixel can still be seen", async (t) => {
    const rows = [...SMALL_BUILD, { output: "d.o", start: 5, wall: 0.0001, status: "1" }];
    const page = await openReport(t, browser, fullLog(rows));
    assert.equal(await colourAt(page, 0.501, 0.25), LIGHT.failed);
});

test("one of 100,000 jobs can be found, and is brought into view", async (t) => {
    const page = await openReport(t, browser, largeLog(100_000, 256, 4));
    assert.equal(await colourAt(page, 0.001, 0.05), LIGHT.compile);
    await page.fill("#search", "file255.o");
    await page.locator("#job-rows button").click();
    assert.equal(await selected(page), "module0/file255.o");
    assert.ok(await page.locator("#lane-window").evaluate((lanes) => lanes.scrollTop > 0));
    assert.ok(await page.locator("#plot:focus").isVisible());
});

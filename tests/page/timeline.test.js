// The timeline: what it draws, and how it answers the pointer and the keyboard.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { IS_FIREFOX, launchBrowser, openReport, painted, textsOf } from "./browser.js";
import { fullLog, largeLog, SMALL_BUILD } from "./logs.js";
import { colourAt, DARK_COMPILE, drag, LIGHT, NOTHING, pointOn, range, selected } from "./plot.js";

const browser = await launchBrowser();
after(() => browser.close());

test("jobs are drawn where they ran, in the colours of the theme and the search", async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD));
    assert.equal(await colourAt(page, 0.35, 0.25), LIGHT.compile);
    assert.equal(await colourAt(page, 0.55, 0.25), NOTHING);
    assert.equal(await colourAt(page, 0.55, 0.75), LIGHT.compile);
    assert.equal(await colourAt(page, 0.95, 0.25), LIGHT.link);

    await page.fill("#search", "lib/");
    assert.equal(await colourAt(page, 0.35, 0.25), LIGHT.compile);
    assert.equal(await colourAt(page, 0.95, 0.25), LIGHT.muted);
});

const skip = IS_FIREFOX && "WebDriver BiDi cannot change Firefox's theme";
test("the theme is the system's until the reader chooses", { skip }, async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD));
    await page.emulateMedia({ colorScheme: "dark" });
    assert.equal(await colourAt(page, 0.35, 0.25), DARK_COMPILE);
    await page.getByRole("button", { name: "Dark theme", pressed: true }).click();
    assert.equal(await colourAt(page, 0.35, 0.25), LIGHT.compile);
});

test("the chosen theme outlasts a reload", async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD));
    await page.click("#theme");
    await page.reload();
    assert.equal(await colourAt(page, 0.35, 0.25), DARK_COMPILE);
    assert.equal(await page.getAttribute("#theme", "aria-pressed"), "true");
});

for (const status of ["SIGKILL", "0"]) {
    test(`a huge job with status ${status} leaves the scale of memory usable`, async (t) => {
        const sizes = [60, 80, 110, 150, 200, 260];
        const rows = sizes.map((memory, start) => ({
            output: `${start}.o`,
            start,
            wall: 1,
            memory,
        }));
        const huge = { output: "huge.o", start: 6, wall: 1, memory: 30_000, status };
        const page = await openReport(t, browser, fullLog([...rows, huge]));
        await page.selectOption("#colouring", "memory");
        const colours = new Set();
        for (const { start } of rows) {
            colours.add(await colourAt(page, (start + 0.9) / 7, 0.1));
        }
        assert.ok(colours.size >= 4);
        assert.ok(!colours.has(await colourAt(page, 0.99, 0.1)));
    });
}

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
        ["Memory at once", "upper estimate for these jobs", "300 MiB here · 400 MiB at most"],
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

test("a failure too short for a pixel can still be seen", async (t) => {
    const rows = [...SMALL_BUILD, { output: "d.o", start: 5, wall: 0.0001, status: "1" }];
    const page = await openReport(t, browser, fullLog(rows));
    assert.equal(await colourAt(page, 0.501, 0.25), LIGHT.failed);
});

test("a short failure is not painted over by the next job, and can be pointed at", async (t) => {
    const log = fullLog([
        { output: "a.o", start: 0, wall: 45 },
        { output: "bad.o", start: 45, wall: 0.03, status: "1" },
        { output: "b.o", start: 45.03, wall: 44.97 },
    ]);
    const page = await openReport(t, browser, log);
    assert.equal(await colourAt(page, 0.501, 0.5), LIGHT.failed);
    await page.mouse.click(...(await pointOn(page, "#lanes", 0.501, 0.5)));
    assert.equal(await selected(page), "bad.o");
});

test("a short failure at the very end is drawn", async (t) => {
    const rows = [...SMALL_BUILD, { output: "d.o", start: 10, wall: 0.0001, status: "1" }];
    const page = await openReport(t, browser, fullLog(rows));
    assert.equal(await colourAt(page, 0.999, 0.25), LIGHT.failed);
});

test("a failure in a lane that is scrolled away has a mark, which leads to it", async (t) => {
    const rows = Array.from({ length: 200 }, (_, lane) => ({
        output: `${lane}.o`,
        start: 0,
        wall: 10,
    }));
    const log = fullLog([...rows, { output: "bad.o", start: 4, wall: 1, status: "1" }]);
    const page = await openReport(t, browser, log);
    assert.equal(await colourAt(page, 0.5, 0.78, "#axis"), LIGHT.failed);
    await page.mouse.click(...(await pointOn(page, "#axis", 0.5, 0.78)));
    assert.equal(await selected(page), "bad.o");
    assert.equal(await colourAt(page, 0.45, 0.995), LIGHT.failed);
});

test("in a low window, a job's name leads to its bar, in the first lane or the last", async (t) => {
    const rows = Array.from({ length: 16 }, (_, lane) => ({
        output: `${lane}.o`,
        start: 0,
        wall: 10,
    }));
    const log = fullLog([...rows, { output: "app", start: 10, wall: 2, kind: "link" }]);
    for (const height of [650, 300]) {
        const page = await openReport(t, browser, log, { viewport: { width: 1366, height } });
        for (const name of ["app", "15.o"]) {
            await page.fill("#search", name);
            await page.locator("#job-rows").getByRole("button", { name, exact: true }).click();
            await painted(page);
            const bar = (await page.locator("#selected").boundingBox()) ?? assert.fail(name);
            assert.ok(bar.y >= 0 && bar.y + bar.height <= height, `${name} at ${bar.y}`);
        }
    }
});

test("a bar that is chosen by key or touch is in the window, with its details", async (t) => {
    const viewport = { width: 1000, height: 420 };
    const page = await openReport(t, browser, largeLog(64, 16, 1), { viewport });
    const assertBothSeen = async () => {
        await painted(page);
        const bar = (await page.locator("#selected").boundingBox()) ?? assert.fail();
        const details = (await page.locator("#selection").boundingBox()) ?? assert.fail();
        assert.ok(bar.y >= 0 && bar.y + bar.height <= details.y, `the bar is at ${bar.y}`);
        assert.ok(details.y + details.height <= viewport.height + 1, `details at ${details.y}`);
    };
    await page.locator("#lanes").click({ position: { x: 2, y: 5 } });
    await assertBothSeen();
    for (let lane = 1; lane < 16; lane++) {
        await page.keyboard.press("ArrowDown");
    }
    await assertBothSeen();
});

test("a link leads to its job from any zoom, and Back returns to the link", async (t) => {
    const viewport = { width: 1000, height: 500 };
    const page = await openReport(t, browser, fullLog(SMALL_BUILD), { viewport });
    for (const key of ["ArrowRight", "+", "+"]) {
        await page.getByRole("application").press(key);
    }
    const link = page.locator('[aria-label="Largest"]').getByRole("button", { name: "app" });
    await link.scrollIntoViewIfNeeded();
    const place = await link.boundingBox();
    await link.click();
    assert.equal(await selected(page), "app");
    assert.equal(await range(page), "2.00 s to 10.00 s");
    await page.evaluate(
        () => new Promise((done) => (addEventListener("popstate", () => done(0)), history.back())),
    );
    await painted(page);
    assert.equal(await page.textContent("#selection"), "");
    assert.ok(Math.abs(((await link.boundingBox())?.y ?? NaN) - (place?.y ?? NaN)) <= 1);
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

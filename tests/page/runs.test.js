// Choosing among several runs, and keeping the reader's choices.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, openReport, painted, tableNames, textsOf } from "./browser.js";
import { fullLog, runRow } from "./logs.js";
import { colourAt, NOTHING, pointOn, range, selected } from "./plot.js";

const browser = await launchBrowser();
after(() => browser.close());

const ALL = { options: ["--run", "all"] };

const DAYS_APART = fullLog([
    { output: "old.o", start: 0, wall: 2, memory: 900, status: "1", run: "monday" },
    { output: "a.o", start: 172_794, wall: 6, memory: 100, run: "wednesday" },
    { output: "b.o", start: 172_794, wall: 3, memory: 50, run: "wednesday" },
]);

test("one run of several looks as it does when it is reported alone", async (t) => {
    const page = await openReport(t, browser, DAYS_APART, ALL);
    assert.equal(await page.inputValue("#run"), "wednesday");
    for (const run of ["monday", "wednesday"]) {
        await page.selectOption("#run", run);
        await painted(page);
        const shown = await page.innerText("main");
        const alone = await openReport(t, browser, DAYS_APART, { options: ["--run", run] });
        await alone.locator("#notes").evaluate((noteOfOtherRuns) => noteOfOtherRuns.remove());
        assert.equal(shown, await alone.innerText("main"));
        await page.bringToFront();
    }
    assert.deepEqual((await textsOf(page, "#headline > div"))[0].slice(0, 2), [
        "Elapsed",
        "6.00 s",
    ]);
    await page.selectOption("#run", "all");
    assert.deepEqual((await textsOf(page, "#headline > div"))[0].slice(0, 2), [
        "Elapsed",
        "48h 00m",
    ]);
    assert.deepEqual(await tableNames(page), ["a.o", "b.o", "old.o"]);
});

test("a run with no jobs is in the menu like any other", async (t) => {
    const log = fullLog(
        [{ output: "a.o", start: 0, wall: 2, run: "full" }],
        [runRow("begin", 9, { run: "idle" }), runRow("end", 10, { run: "idle", status: 0 })],
    );
    const page = await openReport(t, browser, log, ALL);
    assert.deepEqual(await textsOf(page, "#run"), [["All runs", "Run idle", "Run full"]]);
    await page.selectOption("#run", "idle");
    assert.ok(await page.isHidden("#jobs"));
    await page.selectOption("#run", "full");
    assert.deepEqual(await tableNames(page), ["a.o"]);
});

test("a budget that one of the runs had is not given as that of all", async (t) => {
    const log = fullLog([
        { output: "a.o", start: 0, wall: 2, run: "free" },
        { output: "a.o", start: 2, wall: 2, run: "kept", cells: { budget_kib: 512_000 } },
    ]);
    const page = await openReport(t, browser, log, ALL);
    assert.match(await page.innerText("#headline"), /500 MiB\s+in run kept alone/);
    assert.doesNotMatch(await page.innerText("#curves"), /budget/);
});

test("the trend of the full builds is drawn, with their labels and steps", async (t) => {
    const sizes = [100, 100, 200, 200];
    const log = fullLog(
        sizes.map((memory, at) => ({
            output: "a.o",
            start: 9 * at,
            wall: 2,
            memory,
            run: `${at}r`,
        })),
        sizes.flatMap((_, at) => [
            runRow("begin", 9 * at, { run: `${at}r`, detail: `v${at}` }),
            runRow("end", 9 * at + 2, { run: `${at}r`, status: 0 }),
        ]),
    );
    const page = await openReport(t, browser, log);
    const card = page.locator("#trend-cards .card", { hasText: "Largest job" });
    assert.deepEqual(await card.locator("p").allTextContents(), [
        "+100% over 4 full builds.",
        "Stepped at v2: 100 MiB to 200 MiB (+100%).",
    ]);
    assert.equal(await card.locator(".marked").textContent(), "v2: 200 MiB");
    assert.equal(await page.locator("#trend-cards .card").count(), 2);
});

test("of two runs that overlap, only the chosen one is drawn", async (t) => {
    const log = fullLog([
        { output: "one/a.o", start: 0, wall: 2, run: "one" },
        { output: "one/b.o", start: 8, wall: 2, run: "one" },
        { output: "two/a.o", start: 1, wall: 8, run: "two" },
    ]);
    const page = await openReport(t, browser, log, ALL);
    assert.equal(await page.inputValue("#run"), "all");
    await page.selectOption("#run", "one");
    assert.equal(await colourAt(page, 0.55, 0.75), NOTHING);
    await page.mouse.click(...(await pointOn(page, "#lanes", 0.85, 0.75)));
    assert.equal(await selected(page), "one/b.o");
    assert.equal(await page.inputValue("#run"), "one");
});

test("after Back, the menus, the search and the picture are as they were left", async (t) => {
    const page = await openReport(t, browser, DAYS_APART, ALL);
    await page.selectOption("#colouring", "memory");
    await page.selectOption("#run", "all");
    await page.fill("#search", "a.o");
    const legend = await page.innerText("#legend");
    assert.match(legend, /MiB/);
    // A page that is restored whole from the browser's cache would prove nothing.
    await page.evaluate(() => addEventListener("unload", () => {}));
    await page.goto("about:blank");
    await page.goBack();
    assert.equal(await page.inputValue("#run"), "all");
    assert.equal(await page.inputValue("#colouring"), "memory");
    assert.equal(await page.inputValue("#search"), "a.o");
    assert.equal(await page.innerText("#legend"), legend);
    assert.equal(await range(page), "0 s to 48h 00m");
    assert.deepEqual(await tableNames(page), ["a.o"]);
});

test("choices in the address that the page does not have are passed over", async (t) => {
    const page = await openReport(t, browser, DAYS_APART, ALL);
    const address = `${page.url()}#run=gone&colour=plaid&theme=mauve`;
    await page.goto("about:blank");
    await page.goto(address);
    assert.equal(await page.inputValue("#run"), "wednesday");
    assert.equal(await page.inputValue("#colouring"), "kind");
    assert.deepEqual(await tableNames(page), ["a.o", "b.o"]);
});

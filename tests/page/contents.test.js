// What the page says about each sort of log.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
    cardRows,
    launchBrowser,
    openReport,
    scratchFolder,
    tableNames,
    textsOf,
} from "./browser.js";
import { fullLog, SMALL_BUILD } from "./logs.js";

const browser = await launchBrowser();
after(() => browser.close());

test("the figures of a small build are those worked out apart from the code", async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD));
    assert.deepEqual(await textsOf(page, "#headline > div"), [
        ["Elapsed", "10.0 s", ""],
        ["CPU time", "12.6 s", "user plus system"],
        ["Parallelism", "1.4", "on average, 2 at most; one job ran alone for 60% of the time"],
        ["Memory at once", "400 MiB", "upper estimate for these jobs"],
        ["Largest job", "350 MiB", "app"],
        ["Jobs", "4", "none failed"],
    ]);
    assert.deepEqual((await cardRows(page, "Waited on longest"))[1], [
        "src/c.o",
        "3.00 s",
        "4.00 s",
    ]);
    assert.deepEqual(await cardRows(page, "Ran alone"), [
        ["app", "4.00 s", "6.00 s"],
        ["src/c.o", "2.00 s", "4.00 s"],
    ]);
    assert.deepEqual(await cardRows(page, "By kind"), [
        ["compile", "10.0 s", "3", "300 MiB"],
        ["link", "4.00 s", "1", "350 MiB"],
    ]);
    assert.deepEqual((await cardRows(page, "By folder"))[0], ["lib", "6.00 s", "2", "200 MiB"]);
    assert.equal(await page.locator("#failures, #traces").locator("visible=true").count(), 0);
});

test("failures, caches, steps, probes and what was left out are shown", async (t) => {
    const log = fullLog([
        { output: "old.o", start: 0, wall: 1, run: "earlier" },
        { output: "a.o", start: 10, wall: 1, status: "1", launcher: "ccache" },
        { output: "b.o", start: 10, wall: 2, status: "SIGKILL", memory: 2048 },
        { output: "b.s", start: 10, wall: 1, kind: "step", tool: "cc1" },
        { output: "conftest.o", start: 9, wall: 1, kind: "probe" },
    ]);
    const page = await openReport(t, browser, log);
    assert.deepEqual(await textsOf(page, "#failures-list li"), [
        ["b.o", "SIGKILL, likely out of memory, at 2.00 GiB"],
        ["a.o", "exit 1"],
    ]);
    assert.match(await page.innerText("#notes"), /through ccache[^]*1 other run/);
    assert.match(await page.innerText("#headline"), /2 failed, 1 probe apart/);
    assert.deepEqual(await cardRows(page, "By step"), [["cc1", "900 ms", "1", "100 MiB"]]);
    await page.fill("#search", "failed kill");
    assert.deepEqual(await tableNames(page), ["b.o"]);
});

test("five columns give no timeline, and their total is not called wall time", async (t) => {
    const log = '"gcc","a.o",1000000,900000,2048\n"gcc","b.o",3000000,2000000,0\n';
    const page = await openReport(t, browser, log);
    assert.deepEqual(await textsOf(page, "#headline > div"), [
        ["Total time", "4.00 s", "summed over all jobs"],
        ["User time", "2.90 s", "system time is unknown"],
        ["Largest job", "2.00 MiB", "a.o"],
        ["Jobs", "2", ""],
    ]);
    assert.deepEqual(await textsOf(page, "#jobs tr"), [
        ["Job", "Total", "User", "Memory", "Tool"],
        ["b.o", "3.00 s", "2.00 s", "–", "gcc"],
        ["a.o", "1.00 s", "900 ms", "2.00 MiB", "gcc"],
    ]);
    assert.doesNotMatch(await page.innerText("main"), /Timeline|Wall|Elapsed|at once\n|By kind/);
});

test("five columns beside a full log claim no status, host or colour", async (t) => {
    const five = join(scratchFolder(t), "five.csv");
    writeFileSync(five, '"gcc","old.o",9000000,900000,2048\n');
    const options = [five];
    const page = await openReport(t, browser, fullLog(SMALL_BUILD), { options });
    assert.equal(await page.innerText("#subtitle"), "2026-03-01 09:30:00 UTC · alpha · run first");
    assert.match(await page.innerText("#headline"), /none failed of 4 with a status/);
    assert.deepEqual(await textsOf(page, "#legend"), [["compile", "link"]]);
    assert.deepEqual((await textsOf(page, "#job-rows tr"))[4].slice(1, 4), ["–", "–", "9.00 s"]);
});

test("one job that took no time, with unknown memory, makes a sound page", async (t) => {
    const log = fullLog([{ output: "a.o", start: 0, wall: 0, memory: null }]);
    const page = await openReport(t, browser, log);
    assert.deepEqual(await tableNames(page), ["a.o"]);
    assert.doesNotMatch(await page.innerText("main"), /NaN|Infinity|null|undefined|Memory/);
});

test("a log of probes alone says that there are no jobs", async (t) => {
    const log = fullLog([{ output: "conftest.o", start: 0, wall: 1, kind: "probe" }]);
    const page = await openReport(t, browser, log);
    assert.deepEqual(await textsOf(page, "#headline > div"), [["Jobs", "0", "1 probe apart"]]);
    assert.deepEqual(await page.getByRole("heading").allTextContents(), ["Build report"]);
});

test("names stay text, whatever they hold", async (t) => {
    const names = ["</script><script>alert(1)</script>", "<!--<script>", "<img src=x>", "\"'&amp;"];
    const rows = [...names, "caf\xff\x1b.o"].map((output, start) => ({ output, start, wall: 1 }));
    const log = fullLog(rows.map((row) => ({ ...row, status: "1", host: "<b>", tool: "<i>" })));
    const page = await openReport(t, browser, Buffer.from(log, "latin1"));
    assert.deepEqual(await tableNames(page), [...names, "caf\\xff\\x1b.o"]);
    await page.locator("#job-rows button").first().click();
    assert.equal(await page.textContent("#selection .job-title"), names[0]);
    assert.match(await page.innerText("#subtitle"), /<b>/);
    assert.equal(await page.locator("img, i, main script").count(), 0);
});

test("the table sorts with unknown figures last, searches, and turns pages", async (t) => {
    const rows = Array.from({ length: 30 }, (_, index) => ({
        output: `${index < 10 ? "Lib" : "src"}/${index}.o`,
        start: index,
        wall: index + 1,
        memory: index === 0 ? null : 100 - index,
    }));
    const page = await openReport(t, browser, fullLog(rows));
    assert.equal((await tableNames(page))[0], "src/29.o");

    const memory = page.locator("#job-headings").getByRole("button", { name: "Memory" });
    await memory.press("Enter");
    assert.equal((await tableNames(page))[0], "Lib/1.o");
    await memory.press("Enter");
    assert.equal(await page.textContent('[aria-sort="ascending"]'), "Memory");
    await page.click("#next");
    assert.deepEqual((await tableNames(page)).slice(-2), ["Lib/1.o", "Lib/0.o"]);
    assert.equal(await page.textContent("#job-count"), "16–30 of 30 jobs");

    await page.fill("#search", "GCC lib/ 7");
    assert.deepEqual(await tableNames(page), ["Lib/7.o"]);
    await page.fill("#search", "(");
    assert.equal(await page.textContent("#job-count"), "0 matching jobs");
});

test("--sort and --by set the table's order and the grouping", async (t) => {
    const options = ["--sort", "memory", "--by", "tool"];
    const page = await openReport(t, browser, fullLog(SMALL_BUILD), { options });
    assert.deepEqual(await tableNames(page), ["app", "src/c.o", "lib/b.o", "lib/a.o"]);
    assert.deepEqual((await cardRows(page, "By tool"))[1], ["clang", "4.00 s", "1", "300 MiB"]);
});

/** @typedef {[name: string, start: number, length: number, detail: string]} ClangEvent */

/**
 * The log of one job, which leaves a time trace of these events. Their times are in milliseconds.
 * @param {import("node:test").TestContext} t
 * @param {ClangEvent[]} events
 */
function logWithTrace(t, events) {
    /** @type {ClangEvent} */
    const whole = ["ExecuteCompiler", 0, 800, ""];
    const traceEvents = [...events, whole].map(([name, start, length, detail]) => {
        return { ph: "X", name, ts: start * 1000, dur: length * 1000, args: { detail } };
    });
    const beginningOfTime = Date.parse("2026-03-01T09:30:00.001Z") * 1000;
    const folder = scratchFolder(t);
    writeFileSync(join(folder, "a.json"), JSON.stringify({ traceEvents, beginningOfTime }));
    return fullLog([{ output: join(folder, "a.o"), source: "a.c", start: 0, wall: 1 }]);
}

test("clang's time traces give its two ends and what cost most", async (t) => {
    /** @type {ClangEvent[]} */
    const events = [
        ["Source", 150, 100, "/inner.h"],
        ["Source", 100, 300, "/outer.h"],
        ["InstantiateClass", 400, 50, "std::vector<int, std::allocator<int>>"],
        ["Frontend", 0, 600, ""],
        ["OptFunction", 700, 70, "_Z4stepi"],
        ["Backend", 600, 200, ""],
    ];
    const log = logWithTrace(t, events);
    const page = await openReport(t, browser, log);
    assert.deepEqual(await textsOf(page, "#traces .legend"), [
        ["Front end 600 ms (75%)", "Back end 200 ms (25%)"],
    ]);
    const headers = page.locator('[aria-label="Headers"]');
    assert.deepEqual(await headers.locator(".path, summary, td").allTextContents(), [
        ...["/outer.h", "through a.c", "300 ms", "200 ms", "1"],
        ...["/inner.h", "through a.c → outer.h", "100 ms", "100 ms", "1"],
    ]);
    assert.deepEqual(await cardRows(page, "Templates"), [
        ["std::vector<int>", "50.0 ms", "50.0 ms", "1"],
    ]);
    assert.deepEqual(await cardRows(page, "Functions"), [["step(int)", "70.0 ms", "1"]]);
});

test("long templates are cut in the middle, unless that is where two differ", async (t) => {
    const names = ["A", "B"].map((middle) => `F<${"x".repeat(200)}${middle}${"y".repeat(200)}>`);
    const other = `G<${"z".repeat(400)}, End>`;
    /** @type {ClangEvent[]} */
    const events = [...names, other].map((name, index) => [
        "InstantiateClass",
        100 * index,
        90 - index,
        name,
    ]);
    const page = await openReport(t, browser, logWithTrace(t, events));
    const shown = page.locator('[aria-label="Templates"] .code');
    const texts = await shown.allInnerTexts();
    assert.deepEqual(texts.slice(0, 2), names);
    assert.match(texts[2], /^G<z{100,120}, End>$/);
    await shown.last().click();
    assert.equal(await shown.last().innerText(), other);
});

test("a narrow window does not scroll sideways, even with long names", async (t) => {
    const long = "long".repeat(60);
    const row = { output: `${long}/${long}.o`, start: 0, wall: 9, status: "1", run: long };
    const log = fullLog([...SMALL_BUILD, { ...row, host: long }]);
    const viewport = { width: 320, height: 640 };
    const page = await openReport(t, browser, log, { viewport, options: ["--run", "all"] });
    await page.locator("#failures-list button").click();
    assert.equal(
        await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth),
        0,
    );
});

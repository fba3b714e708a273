// What the page shows of a build that `run` watched: true memory, the budget, unfinished jobs, the
// critical path and the predictions.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
    cardRows,
    launchBrowser,
    openReport,
    runReport,
    scratchFolder,
    tableNames,
    textsOf,
} from "./browser.js";
import { fullLog, runRow, SMALL_BUILD } from "./logs.js";
import { colourAt, LIGHT, pointOn, range } from "./plot.js";
/** @import { Page } from "playwright-core" */

const browser = await launchBrowser();
after(() => browser.close());

const MIB = 1024;

/**
 * A headline's figure and remark.
 * @param {Page} page
 * @param {string} label
 */
async function headline(page, label) {
    return (await textsOf(page, "#headline > div")).find((one) => one[0] === label)?.slice(1);
}

/** @param {Page} page */
function readings(page) {
    return page.locator(".reading b").allTextContents();
}

test("measured memory takes the place of the estimate, and unseen CPU time is told", async (t) => {
    const log = fullLog(SMALL_BUILD, [
        runRow("begin", -0.5),
        runRow("memory", 0, { memory_kib: 120 * MIB }),
        runRow("memory", 4, { memory_kib: 370 * MIB }),
        runRow("end", 10.5, { status: 0, elapsed_us: 11e6, cpu_us: 21e6 }),
    ]);
    const page = await openReport(t, browser, log);
    assert.deepEqual(await headline(page, "Memory at once"), ["370 MiB", "measured"]);
    assert.deepEqual(await headline(page, "CPU time"), ["12.6 s", "and 8.40 s in no job"]);
    assert.equal((await headline(page, "Elapsed"))?.[0], "11.0 s");
    assert.equal(await page.innerText("#notes"), "Another 8.40 s of CPU time (40%) is in no job.");
    assert.doesNotMatch(await page.innerText("main"), /estimate/);
    await page.mouse.move(...(await pointOn(page, "#lanes", 0.3, 0.25)));
    assert.deepEqual(await readings(page), ["2 here", "120 MiB here"]);
});

test("the build's memory is unknown until it was first measured", async (t) => {
    const log = fullLog(SMALL_BUILD, [
        runRow("begin", 0),
        runRow("memory", 4, { memory_kib: 370 * MIB }),
        runRow("end", 10, { status: 0 }),
    ]);
    const page = await openReport(t, browser, log);
    await page.mouse.move(...(await pointOn(page, "#lanes", 0.3, 0.25)));
    assert.deepEqual(await readings(page), ["2 here", "unknown here"]);
});

test("sampled jobs are marked, and their peaks are no upper estimate", async (t) => {
    const sampled = { output: "s.o", start: 0, wall: 20, cells: { watch: "sample" } };
    const page = await openReport(t, browser, fullLog([...SMALL_BUILD, sampled]));
    const [first, second] = await textsOf(page, "#job-rows tr");
    assert.deepEqual(first.slice(0, 5), ["s.o", "ok", "≈ 20.0 s", "≈ 18.0 s", "≈ 100 MiB"]);
    assert.equal(second[2], "4.00 s");
    assert.deepEqual(await headline(page, "Jobs"), ["5", "none failed, 1 sampled (≈)"]);
    assert.doesNotMatch(await page.innerText("main"), /estimate/);
    await page.fill("#search", "sampled");
    assert.deepEqual(await tableNames(page), ["s.o"]);
});

const KILLED_RUN = [
    runRow("begin", 0),
    runRow("running", 5, { process: 71, detail: "big.o", memory_kib: 2048 * MIB }),
    runRow("memory", 5, { memory_kib: 400 * MIB }),
    runRow("memory", 20, { memory_kib: 2100 * MIB }),
];

test("a run that never finished names its running jobs, and draws them to the end", async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD, KILLED_RUN));
    assert.match(await page.innerText("#unfinished"), /^1 job that never ended[^]*--memory/);
    assert.match(await page.innerText("#notes"), /^This run never finished/);
    assert.deepEqual(await textsOf(page, "#unfinished-list li"), [
        ["big.o", "running for 15.0 s, at 2.00 GiB"],
    ]);
    assert.deepEqual(await headline(page, "Memory at once"), ["2.05 GiB", "measured so far"]);
    assert.equal(await range(page), "0.0 s to 20.0 s");
    assert.equal(await colourAt(page, 0.95, 0.25), LIGHT.unfinished);
    assert.deepEqual((await textsOf(page, "#job-rows tr"))[0].slice(0, 3), [
        "big.o",
        "unfinished",
        "≥ 15.0 s",
    ]);
});

test("a job that was still held is not shown as running", async (t) => {
    const held = runRow("running", 12, { process: 72, detail: "held.o", status: "held" });
    const page = await openReport(t, browser, fullLog(SMALL_BUILD, [...KILLED_RUN, held]));
    assert.deepEqual((await textsOf(page, "#unfinished-list li"))[1], [
        "held.o",
        "held for 8.00 s",
    ]);
    await page.mouse.move(...(await pointOn(page, "#lanes", 0.75, 0.25)));
    assert.deepEqual((await readings(page)).slice(0, 2), ["1 here", "1 here"]);
    await page.fill("#search", "failed");
    assert.deepEqual(await tableNames(page), []);
});

test("a run in which no job ended still has a timeline", async (t) => {
    const page = await openReport(
        t,
        browser,
        fullLog(
            [],
            KILLED_RUN.map((row) => ({ wall_us: "", user_us: "", peak_kib: "", ...row })),
        ),
    );
    assert.equal(await colourAt(page, 0.95, 0.5), LIGHT.unfinished);
    assert.doesNotMatch(await page.innerText("main"), /NaN|Infinity|null|undefined/);
});

test("a budget is drawn, with the jobs that it held back", async (t) => {
    const budget = { budget_kib: 500 * MIB };
    const held = {
        output: "held.o",
        start: 6,
        wall: 2,
        cells: { ...budget, held_us: 3e6, retries: 1 },
    };
    const page = await openReport(t, browser, fullLog([...SMALL_BUILD, held]));
    assert.deepEqual(await headline(page, "Memory budget"), [
        "500 MiB",
        "1 job waited 3.00 s in all, with 1 retry",
    ]);
    assert.equal(await colourAt(page, 0.001, 0, "#curves canvas:last-child"), LIGHT.ink);
    await page.mouse.move(...(await pointOn(page, "#lanes", 0.45, 0.25)));
    assert.deepEqual(await readings(page), ["1 here", "1 here", "300 MiB here"]);

    await page.mouse.move(...(await pointOn(page, "#lanes", 0.7, 0.75)));
    assert.match(await page.innerText("#tooltip"), /Held for\s+3.00 s\s+Retries\s+1/);
    const [[waitStart], [expected]] = [
        await pointOn(page, "#wait", 0, 0),
        await pointOn(page, "#lanes", 0.3, 0),
    ];
    assert.ok(Math.abs(waitStart - expected) <= 1);
});

/** Ninja at -j2 runs eight short compiles and a long one, and then links them. */
const CHAIN = fullLog(
    [
        ...Array.from({ length: 8 }, (_, index) => ({
            output: `${index}.o`,
            start: index & ~1,
            wall: 2,
        })),
        { output: "long.o", start: 8, wall: 8 },
        { output: "app", start: 16, wall: 4, kind: "link" },
    ].map((row) => ({
        ...row,
        source: row.output.replace(/o$|app/, "c"),
        cells: { ancestors: `ninja:9:${Date.parse("2026-03-01T09:30:00Z")}` },
    })),
    [
        runRow("begin", 0, { cores: 8 }),
        runRow("end", 20, { status: 0, slots: 2, elapsed_us: 20e6 }),
    ],
);

test("the advice, the critical path and the predictions are the JSON report's", async (t) => {
    const report = JSON.parse(runReport(scratchFolder(t), CHAIN, ["-f", "json"]));
    const page = await openReport(t, browser, CHAIN);
    /** @type {(list: Record<string, unknown>[], key: string) => unknown[]} */
    const pluck = (list, key) => list.map((item) => item[key]);
    assert.ok(report.advice.length > 0);
    assert.deepEqual(
        await page.locator("#advice li").allTextContents(),
        pluck(report.advice, "text"),
    );
    assert.deepEqual(await cardRows(page, "Critical path"), [
        ["long.o", "8.00 s", "8.00 s"],
        ["app", "4.00 s", "16.00 s"],
    ]);
    assert.match(
        (await page.getAttribute(".chart", "aria-label")) ?? "",
        /^-j1: 28.0 s, -j2: 20.0 s, .*: 12.0 s$/,
    );
    assert.equal(await page.locator(".chart circle").count(), report.predicted.length);
    assert.equal(await page.locator(".chart text").count(), 2 * report.predicted.length);

    assert.equal(await colourAt(page, 0.65, 0.44), LIGHT.ink);
    assert.equal(await colourAt(page, 0.35, 0.44), LIGHT.compile);
    await page.fill("#search", "critical path");
    assert.deepEqual(await tableNames(page), ["long.o", "app"]);
    await page.fill("#search", "path");
    assert.deepEqual(await tableNames(page), []);
});

test("a long critical path is folded, opens, and adds up", async (t) => {
    const walls = [1, 9, 1, 2, 1, 8, 3];
    const log = fullLog(
        walls.map((wall, at) => ({
            output: `${at}.o`,
            start: walls.slice(0, at).reduce((sum, one) => sum + one, 0),
            wall,
            cells: { ancestors: `make:8:${Date.parse("2026-03-01T09:30:00Z")} sh:9:0` },
        })),
        [runRow("begin", 0, { cores: 8 }), runRow("end", 25, { status: 0, slots: 2 })],
    );
    const page = await openReport(t, browser, log, { options: ["--top", "2"] });
    const shown = async () => (await cardRows(page, "Critical path")).map((row) => row.slice(0, 2));
    assert.deepEqual(await shown(), [
        ["1 shorter job", "1.00 s"],
        ["1.o", "9.00 s"],
        ["3 shorter jobs", "4.00 s"],
        ["5.o", "8.00 s"],
        ["1 shorter job", "3.00 s"],
    ]);
    assert.deepEqual(await textsOf(page, '[aria-label="Critical path"] tfoot tr'), [
        ["In all, 7 jobs", "25.0 s"],
    ]);
    await page.getByText("3 shorter jobs").click();
    assert.deepEqual((await shown()).slice(2, 5), [
        ["2.o", "1.00 s"],
        ["3.o", "2.00 s"],
        ["4.o", "1.00 s"],
    ]);
});

test("a log that gives no critical path says why", async (t) => {
    const page = await openReport(t, browser, fullLog(SMALL_BUILD));
    assert.match(await page.innerText("#rankings"), /No critical path/);
    assert.equal(await page.locator("#advice, .chart").locator("visible=true").count(), 0);
});

test("headers are listed by what a change rebuilds, the project's own first", async (t) => {
    // Of the headers 0 and 1, "=>" is both and "<" is the first: see record/header_set.h.
    const log = fullLog(
        [
            { output: "a.o", start: 0, wall: 2, cells: { headers: "d:=>" } },
            { output: "b.o", start: 0, wall: 3, cells: { headers: "d:<" } },
        ],
        [runRow("files", 0, { headers: "d:=>", detail: "/usr/include/stdio.h\t/project/own.h" })],
    );
    const page = await openReport(t, browser, log);
    assert.deepEqual(await cardRows(page, "Cost of changing a header"), [
        ["own.h", "1.80 s", "1"],
        ["/usr/include/stdio.h", "4.50 s", "2"],
    ]);

    await page.getByRole("button", { name: "own.h" }).click();
    assert.deepEqual(await tableNames(page), ["a.o"]);
    assert.equal(await page.textContent("#only"), "Compiles that read own.h");
    await page.locator("#job-rows button").click();
    await page.getByText("Read 2 headers").click();
    await page.locator("#selection").getByRole("button", { name: "/usr/include/stdio.h" }).click();
    assert.deepEqual(await tableNames(page), ["b.o", "a.o"]);
    await page.reload();
    assert.equal(await page.innerText("#found"), "2 of 2 jobs");
    await page.click("#only");
    assert.equal(await page.innerText("#found"), "");

    await page.getByLabel("Find a header").fill("OWN");
    await page.locator(".whole .headers button").click();
    assert.deepEqual(await tableNames(page), ["a.o"]);
});

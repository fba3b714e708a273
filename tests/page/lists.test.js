// The lists and the table: their order, their search, and names that are too long for them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { cardRows, launchBrowser, openReport, painted, tableNames } from "./browser.js";
import { fullLog, largeLog } from "./logs.js";
/** @import { Locator } from "playwright-core" */

const browser = await launchBrowser();
after(() => browser.close());

const LOW = { width: 1280, height: 500 };
const PHONE = { viewport: { width: 390, height: 800 } };

/**
 * For each name, whether some of it is cut off.
 * @param {Locator} names
 */
function areCut(names) {
    return names.evaluateAll((all) =>
        all.map((name) =>
            [name, ...name.children].some((part) => part.scrollWidth > part.clientWidth + 1),
        ),
    );
}

test("a search finds jobs by how they ended", async (t) => {
    const statuses = ["0", "1", "127", "137", "SIGKILL", "SIGSEGV", "3221225477"];
    const rows = statuses.map((status, index) => ({
        output: `exit/${index}.o`,
        start: 0,
        wall: 1,
        status,
    }));
    const page = await openReport(t, browser, fullLog(rows));
    for (const [query, found] of Object.entries({
        "exit 1": [1],
        "Exit  127": [2],
        killed: [3, 4],
        "out of memory": [3, 4],
        "out of memory sigkill": [4],
        "0xC0000005": [6],
    })) {
        await page.fill("#search", query);
        assert.deepEqual(
            await tableNames(page),
            found.map((index) => `exit/${index}.o`),
            query,
        );
    }
});

test("jobs sort by name as they are shown: by file, in any case, with numbers in order", async (t) => {
    const names = ["z/a.o", "a/B.o", "b/B.o", "m/b2.o", "c/b10.o", "c.o"];
    const rows = names.map((output, index) => ({ output, start: 0, wall: index + 1 }));
    const page = await openReport(t, browser, fullLog(rows));
    await page.locator("#job-headings").getByRole("button", { name: "Job" }).click();
    assert.deepEqual(await tableNames(page), names);
});

test("the moments between one job and the next are not listed as running alone", async (t) => {
    const log = fullLog([
        { output: "long.o", start: 0, wall: 10 },
        { output: "a.o", start: 0, wall: 4 },
        { output: "b.o", start: 4.001, wall: 3.999 },
    ]);
    const page = await openReport(t, browser, log);
    assert.deepEqual(await cardRows(page, "Ran alone"), [["long.o", "2.00 s", "8.00 s"]]);
});

test("in a narrow window, what tells two names apart is not cut", async (t) => {
    const long = "generated_protocol_messages_for_the_service";
    const names = [
        `${long}_a.o`,
        `${long}_b.o`,
        `${long}/debug/${long}/x.o`,
        `${long}/release/${long}/x.o`,
    ];
    const rows = names.map((output) => ({ output, start: 0, wall: 1, status: "1" }));
    const page = await openReport(t, browser, fullLog(rows), PHONE);
    const cut = await areCut(page.locator(".path, .label"));
    assert.ok(cut.length > 4 * names.length);
    assert.ok(!cut.includes(true));
});

test("a name that is cut, and leads nowhere else, opens at a click", async (t) => {
    const log = `"gcc","${"folder/".repeat(20)}a.o",1000,900,2048\n`;
    const page = await openReport(t, browser, log, PHONE);
    const name = page.locator('[aria-label="Largest"] .path');
    assert.deepEqual(await areCut(name), [true]);
    await name.click();
    assert.deepEqual(await areCut(name), [false]);
});

test("lists have a limit, and the table has every job", async (t) => {
    const log = Array.from(
        { length: 1003 },
        (_, index) => `"gcc","f${index}/${index}.o",1,1,1\n`,
    ).join("");
    const page = await openReport(t, browser, log);
    assert.equal(await page.textContent("#job-count"), "1–15 of 1,003 jobs");
    assert.equal((await cardRows(page, "By folder")).length, 11);
    await page.locator('[aria-label="By folder"]').getByText("and 993 more").press("Enter");
    assert.equal((await cardRows(page, "By folder")).length, 200);
    assert.equal(await page.locator('[aria-label="By folder"] tr:focus').count(), 1);
    assert.match(await page.innerText('[aria-label="By folder"] + p'), /^803 more are left out/);

    const all = await openReport(t, browser, log, { options: ["--top", "all"] });
    assert.equal((await cardRows(all, "By folder")).length, 1000);
    assert.match(await all.innerText('[aria-label="By folder"] + p'), /^3 more are left out/);
});

test("the list of failures opens", async (t) => {
    const rows = Array.from({ length: 250 }, (_, start) => ({
        output: `${start}.o`,
        start,
        wall: 1,
        status: "1",
    }));
    const page = await openReport(t, browser, fullLog(rows));
    await page.locator("#failures-list").getByText("and 240 more").click();
    assert.equal(await page.locator("#failures-list .path").count(), 250);
});

test("a search finds only what a row shows", async (t) => {
    const log = fullLog([
        { output: "path.o", start: 0, wall: 3 },
        { output: "b.o", start: 0, wall: 2, status: "SIGKILL" },
        { output: "c.o", start: 0, wall: 1, source: "hidden.c", cells: { held_us: 5 } },
    ]);
    const page = await openReport(t, browser, log);
    for (const [query, found] of Object.entries({
        ok: ["path.o", "c.o"],
        memory: [],
        hel: [],
        held: ["c.o"],
        hidden: ["c.o"],
    })) {
        await page.fill("#search", query);
        assert.deepEqual(await tableNames(page), found, query);
    }
    assert.equal(await page.innerText("#job-rows .tag"), "hidden.c, held");
});

test("the search box stays where it is, and in sight of what it filters", async (t) => {
    const page = await openReport(t, browser, largeLog(200, 4, 1), { viewport: LOW });
    const top = async () => (await page.locator("#search").boundingBox())?.y ?? NaN;
    for (const part of ["#plot", "#job-count"]) {
        await page.fill("#search", "");
        await page.locator(part).evaluate((one) => one.scrollIntoView({ block: "end" }));
        const before = await top();
        assert.ok(before >= 0 && before < LOW.height, part);
        await page.keyboard.type("file17");
        await painted(page);
        assert.equal(await top(), before, part);
        assert.equal(await page.innerText("#found"), "11 of 200 jobs");
    }
});

test("the table's order is that of --sort, and a chosen one outlasts a reload", async (t) => {
    const log = fullLog([
        { output: "a.o", start: 0, wall: 9, memory: 1, cells: { user_us: 1e6 } },
        { output: "b.o", start: 0, wall: 3, memory: 3 },
        { output: "c.o", start: 0, wall: 2, memory: 2 },
    ]);
    const page = await openReport(t, browser, log, { options: ["--sort", "user"] });
    assert.equal(await page.textContent("[aria-sort]"), "User");
    assert.deepEqual(await tableNames(page), ["b.o", "c.o", "a.o"]);
    await page.locator("#job-headings").getByRole("button", { name: "Memory" }).dblclick();
    await page.reload();
    assert.deepEqual(await tableNames(page), ["a.o", "c.o", "b.o"]);
});

// Why a build did its work, from the log of a real one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { cardRows, launchBrowser, openReport, scratchFolder, tableNames } from "./browser.js";

const browser = await launchBrowser();
after(() => browser.close());

test("each cause leads to its jobs", async (t) => {
    const folder = scratchFolder(t);
    const wrapper = join(dirname(process.env.PROCSTAT_BUILD ?? ""), "procstat-cc");
    const log = join(folder, "log.csv");
    const build = (/** @type {string} */ run) => {
        const env = {
            ...process.env,
            PROCSTAT_LOG: log,
            PROCSTAT_RUN: run,
            XDG_STATE_HOME: folder,
        };
        for (const source of ["a.c", "b.c", "c.c"]) {
            execFileSync(wrapper, ["-MD", "-c", source], { cwd: folder, env });
        }
    };
    writeFileSync(join(folder, "<b>.h"), "");
    writeFileSync(join(folder, "a.c"), '#include "<b>.h"\n');
    writeFileSync(join(folder, "b.c"), '#include "<b>.h"\n');
    writeFileSync(join(folder, "c.c"), "int c;\n");
    build("first");
    const first = await openReport(t, browser, readFileSync(log));
    assert.deepEqual(await cardRows(first, "Why it rebuilt"), []);

    writeFileSync(join(folder, "c.c"), "int c = 1;\n");
    const now = (Date.now() + 1) / 1000;
    utimesSync(join(folder, "<b>.h"), now, now);
    build("second");
    const page = await openReport(t, browser, readFileSync(log));
    await page.getByRole("button", { name: /^<b>\.h was (touched|written)/ }).click();
    assert.deepEqual((await tableNames(page)).sort(), ["a.o", "b.o"]);
    await page.getByRole("button", { name: /^c\.c (changed|was given)/ }).click();
    assert.deepEqual(await tableNames(page), ["c.o"]);
});

// The page's units, at the edges where rounding changes them.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
    formatMemory,
    formatMoment,
    formatShare,
    formatTime,
} from "../../profiler/output/page/assets/scripts/units.js";

test("a time never rounds up to the next unit's threshold", () => {
    const times = [null, 999, 999_499, 999_500, 59_949_999, 59_950_000, 3_599_500_000];
    const texts = ["–", "999 µs", "999 ms", "1.00 s", "59.9 s", "1m 00s", "1h 00m"];
    assert.deepEqual(times.map(formatTime), texts);
});

test("memory keeps to three digits", () => {
    const sizes = [null, 999, 1000, 102_400, 1_023_500, 2 ** 31];
    const texts = ["–", "999 KiB", "0.98 MiB", "100 MiB", "0.98 GiB", "2.00 TiB"];
    assert.deepEqual(sizes.map(formatMemory), texts);
});

test("an exact half rounds as it does in the text report", () => {
    assert.deepEqual([47_360, 47_872, 103_936].map(formatMemory), [
        "46.2 MiB",
        "46.8 MiB",
        "102 MiB",
    ]);
    assert.deepEqual([0, 1125, 1375, 100_500].map(formatTime), [
        "0 s",
        "1.12 ms",
        "1.38 ms",
        "100 ms",
    ]);
    assert.deepEqual([formatShare(1, 8), formatShare(3, 8)], ["12%", "38%"]);
});

test("a moment has the digits that its precision needs", () => {
    assert.equal(formatMoment(1_250_000, 50_000), "1.25 s");
    assert.equal(formatMoment(59_999_000, 10_000), "1m 00.00s");
    assert.equal(formatMoment(125_500_000, 500_000), "2m 05.5s");
    assert.equal(formatMoment(3_720_000_000, 120_000_000), "1h 02m");
    assert.equal(formatMoment(3_600_000_001, 1), "1h 00m 00.000001s");
});

// What a reader must see before the timeline: what went wrong, what to do, and the notes.
import { listedJobs } from "./data.js";
import { byId, element } from "./dom.js";
import { fullStatus, jobLink } from "./job.js";
import { fillList } from "./more.js";
import { formatCount, formatMemory, formatTime } from "./units.js";
/** @import { Build, Job } from "./data.js" */
/** @import { Report } from "./report.js" */

// The largest come first, and the culprit is among those.
const MOST_UNFINISHED_LISTED = 16;

/** @param {Build} build */
export function showSummary(build) {
    const { report } = build;
    if (build.jobs.length > report.jobs) {
        showUnfinished(build);
    }
    if (report.failed) {
        showFailures(build, report.failed);
    }
    if (report.advice.length > 0) {
        byId("advice-list").append(...report.advice.map(adviceItem));
        byId("advice").hidden = false;
    }
    const notes = [...report.warnings, ...report.notes, ...traceNotes(report)];
    byId("notes").append(...notes.map((note) => element("li", {}, note)));
    byId("notes").hidden = notes.length === 0;
}

/** @param {Report["advice"][number]} advice */
function adviceItem({ text, paste }) {
    const lines = element("pre", { tabindex: "0" }, paste?.join("\n") ?? "");
    const summary = element("summary", {}, "The lines to paste");
    return element(
        "li",
        {},
        text,
        paste ? element("details", { class: "chain" }, summary, lines) : "",
    );
}

/** @param {Report} report */
function* traceNotes({ time_traces: traces }) {
    if (traces?.stale) {
        yield `Passed over ${formatCount(traces.stale, "stale time trace")} (from another build).`;
    }
    if (traces?.skipped.length) {
        yield `Passed over ${formatCount(traces.skipped.length, "unreadable time trace")}.`;
    }
}

/**
 * Lists some jobs, each with a remark.
 * @param {HTMLElement} list
 * @param {{jobs: Job[], shown: number, remark: (job: Job) => string}} subject
 */
function listTrouble(list, { jobs, shown, remark }) {
    fillList(list, jobs, shown, (job) => [
        jobLink(job),
        element("span", { class: "bad" }, remark(job)),
    ]);
}

/**
 * @param {Report} report
 * @param {HTMLElement} section
 */
function pointToBudget(report, section) {
    if (report.budget_kib === null) {
        const command = element("code", {}, "procstat-build run --memory SIZE");
        section.append(
            element("p", {}, "If memory ran out, ", command, " keeps a build within that size."),
        );
    }
}

/** @param {Build} build */
function showUnfinished({ report, jobs }) {
    const running = jobs.slice(report.jobs);
    const subject = {
        jobs: running,
        shown: MOST_UNFINISHED_LISTED,
        remark: (/** @type {Job} */ { wall, memory, context }) =>
            `${context.waiting ? "held" : "running"} for ${formatTime(wall)}` +
            (memory ? `, at ${formatMemory(memory)}` : ""),
    };
    listTrouble(byId("unfinished-list"), subject);
    if (!report.still_going) {
        pointToBudget(report, byId("unfinished"));
    }
    const state = report.still_going ? "still going" : "that never ended";
    byId("unfinished-title").textContent = `${formatCount(running.length, "job")} ${state}`;
    byId("unfinished").classList.toggle("failures", !report.still_going);
    byId("unfinished").hidden = false;
}

/**
 * @param {Build} build
 * @param {number} count
 */
function showFailures(build, count) {
    // The report's list has the likeliest causes first, and may end before the rest.
    const failed = build.jobs.filter((job) => job.context.failed);
    const jobs = [...new Set([...listedJobs(build, "failures"), ...failed])];
    const remark = (/** @type {Job} */ job) =>
        fullStatus(job) + (job.killed && job.memory ? `, at ${formatMemory(job.memory)}` : "");
    listTrouble(byId("failure-list"), { jobs, shown: build.shown, remark });
    if (jobs.some((job) => job.killed)) {
        pointToBudget(build.report, byId("failures"));
    }
    byId("failures-title").textContent = `${formatCount(count, "job")} failed`;
    byId("failures").hidden = false;
}

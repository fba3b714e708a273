// What a reader must see before the timeline: what went wrong, what to do, and the notes.
import { listedJobs } from "./data.js";
import { byId, element } from "./dom.js";
import { fullStatus, jobLink } from "./job.js";
import { tellNamesApart } from "./names.js";
import { formatCount, formatMemory, formatNumber, formatShare, formatTime } from "./units.js";
/** @import { Build, Job } from "./data.js" */
/** @import { Reveal } from "./job.js" */
/** @import { Report } from "./report.js" */

// The largest come first, and the culprit is among those.
const MOST_UNFINISHED_LISTED = 16;

/**
 * @param {Build} build
 * @param {Reveal} reveal
 */
export function showSummary(build, reveal) {
    const { report } = build;
    if (report.finished === false) {
        showUnfinished(build, reveal);
    }
    if (report.failed) {
        showFailures(build, report.failed, reveal);
    }
    if (report.advice.length > 0) {
        byId("advice-list").append(...report.advice.map(({ text }) => element("li", {}, text)));
        byId("advice").hidden = false;
    }
    const notes = [...unaccountedNotes(report), ...report.notes, ...traceNotes(report)];
    byId("notes").append(...notes.map((note) => element("li", {}, note)));
    byId("notes").hidden = notes.length === 0;
}

/** @param {Report} report */
function* unaccountedNotes(report) {
    if (report.much_cpu_is_unaccounted) {
        const time = report.unaccounted_cpu_us ?? 0;
        const share = formatShare(time, report.command_cpu_us ?? 0);
        yield `Another ${formatTime(time)} of CPU time (${share}) is in no job.`;
    }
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
 * Lists some jobs, each with a remark, and says how to find the rest.
 * @param {HTMLElement} list
 * @param {{jobs: Job[], count: number, word: string, remark: (job: Job) => string}} subject
 * @param {Reveal} reveal
 */
function listTrouble(list, { jobs, count, word, remark }, reveal) {
    for (const job of jobs) {
        const cause = element("span", { class: "bad" }, remark(job));
        list.append(element("li", {}, jobLink(job, reveal), cause));
    }
    tellNamesApart(list);
    if (count > jobs.length) {
        const text = `and ${formatNumber(count - jobs.length)} more: search the jobs for “${word}”`;
        list.append(element("li", { class: "faint" }, text));
    }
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

/**
 * @param {Build} build
 * @param {Reveal} reveal
 */
function showUnfinished({ report, jobs }, reveal) {
    const running = jobs.slice(report.jobs);
    const subject = {
        jobs: running.slice(0, MOST_UNFINISHED_LISTED),
        count: running.length,
        word: "unfinished",
        remark: (/** @type {Job} */ { wall, memory }) =>
            `running for ${formatTime(wall)}` + (memory ? `, at ${formatMemory(memory)}` : ""),
    };
    listTrouble(byId("unfinished-list"), subject, reveal);
    if (running.length > 0 && !report.still_going) {
        pointToBudget(report, byId("unfinished"));
    }
    const which = report.runs.length > 1 ? "A run" : "This run";
    const state = report.still_going ? "is still going" : "never finished";
    byId("unfinished-title").textContent = `${which} ${state}`;
    byId("unfinished").classList.toggle("failures", !report.still_going);
    byId("unfinished").hidden = false;
}

/**
 * @param {Build} build
 * @param {number} count
 * @param {Reveal} reveal
 */
function showFailures(build, count, reveal) {
    const jobs = listedJobs(build, "failures");
    const remark = (/** @type {Job} */ job) =>
        fullStatus(job) + (job.killed && job.memory ? `, at ${formatMemory(job.memory)}` : "");
    listTrouble(byId("failure-list"), { jobs, count, word: "failed", remark }, reveal);
    if (jobs.some((job) => job.killed)) {
        pointToBudget(build.report, byId("failures"));
    }
    byId("failures-title").textContent = `${formatCount(count, "job")} failed`;
    byId("failures").hidden = false;
}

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
    const { report, findings } = build;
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
    const notes = [...report.warnings, ...report.notes, findings.traces_passed_over].filter(
        (note) => note !== null,
    );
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

/**
 * Lists some jobs, each with a remark.
 * @param {string} section
 * @param {{title: string, jobs: Job[], shown: number, hint: string | null}} subject
 * @param {(job: Job) => string} remark
 */
function showTrouble(section, { title, jobs, shown, hint }, remark) {
    byId(`${section}-title`).textContent = title;
    fillList(byId(`${section}-list`), jobs, shown, (job) => [
        jobLink(job),
        element("span", { class: "bad" }, remark(job)),
    ]);
    // A command in it stands between backticks.
    const parts = hint?.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
    byId(section).append(parts ? element("p", {}, ...parts) : "");
    byId(section).hidden = false;
}

/** @param {Job} job */
function atMemory({ memory }) {
    return memory ? `, at ${formatMemory(memory)}` : "";
}

/** @param {Build} build */
function showUnfinished({ report, findings, jobs: all }) {
    const jobs = all.slice(report.jobs);
    const state = findings.was_cut_short ? "that never ended" : "still going";
    const title = `${formatCount(jobs.length, "job")} ${state}`;
    const subject = { title, jobs, shown: MOST_UNFINISHED_LISTED, hint: findings.cut_short_hint };
    showTrouble("unfinished", subject, (job) => {
        const doing = job.context.waiting ? "held" : "running";
        return `${doing} for ${formatTime(job.wall)}${atMemory(job)}`;
    });
    byId("unfinished").classList.toggle("failures", findings.was_cut_short);
}

/**
 * @param {Build} build
 * @param {number} count
 */
function showFailures(build, count) {
    // The report's list has the likeliest causes first, and may end before the rest.
    const failed = build.jobs.filter((job) => job.context.failed);
    const jobs = [...new Set([...listedJobs(build, "failures"), ...failed])];
    const title = `${formatCount(count, "job")} failed`;
    const subject = { title, jobs, shown: build.shown, hint: build.findings.killed_hint };
    showTrouble("failures", subject, (job) => fullStatus(job) + (job.killed ? atMemory(job) : ""));
}

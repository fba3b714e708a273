// The line under the title, and the large figures.
import { isTimed, listedJobs } from "./data.js";
import { byId, element } from "./dom.js";
import { marked } from "./job.js";
import { splitPath } from "./names.js";
import {
    formatCount,
    formatFixed,
    formatMemory,
    formatNumber,
    formatShare,
    formatTime,
} from "./units.js";
/** @import { Build } from "./data.js" */
/** @import { Report } from "./report.js" */

/** @typedef {[label: string, figure: string, remark: string]} Headline */

/** @param {Build} build */
export function showHeadline(build) {
    byId("subtitle").textContent = subtitle(build.report);
    const figures = [...timeHeadlines(build), ...memoryHeadlines(build), jobHeadline(build)];
    byId("headline").append(...figures.map(headlineElement));
}

/** @param {Report} report */
function subtitle({ start, hosts, runs }) {
    const started = start?.replace("T", " ").replace(/\.\d+Z$/, " UTC");
    const host = hosts.length > 1 ? formatCount(hosts.length, "host") : hosts[0];
    const run = runs.length > 1 ? formatCount(runs.length, "run") : runs[0] && `run ${runs[0]}`;
    return [started, host, run].filter(Boolean).join(" · ");
}

/** @param {Headline} headline */
function headlineElement([label, figure, remark]) {
    return element(
        "div",
        {},
        element("dt", {}, label),
        element("dd", { class: "figure" }, figure),
        element("dd", { class: "remark" }, remark),
    );
}

/**
 * @param {Build} build
 * @returns {Generator<Headline>}
 */
function* timeHeadlines({ report, jobs }) {
    const { span_us: span, command_elapsed_us: elapsed, total_us: total } = report;
    if (span !== null || elapsed !== null) {
        const alone = span ? `${formatShare(report.alone_us ?? 0, span)} with one job running` : "";
        const remark = report.finished === false ? "until the last job that ended" : alone;
        yield ["Elapsed", formatTime(Math.max(span ?? 0, elapsed ?? 0)), remark];
    } else if ((total ?? report.wall_us) !== null) {
        const label = total === undefined ? "Wall time" : "Total time";
        yield [label, formatTime(total ?? report.wall_us), "summed over all jobs"];
    }
    if (report.cpu_us !== null && total === undefined) {
        const rest = `and ${formatTime(report.unaccounted_cpu_us)} in no job`;
        const remark = report.unaccounted_cpu_us ? rest : "user plus system";
        yield ["CPU time", formatTime(report.cpu_us), remark];
    } else if (report.user_us !== null) {
        yield ["User time", formatTime(report.user_us), "system time is unknown"];
    }
    if (span) {
        // The report's own figure is rounded, and rounding it again could differ from the text.
        const busy = jobs
            .filter(isTimed)
            .reduce((sum, job) => sum + (job.context.unfinished ? 0 : job.wall), 0);
        const most = `on average, ${formatNumber(report.most_at_once ?? 0)} at most`;
        yield ["Parallelism", `${formatFixed(busy / span, 1)}×`, most];
    }
}

/**
 * The most memory that the build used at once, and how that is known. Null if it is not.
 * @param {Report} report
 */
export function memoryAtOnce(report) {
    const { memory_measured_kib: measured, memory_at_once_kib: sum } = report;
    if (measured !== null) {
        // One job's own peak may fall between two samples.
        const memory = Math.max(measured, report.peak_kib ?? 0);
        return { memory, method: report.finished ? "measured" : "measured so far" };
    }
    const method = report.memory_at_once_is_upper_estimate
        ? "upper estimate for these jobs"
        : "the peaks of the jobs that ended, added up";
    return sum === null ? null : { memory: sum, method };
}

/**
 * @param {Build} build
 * @returns {Generator<Headline>}
 */
function* memoryHeadlines(build) {
    const { report, jobs } = build;
    const atOnce = memoryAtOnce(report);
    if (atOnce) {
        const remark = atOnce.method + (report.hosts.length > 1 ? ", on one host" : "");
        yield ["Memory at once", formatMemory(atOnce.memory), remark];
    }
    if (report.budget_kib !== null) {
        const held = jobs.filter((job) => job.held).length;
        const noun = report.retries === 1 ? "retry" : "retries";
        const retries = report.retries ? `, ${formatNumber(report.retries)} ${noun}` : "";
        const waits = `${formatCount(held, "job")} held for ${formatTime(report.held_us)} in all`;
        const remark = held > 0 ? waits + retries : "no recorded job had to wait";
        yield ["Memory budget", formatMemory(report.budget_kib), remark];
    }
    const largest = listedJobs(build, "largest").at(0);
    if (largest) {
        const memory = marked(largest, formatMemory(largest.memory));
        const label = report.finished === false ? "Largest job that ended" : "Largest job";
        yield [label, memory, splitPath(largest.name)[1]];
    }
}

/**
 * @param {Build} build
 * @returns {Headline}
 */
function jobHeadline({ report, jobs }) {
    const remarks = [];
    const withStatus = jobs.filter((job) => job.context.status).length;
    if (withStatus > 0) {
        const known =
            withStatus < report.jobs ? ` of ${formatNumber(withStatus)} with a status` : "";
        remarks.push(`${report.failed ? formatNumber(report.failed) : "none"} failed${known}`);
    }
    if (jobs.length > report.jobs) {
        remarks.push(`${formatNumber(jobs.length - report.jobs)} more unfinished`);
    }
    if (report.sampled_jobs > 0) {
        remarks.push(`${formatNumber(report.sampled_jobs)} sampled (≈)`);
    }
    if (report.probes > 0) {
        remarks.push(`${formatCount(report.probes, "probe")} apart`);
    }
    return ["Jobs", formatNumber(report.jobs), remarks.join(", ")];
}

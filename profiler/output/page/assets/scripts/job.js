// How one job is named and described, wherever it appears.
import { isTimed } from "./data.js";
import { byId, element } from "./dom.js";
import { pathElement, splitPath } from "./names.js";
import { changeSettings, followLink } from "./settings.js";
import { formatMemory, formatNumber, formatStart, formatTime, UNKNOWN } from "./units.js";
/** @import { Job } from "./data.js" */

const KINDS_WITH_COLOURS = ["compile", "link", "archive", "preprocess"];

/** @param {string} kind */
export function kindColour(kind) {
    return KINDS_WITH_COLOURS.includes(kind) ? kind : "other";
}

/**
 * The job's name, which leads to the timeline if the job is on it.
 * @param {Job} job
 */
export function jobLink(job) {
    const follow = () => {
        // Cleared first, so that a second click on the same name leads there again.
        changeSettings({ job: null });
        followLink({ job: String(job.index) });
        byId("plot").focus({ preventScroll: true });
    };
    return pathElement(job.name, isTimed(job) ? follow : undefined);
}

/**
 * What a job's row says beside its name.
 * @param {Job} job
 */
export function jobLabels({ killed, held, critical }) {
    return [
        ...(killed ? ["killed", "out of memory"] : []),
        ...(held ? ["held"] : []),
        ...(critical ? ["critical path"] : []),
    ];
}

/**
 * @param {Job} job
 * @param {string} [usual] For a job that ended well.
 */
export function jobColour({ context }, usual = kindColour(context.kind)) {
    const { failed, unfinished, waiting } = context;
    return failed ? "failed" : !unfinished ? usual : waiting ? "warning" : "unfinished";
}

/**
 * One of a job's figures, with a sign if it is not exact.
 * @param {Job} job
 * @param {string} figure
 */
export function marked({ context }, figure) {
    const sign = context.unfinished ? "≥ " : context.sampled ? "≈ " : "";
    return figure === UNKNOWN ? figure : sign + figure;
}

/** @param {Job} job */
export function fullStatus({ context, killed }) {
    return context.status + (killed ? ", likely out of memory" : "");
}

/**
 * A title, and what is known of the job.
 * @param {Job} job
 * @param {"brief" | "full"} extent The brief one lacks the long paths.
 */
export function jobDetails(job, extent) {
    const { context } = job;
    const [folder, file] = splitPath(job.name);
    const facts = [
        ["Status", context.failed || context.unfinished ? fullStatus(job) : ""],
        ["Wall time", marked(job, formatTime(job.wall))],
        ["CPU time", marked(job, formatTime(job.cpu))],
        ["Memory", marked(job, formatMemory(job.memory))],
        ["Start", formatStart(job.start)],
        ["Waited on", formatTime(job.waited)],
        ["Held for", formatTime(job.held)],
        ["Retries", job.retries ? formatNumber(job.retries) : ""],
        ["Critical path", job.critical ? "yes" : ""],
        ["Measured", context.sampled ? "by sampling" : ""],
        ["Kind", context.kind],
        ["Tool", context.tool],
        ["Through", context.launcher],
        ["Source", extent === "full" ? job.source : ""],
        ["Directory", extent === "full" ? context.directory : ""],
        ["Host", context.host],
        ["Run", context.run],
    ];
    const known = facts
        .filter(([, value]) => value !== "" && value !== UNKNOWN)
        .map(([term, value]) =>
            element("div", {}, element("dt", {}, term), element("dd", {}, value)),
        );
    return [
        element(
            "p",
            { class: "job-title" },
            element("span", { class: "faint" }, folder),
            element("b", { class: context.failed ? "bad" : "" }, file),
        ),
        element("dl", { class: "facts" }, ...known),
    ];
}

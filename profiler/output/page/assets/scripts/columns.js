// The columns in which jobs are listed, and how they sort.
import { marked } from "./job.js";
import { splitPath } from "./names.js";
import { formatMemory, formatNumber, formatStart, formatTime, UNKNOWN } from "./units.js";
/** @import { Build, Job } from "./data.js" */
/** @import { Measure } from "./report.js" */

/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {boolean} isFigure
 * @property {(job: Job) => string | number | null} value What sorts it. Null if unknown.
 * @property {(job: Job) => string} text
 */

/** @typedef {Omit<Column, "value"> & {value: (job: Job) => number | null}} FigureColumn */

/**
 * @param {string} heading
 * @param {(job: Job) => string} text
 * @returns {Column}
 */
function textColumn(heading, text) {
    const value = (/** @type {Job} */ job) => text(job) || null;
    return { heading, isFigure: false, value, text: (job) => value(job) ?? UNKNOWN };
}

/**
 * @param {string} heading
 * @param {(job: Job) => number | null} value
 * @param {(figure: number | null) => string} format
 * @returns {FigureColumn}
 */
function figureColumn(heading, value, format) {
    return { heading, isFigure: true, value, text: (job) => format(value(job)) };
}

/**
 * A column of what a job used, which may not be exact.
 * @type {typeof figureColumn}
 */
export function usageColumn(heading, value, format) {
    const column = figureColumn(heading, value, format);
    return { ...column, text: (job) => marked(job, column.text(job)) };
}

/** @type {Record<Measure, FigureColumn>} */
export const MEASURES = {
    wall: usageColumn("Wall", (job) => job.wall, formatTime),
    cpu: usageColumn("CPU", (job) => job.cpu, formatTime),
    user: usageColumn("User", (job) => job.user, formatTime),
    memory: usageColumn("Memory", (job) => job.memory, formatMemory),
    waited: figureColumn("Waited on", (job) => job.waited, formatTime),
};

/**
 * The columns that say something about this build. The first holds the names.
 * @param {Build} build
 */
export function columnsOf({ jobs, report }) {
    const showsUser = (/** @type {Job} */ job) => job.cpu === null || report.sort === "user";
    return [
        // In the order in which a name is shown: the file, and then its folder.
        textColumn("Job", (job) => splitPath(job.name).reverse().join("\0")),
        textColumn("Status", (job) => job.context.status),
        MEASURES.wall,
        usageColumn("Total", (job) => job.total, formatTime),
        MEASURES.cpu,
        usageColumn(MEASURES.user.heading, (job) => (showsUser(job) ? job.user : null), formatTime),
        MEASURES.memory,
        MEASURES.waited,
        figureColumn("Held", (job) => job.held, formatTime),
        figureColumn("Retries", (job) => job.retries || null, formatNumber),
        figureColumn("Start", (job) => job.start, formatStart),
        textColumn("Kind", (job) => job.context.kind),
        textColumn("Tool", (job) => job.context.tool),
        textColumn("Through", (job) => job.context.launcher),
        textColumn("Host", (job) => job.context.host),
        textColumn("Run", (job) => job.context.run),
    ].filter((column) => jobs.some((job) => column.value(job) !== null));
}

/**
 * The column of the measure that `--sort` named, or else the first figure.
 * @param {Column[]} columns
 * @param {Measure} measure
 */
export function firstSortColumn(columns, measure) {
    const named = columns.find((column) => column.heading === MEASURES[measure].heading);
    return named ?? columns.find((column) => column.isFigure) ?? columns[0];
}

/**
 * Text sorts as people expect: in any letter case, and with "file2" before "file10". A collator
 * would do the same, but takes seconds over a large build.
 * @param {string | number | null} value
 */
function sortKey(value) {
    return typeof value === "string"
        ? value.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0"))
        : value;
}

/**
 * Unknown values come last either way, and equal ones keep the order of the log.
 * @param {Job[]} jobs All of the build's.
 * @param {Column} column
 * @param {boolean} descending
 */
export function sortJobs(jobs, column, descending) {
    const values = jobs.map((job) => sortKey(column.value(job)));
    const sign = descending ? -1 : 1;
    return jobs.toSorted((first, second) => {
        const a = values[first.index];
        const b = values[second.index];
        if (a === null || b === null) {
            return Number(a === null) - Number(b === null);
        }
        return a === b ? 0 : a < b ? -sign : sign;
    });
}

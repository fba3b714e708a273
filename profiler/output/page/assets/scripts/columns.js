// The columns of the table of jobs, and how they sort.
import { marked, MEASURE_LABELS, shortStatus } from "./job.js";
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

/**
 * @param {string} heading
 * @param {(job: Job) => string} text
 * @returns {Column}
 */
function textColumn(heading, text) {
    return {
        heading,
        isFigure: false,
        value: (job) => text(job) || null,
        text: (job) => text(job) || UNKNOWN,
    };
}

/**
 * @param {string} heading
 * @param {(job: Job) => number | null} value
 * @param {(figure: number) => string} format
 * @returns {Column}
 */
function figureColumn(heading, value, format) {
    const text = (/** @type {Job} */ job) => {
        const figure = value(job);
        return figure === null ? UNKNOWN : format(figure);
    };
    return { heading, isFigure: true, value, text };
}

/**
 * A column of what a job used, which may not be exact.
 * @type {typeof figureColumn}
 */
function usageColumn(heading, value, format) {
    const column = figureColumn(heading, value, format);
    return { ...column, text: (job) => marked(job, column.text(job)) };
}

/**
 * The columns that say something about this build. The first holds the names.
 * @param {Build} build
 */
export function columnsOf({ jobs, report, severalHosts, severalRuns }) {
    const showsUser = (/** @type {Job} */ job) => job.cpu === null || report.sort === "user";
    return [
        // In the order in which a name is shown: the file, and then its folder.
        textColumn("Job", (job) => splitPath(job.name).reverse().join("\0")),
        textColumn("Status", (job) => shortStatus(job.context)),
        usageColumn(MEASURE_LABELS.wall, (job) => job.wall, formatTime),
        usageColumn("Total", (job) => job.total, formatTime),
        usageColumn(MEASURE_LABELS.cpu, (job) => job.cpu, formatTime),
        usageColumn(MEASURE_LABELS.user, (job) => (showsUser(job) ? job.user : null), formatTime),
        usageColumn(MEASURE_LABELS.memory, (job) => job.memory, formatMemory),
        figureColumn(MEASURE_LABELS.waited, (job) => job.waited, formatTime),
        figureColumn("Held", (job) => job.held, formatTime),
        figureColumn("Retries", (job) => job.retries || null, formatNumber),
        figureColumn("Start", (job) => job.start, formatStart),
        textColumn("Kind", (job) => job.context.kind),
        textColumn("Tool", (job) => job.context.tool),
        textColumn("Through", (job) => job.context.launcher),
        textColumn("Host", (job) => (severalHosts ? job.context.host : "")),
        textColumn("Run", (job) => (severalRuns ? job.context.run : "")),
    ].filter((column) => jobs.some((job) => column.value(job) !== null));
}

/**
 * The column of the measure that `--sort` named, or else the first figure.
 * @param {Column[]} columns
 * @param {Measure} measure
 */
export function firstSortColumn(columns, measure) {
    const named = columns.find((column) => column.heading === MEASURE_LABELS[measure]);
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

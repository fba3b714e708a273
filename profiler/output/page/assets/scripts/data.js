// The page's data, as profiler/output/page/page.c writes it: a JSON report, and beside it every job.
// Times are in microseconds and memory is in KiB. An unknown figure is null, and unknown text "".
/** @import { Report } from "./report.js" */
/** @import { RunList } from "./trend.js" */

/**
 * What many jobs have in common.
 * @typedef {object} Context
 * @property {string} tool
 * @property {string} kind
 * @property {string} status As people read it: "ok", "exit 1", "held".
 * @property {string} directory
 * @property {string} launcher
 * @property {string} host In a Build, empty if all jobs have the same,
 * @property {string} run and so is this.
 * @property {number} host_number In Schedule.hosts.
 * @property {boolean} failed
 * @property {boolean} sampled
 * @property {boolean} unfinished The job never ended. Its figures are those last seen.
 * @property {boolean} waiting It never began: a budget has held it since its start.
 */

/**
 * @typedef {object} Job
 * @property {number} index In Build.jobs.
 * @property {Context} context
 * @property {string} name
 * @property {string} source
 * @property {boolean} killed As by the system, when memory runs out.
 * @property {number | null} start From the build's start. Known for the jobs on the timeline.
 * @property {number | null} wall
 * @property {number | null} total Of five columns, which may be wall time or CPU time.
 * @property {number | null} user
 * @property {number | null} cpu
 * @property {number | null} memory
 * @property {number | null} waited
 * @property {number | null} lane On its host.
 * @property {number | null} held Time before its start, in which a memory budget held it back.
 * @property {number | null} retries
 * @property {boolean} critical
 */

/** @typedef {Job & {start: number, wall: number, lane: number}} TimedJob */

/**
 * @typedef {object} Schedule
 * @property {number} span_us
 * @property {{name: string, lanes: number}[]} hosts
 * @property {number[]} events In order of time: twice a job's index, and 1 more for its end.
 * @property {[time: number, memory: number | null][][]} samples For each run, from its start.
 */

/**
 * For each of the report's lists of jobs, their indexes in Build.jobs.
 * @typedef {Record<"failures" | "top" | "largest" | "waited_on" | "ran_alone" | "critical_path",
 *     number[]>} Listed
 */

/**
 * A job as it is written: without the names of its fields, since there may be a million.
 * @typedef {[context: number, name: string, source: string, ...figures: (number | null)[]]} JobRow
 */

/**
 * @typedef {object} HeaderData
 * @property {string[]} names A file that changed is here once for each version. "" is no header.
 * @property {number[][]} compiles A job's index, and then the first and the end of each range of
 *     `names` that it read. Each of those counts from the one before.
 */

/**
 * @typedef {object} Why
 * @property {{clause: string, remedy: string | null, cpu_us: number | null,
 *     wasted_us: number | null, jobs: number[]}[]} causes
 * @property {string[]} notes
 */

/**
 * What the analysis chose to tell, as in profiler/analysis/report/report.h.
 * @typedef {{was_cut_short: boolean, traced_us: number} & Record<"no_forecast" | "cut_short_hint" |
 *     "killed_hint" | "traces_passed_over", string | null>} Findings
 */

/**
 * @typedef {object} BuildData
 * @property {Report} report
 * @property {Findings} findings
 * @property {Listed} listed
 * @property {Schedule} [schedule] If any job has a start and an end.
 * @property {Context[]} contexts
 * @property {JobRow[]} rows
 * @property {HeaderData} headers
 * @property {Why} [why]
 */

/**
 * @typedef {object} PageData
 * @property {string} version
 * @property {number} shown How long a list is until it is opened.
 * @property {BuildData} whole
 * @property {BuildData[]} runs Each by itself, the latest first, if there are several.
 * @property {RunList} history Of the runs that were chosen, and those before them.
 * @property {number} earlier_runs Those that only the whole includes.
 */

/**
 * What the page shows at one time: one run, or all.
 * @typedef {BuildData & {jobs: Job[], shown: number}} Build
 */

/**
 * @param {BuildData} data
 * @param {number} shown
 * @returns {Build}
 */
export function unpackBuild(data, shown) {
    const critical = new Set(data.listed.critical_path);
    const contexts = data.contexts.map((context) => ({ ...context }));
    for (const key of /** @type {const} */ (["host", "run"])) {
        if (contexts.every((context) => context[key] === contexts[0][key])) {
            contexts.forEach((context) => (context[key] = ""));
        }
    }
    return {
        ...data,
        contexts,
        shown,
        jobs: data.rows.map((row, index) => ({
            index,
            context: contexts[row[0]],
            name: row[1],
            source: row[2],
            killed: row[3] === 1,
            start: row[4],
            wall: row[5],
            total: row[6],
            user: row[7],
            cpu: row[8],
            memory: row[9],
            waited: row[10],
            lane: row[11],
            held: row[12] ?? null,
            retries: row[13] ?? null,
            critical: critical.has(index),
        })),
    };
}

/**
 * The jobs of one of the report's lists.
 * @param {Build} build
 * @param {keyof Listed} list
 */
export function listedJobs({ listed, jobs }, list) {
    return listed[list].map((index) => jobs[index]);
}

/**
 * Calls `visit` at each job's start and end, in order of time.
 * @param {Build} build
 * @param {(job: TimedJob, isEnd: boolean) => void} visit
 */
export function forEachEvent(build, visit) {
    for (const event of build.schedule?.events ?? []) {
        visit(/** @type {TimedJob} */ (build.jobs[event >>> 1]), (event & 1) === 1);
    }
}

/**
 * @param {Job} job
 * @returns {job is TimedJob}
 */
export function isTimed(job) {
    return job.start !== null;
}

/** @param {TimedJob} job */
export function endOf(job) {
    return job.start + job.wall;
}

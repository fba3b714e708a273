// The cards of jobs that stand out, and of time by kind, folder and step.
import { rankingCard } from "./card.js";
import { MEASURES, usageColumn } from "./columns.js";
import { listedJobs } from "./data.js";
import { byId, element, showCards } from "./dom.js";
import { jobColour, jobLink, kindColour, marked } from "./job.js";
import { predictionCard } from "./prediction.js";
import { figureOf } from "./report.js";
import { formatCount, formatMemory, formatNumber, formatStart, formatTime } from "./units.js";
/** @import { FigureColumn } from "./columns.js" */
/** @import { Build, Job } from "./data.js" */
/** @import { Measure, Report } from "./report.js" */

const JOB_CARDS = {
    waited_on: ["Waited on longest", "Each moment is divided among the jobs then running."],
    top: ["Slowest", "Without start times, the log cannot say which jobs were waited on."],
    largest: ["Largest", "Peak memory, which limits how many jobs can run at once."],
};

/** @param {Build} build */
export function showRankings(build) {
    const { report, findings } = build;
    if (build.listed.critical_path.length > 0) {
        showCards("path-cards", [criticalCard(build), predictionCard(report)]);
    }
    byId("no-prediction").textContent = findings.no_forecast;
    byId("no-prediction").hidden = !findings.no_forecast;
    showCards("ranking-cards", [
        build.schedule
            ? jobCard(build, "waited_on", MEASURES.waited, MEASURES.wall)
            : leaderCard(build),
        aloneCard(build),
        jobCard(build, "largest", MEASURES.memory),
    ]);
    const groupings = Object.keys(report).filter((key) => key.startsWith("by_"));
    const groupCards = groupings.map((key) => groupCard(build, key.slice("by_".length)));
    showCards("breakdown-cards", groupCards);
}

/**
 * Five columns' total may not be called wall time, nor may a sum that includes it.
 * @param {Report} report
 * @param {Measure} measure
 */
function measureLabel(report, measure) {
    return measure === "wall" && "total_us" in report ? "Total" : MEASURES[measure].heading;
}

/**
 * @param {Job} job
 * @param {number | null} bar
 * @param {string[]} figures
 */
function rankedJob(job, bar, figures) {
    return { name: jobLink(job), bar, colour: jobColour(job), figures };
}

/**
 * A path may have thousands of jobs. Its longest are shown, and those between them folded.
 * @param {Build} build
 */
function criticalCard(build) {
    const path = listedJobs(build, "critical_path");
    const times = build.report.critical_path_parts_us ?? [];
    const sum = (/** @type {number[]} */ steps) => steps.reduce((all, at) => all + times[at], 0);
    const length = build.report.critical_path_us ?? 0;
    const between = length - sum([...path.keys()]);
    const basis =
        build.report.graph === "declared" ? "the build tool declared" : "far as can be seen";
    return rankingCard({
        title: "Critical path",
        explanation: `The longest chain of jobs that waited for one another, as ${basis}.`,
        headings: ["Job", "Time", "Start"],
        rows: path.map((job, at) =>
            rankedJob(job, times[at], [marked(job, formatTime(times[at])), formatStart(job.start)]),
        ),
        shown: build.shown,
        showsHighest: true,
        fold: (steps) => [formatCount(steps.length, "shorter job"), formatTime(sum(steps))],
        totals: [
            ...(between > 0 ? [["Between the jobs", formatTime(between)]] : []),
            [`In all, ${formatCount(path.length, "job")}`, formatTime(length)],
        ],
    });
}

/**
 * @param {Build} build
 * @param {keyof typeof JOB_CARDS} list
 * @param {...FigureColumn} columns The first gives the bars.
 */
function jobCard(build, list, ...columns) {
    const [title, explanation] = JOB_CARDS[list];
    const figuresOf = (/** @type {Job} */ job) => columns.map((column) => column.text(job));
    return rankingCard({
        title,
        explanation,
        headings: ["Job", ...columns.map((column) => column.heading)],
        shown: build.shown,
        rows: listedJobs(build, list).map((job) =>
            rankedJob(job, columns[0].value(job), figuresOf(job)),
        ),
    });
}

/** @param {Build} build */
function leaderCard(build) {
    const { sort } = build.report;
    const heading = measureLabel(build.report, sort);
    const time = usageColumn(heading, (job) => job[sort] ?? job.total, formatTime);
    return sort === "memory" ? null : jobCard(build, "top", time);
}

/** @param {Build} build */
function aloneCard(build) {
    return rankingCard({
        title: "Ran alone",
        explanation: "Stretches in which no other job was running.",
        headings: ["Job", "Alone", "From"],
        shown: build.shown,
        rows: listedJobs(build, "ran_alone").map((job, at) => {
            const { from_us: from, length_us: length } = build.report.ran_alone[at];
            return rankedJob(job, length, [formatTime(length), formatStart(from)]);
        }),
    });
}

/**
 * @param {Build} build
 * @param {string} by "kind", "folder" and so on.
 */
function groupCard({ report, shown }, by) {
    const groups = report[`by_${by}`];
    if (groups.every((group) => group.name === null)) {
        return null;
    }
    const isStep = by === "step";
    const measure = isStep ? "cpu" : report.sort;
    const time = measure === "memory" ? "wall" : measure;
    return rankingCard({
        title: `By ${by}`,
        explanation: isStep ? "The tools that the compiler drivers ran." : "Summed over the jobs.",
        headings: ["Name", measureLabel(report, time), isStep ? "Steps" : "Jobs", "Largest"],
        shown,
        rows: groups.map((group) => ({
            name: element("div", { class: "label" }, group.name ?? "(unknown)"),
            bar: figureOf(group, measure),
            colour: by === "kind" ? kindColour(group.name ?? "") : "other",
            figures: [
                formatTime(figureOf(group, time)),
                formatNumber(group.count),
                formatMemory(group.peak_kib),
            ],
        })),
        leftOut: report.past_top[`by_${by}`],
    });
}

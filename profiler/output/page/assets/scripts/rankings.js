// The cards of jobs that stand out, and of time by kind, folder and step.
import { firstRows, rankingCard } from "./card.js";
import { listedJobs } from "./data.js";
import { byId, element, showCards } from "./dom.js";
import { jobColour, jobLink, kindColour, marked, MEASURE_LABELS } from "./job.js";
import { predictionCard } from "./prediction.js";
import { figureOf, groupingsOf } from "./report.js";
import { formatCount, formatMemory, formatNumber, formatStart, formatTime } from "./units.js";
/** @import { Build, Job } from "./data.js" */
/** @import { Measure, Report } from "./report.js" */

/** @param {Build} build */
export function showRankings(build) {
    const { report } = build;
    if (build.listed.critical_path.length > 0) {
        showCards("path-cards", [criticalCard(build), predictionCard(report)]);
    } else if (report.jobs > 1) {
        byId("no-prediction").textContent = report.prediction_notes.join(" ");
        byId("no-prediction").hidden = false;
    }
    const first = build.schedule ? waitedCard(build) : leaderCard(build);
    showCards("ranking-cards", [first, aloneCard(build), largestCard(build)]);
    const groupCards = groupingsOf(report).map((grouping) => groupCard(build, grouping));
    showCards("breakdown-cards", groupCards);
}

/**
 * Five columns' total may not be called wall time, nor may a sum that includes it.
 * @param {Report} report
 * @param {Measure} measure
 */
function measureLabel(report, measure) {
    return measure === "wall" && "total_us" in report ? "Total" : MEASURE_LABELS[measure];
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
    const byLength = [...path.keys()].sort((a, b) => times[b] - times[a]);
    const longest = new Set(byLength.slice(0, build.shown));
    const sum = (/** @type {number[]} */ steps) => steps.reduce((all, at) => all + times[at], 0);
    const length = build.report.critical_path_us ?? 0;
    const between = length - sum(byLength);
    return rankingCard({
        title: "Critical path",
        explanation: `The longest chain of jobs that waited for one another, ${
            build.report.graph === "declared"
                ? "as the build tool declared"
                : "as far as can be seen"
        }.`,
        headings: ["Job", "Time", "Start"],
        rows: path.map((job, at) =>
            rankedJob(job, times[at], [marked(job, formatTime(times[at])), formatStart(job.start)]),
        ),
        isShown: (at) => longest.has(at),
        fold: (steps) => [formatCount(steps.length, "shorter job"), formatTime(sum(steps))],
        totals: [
            ...(between > 0 ? [total("Between the jobs", between)] : []),
            total(`In all, ${formatCount(path.length, "job")}`, length),
        ],
    });
}

/**
 * @param {string} name
 * @param {number} time
 * @returns {[string, string]}
 */
function total(name, time) {
    return [name, formatTime(time)];
}

/** @param {Build} build */
function waitedCard(build) {
    return rankingCard({
        title: "Waited on longest",
        explanation: "Each moment is divided among the jobs then running.",
        headings: ["Job", "Waited on", "Wall"],
        isShown: firstRows(build.shown),
        rows: listedJobs(build, "waited_on").map((job) =>
            rankedJob(job, job.waited, [formatTime(job.waited), marked(job, formatTime(job.wall))]),
        ),
    });
}

/** @param {Build} build */
function leaderCard(build) {
    const { sort } = build.report;
    if (sort === "memory") {
        return null;
    }
    return rankingCard({
        title: "Slowest",
        explanation: "Without start times, the log cannot say which jobs were waited on.",
        headings: ["Job", measureLabel(build.report, sort)],
        isShown: firstRows(build.shown),
        rows: listedJobs(build, "top").map((job) => {
            const time = job[sort] ?? job.total;
            return rankedJob(job, time, [marked(job, formatTime(time))]);
        }),
    });
}

/** @param {Build} build */
function aloneCard(build) {
    const { report, schedule } = build;
    // The report's stretches take no account of jobs that never ended.
    if (!schedule || (report.most_at_once ?? 0) < 2 || build.jobs.length > report.jobs) {
        return null;
    }
    const jobs = listedJobs(build, "ran_alone");
    // As in the text: every build has moments between one job's end and the next one's start.
    const shortest = Math.floor((report.span_us ?? 0) / 100);
    return rankingCard({
        title: "Ran alone",
        explanation: "Stretches in which no other job was running.",
        headings: ["Job", "Alone", "From"],
        isShown: firstRows(build.shown),
        rows: report.ran_alone
            .filter((stretch) => stretch.length_us >= shortest)
            .map(({ from_us: from, length_us: length }, place) =>
                rankedJob(jobs[place], length, [
                    formatTime(length),
                    formatStart(schedule.report_start_us + from),
                ]),
            ),
    });
}

/** @param {Build} build */
function largestCard(build) {
    return rankingCard({
        title: "Largest",
        explanation: "Peak memory, which limits how many jobs can run at once.",
        headings: ["Job", "Memory"],
        isShown: firstRows(build.shown),
        rows: listedJobs(build, "largest").map((job) =>
            rankedJob(job, job.memory, [marked(job, formatMemory(job.memory))]),
        ),
    });
}

/**
 * @param {Build} build
 * @param {ReturnType<typeof groupingsOf>[number]} grouping
 */
function groupCard({ report, shown }, { by, groups, leftOut }) {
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
        isShown: firstRows(shown),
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
        leftOut,
    });
}

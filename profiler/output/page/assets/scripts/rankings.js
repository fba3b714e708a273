// The cards of jobs that stand out, of time by kind, folder and step, and of costly headers.
import { rankingCard } from "./card.js";
import { listedJobs } from "./data.js";
import { byId, element, showCards } from "./dom.js";
import { jobColour, jobLink, kindColour, marked, MEASURE_LABELS } from "./job.js";
import { pathElement } from "./names.js";
import { predictionCard } from "./prediction.js";
import { figureOf, groupingsOf } from "./report.js";
import { formatCount, formatMemory, formatNumber, formatStart, formatTime } from "./units.js";
/** @import { Build, Job } from "./data.js" */
/** @import { Reveal } from "./job.js" */
/** @import { Measure, Report } from "./report.js" */

/**
 * @param {Build} build
 * @param {Reveal} reveal
 */
export function showRankings(build, reveal) {
    const { report } = build;
    if (build.listed.critical_path.length > 0) {
        showCards("path-cards", [criticalCard(build, reveal), predictionCard(report)]);
    } else if (report.jobs > 1) {
        byId("no-prediction").textContent = report.prediction_notes.join(" ");
        byId("no-prediction").hidden = false;
    }
    const first = build.schedule ? waitedCard(build, reveal) : leaderCard(build, reveal);
    showCards("ranking-cards", [first, aloneCard(build, reveal), largestCard(build, reveal)]);
    const groupCards = groupingsOf(report).map((grouping) => groupCard(report, grouping));
    showCards("breakdown-cards", [...groupCards, rebuildCard(report)]);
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
 * @param {Reveal} reveal
 * @param {number | null} bar
 * @param {string[]} figures
 */
function rankedJob(job, reveal, bar, figures) {
    return { name: jobLink(job, reveal), bar, colour: jobColour(job), figures };
}

/**
 * A path may have thousands of jobs. This shows as many of its longest as the other lists have.
 * @param {Build} build
 * @param {Reveal} reveal
 */
function criticalCard(build, reveal) {
    const path = listedJobs(build, "critical_path");
    const byLength = path.toSorted((a, b) => (b.wall ?? 0) - (a.wall ?? 0));
    const longest = new Set(byLength.slice(0, build.listed.top.length));
    const length = formatTime(build.report.critical_path_us);
    return rankingCard({
        title: "Critical path",
        explanation: `The longest chain of jobs that waited for one another: ${length} at any -j.`,
        headings: ["Job", "Wall", "Start"],
        rows: path
            .filter((job) => longest.has(job))
            .map((job) =>
                rankedJob(job, reveal, job.wall, [
                    marked(job, formatTime(job.wall)),
                    formatStart(job.start),
                ]),
            ),
        leftOut: path.length - longest.size,
    });
}

/**
 * @param {Build} build
 * @param {Reveal} reveal
 */
function waitedCard(build, reveal) {
    return rankingCard({
        title: "Waited on longest",
        explanation: "Each moment is divided among the jobs then running.",
        headings: ["Job", "Waited on", "Wall"],
        rows: listedJobs(build, "waited_on").map((job) =>
            rankedJob(job, reveal, job.waited, [
                formatTime(job.waited),
                marked(job, formatTime(job.wall)),
            ]),
        ),
    });
}

/**
 * @param {Build} build
 * @param {Reveal} reveal
 */
function leaderCard(build, reveal) {
    const { sort } = build.report;
    if (sort === "memory") {
        return null;
    }
    return rankingCard({
        title: "Slowest",
        explanation: "Without start times, the log cannot say which jobs were waited on.",
        headings: ["Job", measureLabel(build.report, sort)],
        rows: listedJobs(build, "top").map((job) => {
            const time = job[sort] ?? job.total;
            return rankedJob(job, reveal, time, [marked(job, formatTime(time))]);
        }),
    });
}

/**
 * @param {Build} build
 * @param {Reveal} reveal
 */
function aloneCard(build, reveal) {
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
        rows: report.ran_alone
            .filter((stretch) => stretch.length_us >= shortest)
            .map(({ from_us: from, length_us: length }, place) =>
                rankedJob(jobs[place], reveal, length, [
                    formatTime(length),
                    formatStart(schedule.report_start_us + from),
                ]),
            ),
    });
}

/**
 * @param {Build} build
 * @param {Reveal} reveal
 */
function largestCard(build, reveal) {
    return rankingCard({
        title: "Largest",
        explanation: "Peak memory, which limits how many jobs can run at once.",
        headings: ["Job", "Memory"],
        rows: listedJobs(build, "largest").map((job) =>
            rankedJob(job, reveal, job.memory, [marked(job, formatMemory(job.memory))]),
        ),
    });
}

/**
 * @param {Report} report
 * @param {ReturnType<typeof groupingsOf>[number]} grouping
 */
function groupCard(report, { by, groups, leftOut }) {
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

/** @param {Report} report */
function rebuildCard({ rebuild_costs: costs, rebuild_costs_jobs: known, past_top: pastTop }) {
    return rankingCard({
        title: "Cost of changing a header",
        explanation: `What a change to each rebuilds, from the dependency files of ${formatCount(known, "job")}. The project’s own headers come first.`,
        headings: ["Header", "CPU", "Jobs"],
        rows: costs.map(({ name, count, cpu_us: cpu, system }) => ({
            name: pathElement(name),
            bar: cpu,
            colour: system ? "other" : "compile",
            figures: [formatTime(cpu), formatNumber(count)],
        })),
        leftOut: pastTop.rebuild_costs,
    });
}

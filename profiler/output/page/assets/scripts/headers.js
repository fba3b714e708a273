// What headers cost, and the way from any header to the compiles that read it, and back.
import { rankingCard } from "./card.js";
import { element, showCards } from "./dom.js";
import { showOnly } from "./filter.js";
import { fillList } from "./more.js";
import { pathElement } from "./names.js";
import { formatBytes, formatCount, formatNumber, formatTime } from "./units.js";
/** @import { Build, Job } from "./data.js" */
/** @import { Subset } from "./filter.js" */
/** @import { HeaderCost } from "./report.js" */

const FIRST_HEADERS_LISTED = 12;

/**
 * Calls `visit` for each range of the headers that a compile read.
 * @param {number[]} compile As in HeaderData.
 * @param {(first: number, end: number) => void} visit
 */
function forEachRange(compile, visit) {
    for (let at = 1, end = 0; at < compile.length; at += 2) {
        const first = end + compile[at];
        end = first + compile[at + 1];
        visit(first, end);
    }
}

/**
 * @param {Build} build
 * @param {string} name
 * @returns {Subset | undefined}
 */
export function readersOf({ headers, jobs }, name) {
    const versions = [...headers.names.keys()].filter((at) => name && headers.names[at] === name);
    const members = new Uint8Array(jobs.length);
    for (const compile of headers.compiles) {
        forEachRange(compile, (first, end) => {
            members[compile[0]] |= Number(versions.some((at) => at >= first && at < end));
        });
    }
    return versions.length > 0 ? { title: `Compiles that read ${name}`, members } : undefined;
}

/** @param {string} name */
function headerLink(name) {
    return pathElement(name, () => showOnly("header", name));
}

/**
 * The project's own come first, since they have relative paths.
 * @param {HTMLElement} list
 * @param {string[]} names
 */
function listHeaders(list, names) {
    const isOutside = (/** @type {string} */ name) => Number(/^(\/|\w:)/.test(name));
    const sorted = [...new Set(names)].sort().sort((a, b) => isOutside(a) - isOutside(b));
    fillList(list, sorted, FIRST_HEADERS_LISTED, (name) => [headerLink(name)]);
}

/**
 * For a job's details. Empty if its headers are unknown, or it has none.
 * @param {Build} build
 * @param {Job} job
 */
export function headersOfJob({ headers }, job) {
    /** @type {string[]} */
    let names = [];
    forEachRange(headers.compiles.find(([index]) => index === job.index) ?? [], (first, end) => {
        names = names.concat(headers.names.slice(first, end));
    });
    const list = element("ul", { class: "headers" });
    const summary = element("summary", {}, `Read ${formatCount(names.length, "header")}`);
    const details = element("details", { class: "chain" }, summary, list);
    details.addEventListener("toggle", () => listHeaders(list, names), { once: true });
    return names.length > 0 ? [details] : [];
}

/** @param {Build} build */
function finderCard({ headers }) {
    const names = headers.names.filter(Boolean);
    const box = element("input", {
        type: "search",
        "aria-label": "Find a header",
        placeholder: "Find any header…",
        spellcheck: "false",
        autocomplete: "off",
    });
    const list = element("ul", { class: "headers" });
    box.addEventListener("input", () => {
        const part = box.value.trim().toLowerCase();
        listHeaders(
            list,
            names.filter((name) => part && name.toLowerCase().includes(part)),
        );
    });
    return names.length > 0 ? element("div", { class: "card whole" }, box, list) : null;
}

/**
 * @param {HeaderCost} header
 * @param {number | null} bar
 * @param {string[]} figures
 */
function rankedHeader({ name, system }, bar, figures) {
    return { name: headerLink(name), bar, colour: system ? "other" : "compile", figures };
}

/** @param {Build} build */
export function showHeaders(build) {
    const { report, shown } = build;
    const weights = rankingCard({
        title: "Heaviest headers",
        explanation: "What each brings in with all that it includes, summed over its readers.",
        headings: ["Header", "About", "Bytes", "Jobs"],
        shown,
        rows: report.header_weights.map((header) => {
            const { weight_us: time, weight_bytes: bytes, count, through } = header;
            const figures = [formatTime(time), formatBytes(bytes), formatNumber(count)];
            return {
                ...rankedHeader(header, bytes, figures),
                remark: through && `through ${through}`,
            };
        }),
        leftOut: report.past_top.header_weights,
    });
    const known = formatCount(report.rebuild_costs_jobs, "job");
    const rebuilds = rankingCard({
        title: "Cost of changing a header",
        explanation: `What a change to each rebuilds, of ${known} whose headers are known.`,
        headings: ["Header", "CPU", "Jobs", "Weight"],
        shown,
        rows: report.rebuild_costs.map((header) => {
            const { cpu_us: cpu, weight_bytes: bytes, count } = header;
            return rankedHeader(header, cpu, [
                formatTime(cpu),
                formatNumber(count),
                formatBytes(bytes),
            ]);
        }),
        leftOut: report.past_top.rebuild_costs,
    });
    showCards("header-cards", [finderCard(build), weights, rebuilds]);
}

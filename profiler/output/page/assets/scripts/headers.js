// What headers cost, and the way from any header to the compiles that read it, and back.
import { firstRows, rankingCard } from "./card.js";
import { element, showCards } from "./dom.js";
import { showOnly } from "./filter.js";
import { fillList } from "./more.js";
import { pathElement } from "./names.js";
import { formatBytes, formatCount, formatNumber, formatTime } from "./units.js";
/** @import { Build, Job } from "./data.js" */
/** @import { Subset } from "./filter.js" */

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

/** @param {Build} build */
function weightCard({ report, shown }) {
    return rankingCard({
        title: "Heaviest headers",
        explanation: "What each brings in with all that it includes, summed over its readers.",
        headings: ["Header", "About", "Bytes", "Jobs"],
        isShown: firstRows(shown),
        rows: report.header_weights.map((header) => ({
            name: headerLink(header.name),
            remark: header.through
                ? element("p", { class: "chain faint" }, `through ${header.through}`)
                : undefined,
            bar: header.weight_bytes,
            colour: header.system ? "other" : "compile",
            figures: [
                formatTime(header.weight_us),
                formatBytes(header.weight_bytes),
                formatNumber(header.count),
            ],
        })),
        leftOut: report.past_top.header_weights,
    });
}

/** @param {Build} build */
function rebuildCard({ report, shown }) {
    const known = formatCount(report.rebuild_costs_jobs, "job");
    return rankingCard({
        title: "Cost of changing a header",
        explanation: `What a change to each rebuilds, of ${known} whose headers are known.`,
        headings: ["Header", "CPU", "Jobs", "Weight"],
        isShown: firstRows(shown),
        rows: report.rebuild_costs.map((header) => ({
            name: headerLink(header.name),
            bar: header.cpu_us,
            colour: header.system ? "other" : "compile",
            figures: [
                formatTime(header.cpu_us),
                formatNumber(header.count),
                formatBytes(header.weight_bytes),
            ],
        })),
        leftOut: report.past_top.rebuild_costs,
    });
}

/** @param {Build} build */
export function showHeaders(build) {
    showCards("header-cards", [finderCard(build), weightCard(build), rebuildCard(build)]);
}

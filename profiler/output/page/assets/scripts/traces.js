// What clang's time traces add up to: its two ends, and the costliest headers, templates and
// functions.
import { rankingCard, titledCard } from "./card.js";
import { element, showCards, swatch } from "./dom.js";
import { codeElement, pathElement, splitPath } from "./names.js";
import { formatCount, formatNumber, formatShare, formatTime } from "./units.js";
/** @import { Build } from "./data.js" */
/** @import { Traces } from "./report.js" */

const FRONT_END_COLOUR = "compile";
const BACK_END_COLOUR = "archive";

const COST_CARDS = /** @type {const} */ ([
    {
        list: "headers",
        title: "Headers",
        explanation: "Time to parse each, with what it includes (total) and without (self).",
        counted: "Parsed",
    },
    {
        list: "template_sets",
        title: "Template sets",
        explanation: "Time to instantiate each template, whatever its arguments.",
        counted: "Times",
    },
    {
        list: "templates",
        title: "Templates",
        explanation: "Time to instantiate each with one list of arguments.",
        counted: "Times",
    },
    {
        list: "functions",
        title: "Functions",
        explanation: "Time to optimise each and generate its code.",
        counted: "Jobs",
    },
]);

/** @param {Build} build */
export function showTraces({ report: { time_traces: traces }, findings, shown }) {
    if (traces?.read) {
        const lists = COST_CARDS.map((card) => costCard(card, traces, shown));
        showCards("trace-cards", [endsCard(traces, findings.traced_us), ...lists]);
    }
}

/**
 * @param {Traces} traces
 * @param {number} whole
 */
function endsCard({ read, front_end_us: frontEnd, back_end_us: backEnd }, whole) {
    const parts = [
        { label: "Front end", colour: FRONT_END_COLOUR, time: frontEnd },
        { label: "Back end", colour: BACK_END_COLOUR, time: backEnd },
        { label: "The rest", colour: "other", time: whole - frontEnd - backEnd },
    ].filter((part) => part.time > 0);
    const bars = parts.map(({ colour, time }) =>
        element("div", { style: `${swatch(colour)}; flex: ${time}` }),
    );
    const legend = parts.map(({ label, colour, time }) => {
        const text = `${label} ${formatTime(time)} (${formatShare(time, whole)})`;
        return element("li", { style: swatch(colour) }, text);
    });
    const explanation = "Parsing and templates against optimisation and code generation";
    return titledCard(
        "whole",
        "Front end and back end",
        [`${explanation}, from ${formatCount(read, "time trace")}.`],
        element("div", { class: "split" }, ...bars),
        element("ul", { class: "legend" }, ...legend),
    );
}

/**
 * The files through which a header came in: their names, and their paths once it is opened.
 * @param {string[]} chain From the source to the file that includes the header.
 */
function chainElement(chain) {
    const names = chain.map((path) => splitPath(path)[1]).join(" → ");
    return element(
        "details",
        { class: "chain faint" },
        element("summary", {}, `through ${names}`),
        element("ol", {}, ...chain.map((path) => element("li", {}, path))),
    );
}

/**
 * @param {(typeof COST_CARDS)[number]} card
 * @param {Traces} traces
 * @param {number} shown
 */
function costCard({ list, title, explanation, counted }, traces, shown) {
    const isBackEnd = list === "functions";
    return rankingCard({
        title,
        explanation,
        headings: isBackEnd ? ["Name", "Total", counted] : ["Name", "Total", "Self", counted],
        rows: traces[list].map(
            ({ name, total_us: total, self_us: self, count, tidy_name, included_through }) => ({
                name: list === "headers" ? pathElement(name) : codeElement(tidy_name ?? name),
                remark: included_through?.length ? chainElement(included_through) : undefined,
                bar: total,
                colour: isBackEnd ? BACK_END_COLOUR : FRONT_END_COLOUR,
                figures: [
                    ...(isBackEnd ? [total] : [total, self]).map(formatTime),
                    formatNumber(count),
                ],
            }),
        ),
        shown,
        leftOut: traces.past_top[list],
    });
}

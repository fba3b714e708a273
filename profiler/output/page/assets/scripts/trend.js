// How the full builds of a log have changed from run to run.
import { titledCard } from "./card.js";
import { addShape, CHART, drawChart, placeValues } from "./chart.js";
import { element, showCards } from "./dom.js";
import { formatBytes, formatCount, formatMemory, formatShare, formatTime } from "./units.js";

/** @typedef {"cpu_us" | "peak_kib" | "input_bytes"} TrendKey */
/** @typedef {{id: string | null, label: string | null, full: boolean}} RunName */
/** @typedef {{run: string | null, from: number, to: number}} TrendStep */

/**
 * What `runs --format json` prints.
 * @typedef {object} RunList
 * @property {(RunName & Record<TrendKey, number | null>)[]} runs
 * @property {Record<TrendKey, {first: number, last: number, steps: TrendStep[]}>} trend
 */

const TREND_CARDS = /** @type {const} */ ([
    { key: "cpu_us", title: "CPU time", format: formatTime },
    { key: "peak_kib", title: "Largest job", format: formatMemory },
    { key: "input_bytes", title: "Bytes read", format: formatBytes },
]);

/** @param {RunList} list */
export function showTrend(list) {
    const cards = TREND_CARDS.map((card) => trendCard(card, list));
    showCards("trend-cards", cards);
}

/**
 * @param {number} from
 * @param {number} to
 */
function formatChange(from, to) {
    return from === to
        ? "no change"
        : (to > from ? "+" : "−") + formatShare(Math.abs(to - from), from);
}

/**
 * Null unless two full builds have the figure.
 * @param {(typeof TREND_CARDS)[number]} card
 * @param {RunList} list
 */
function trendCard({ key, title, format }, { runs, trend }) {
    const builds = runs.filter((run) => run.full && run[key] !== null);
    if (builds.length < 2) {
        return null;
    }
    const { first, last, steps } = trend[key];
    const names = builds.map(({ id, label }) => label ?? id ?? "");
    const places = placeValues(builds.map((run) => run[key] ?? 0));
    const chart = drawChart(
        builds.map((run, at) => ({
            ...places[at],
            description: `${names[at]}: ${format(run[key])}`,
            isMarked: steps.some((step) => step.run === run.id),
        })),
    );
    for (const [at, x, anchor] of /** @type {const} */ ([
        [0, 0, "start"],
        [builds.length - 1, 100, "end"],
    ])) {
        const { x: dotX, y } = places[at];
        addShape(chart, "text", { x: dotX, y, dy: "-12" }, format(builds[at][key]));
        const below = { x, y: CHART.bottom, dy: "17", "text-anchor": anchor };
        addShape(chart, "text", below, [...names[at]].slice(0, 20).join(""));
    }
    const described = steps.map(({ run, from, to }) => {
        const name = names[builds.findIndex(({ id }) => id === run)];
        return `Stepped at ${name}: ${format(from)} to ${format(to)} (${formatChange(from, to)}).`;
    });
    const change = `${formatChange(first, last)} over ${formatCount(builds.length, "full build")}.`;
    return titledCard(
        "plotted",
        title,
        [change[0].toUpperCase() + change.slice(1)],
        element("div", { class: "scrolls" }, chart),
        ...described.map((text) => element("p", {}, text)),
    );
}

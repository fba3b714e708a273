// The curve of the elapsed time that each -j would give.
import { byId, element } from "./dom.js";
import { formatTime } from "./units.js";
/** @import { Prediction, Report } from "./report.js" */

// Places are percentages of the chart, so that it fits any width while its text keeps its size.
const CHART = { top: 14, bottom: 86 };
// The chart scrolls sideways rather than give a point less than this, in pixels, for its labels.
const LABEL_WIDTH = 46;

/** @typedef {Prediction & {x: number, y: number}} Point */

/**
 * The points are evenly spaced, so that each has room for its labels. Time rises from zero.
 * @param {Prediction[]} predicted
 * @returns {Point[]}
 */
function placePoints(predicted) {
    const sorted = predicted.toSorted((a, b) => a.jobs - b.jobs);
    const longest = Math.max(...sorted.map((prediction) => prediction.span_us), 1);
    return sorted.map((prediction, place) => ({
        ...prediction,
        x: (100 * (place + 0.5)) / sorted.length,
        y: CHART.bottom - ((CHART.bottom - CHART.top) * prediction.span_us) / longest,
    }));
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes A number is a percentage.
 */
function addShape(parent, tag, attributes, text = "") {
    const shape = document.createElementNS(parent.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) {
        shape.setAttribute(name, typeof value === "number" ? `${value}%` : value);
    }
    shape.append(text);
    return parent.appendChild(shape);
}

/** @param {Prediction} prediction */
function describePrediction({ jobs, span_us: span }) {
    return `-j${jobs}: ${formatTime(span)}`;
}

/**
 * @param {Prediction[]} predicted
 * @param {Report} report
 */
function drawPrediction(predicted, report) {
    const chart = document.importNode(byId("chart", HTMLTemplateElement).content.children[0]);
    const points = placePoints(predicted);
    chart.setAttribute("aria-label", points.map(describePrediction).join(", "));
    addShape(chart, "line", { class: "base", x1: 0, x2: 100, y1: CHART.bottom, y2: CHART.bottom });
    points.slice(1).forEach(({ x, y }, before) => {
        addShape(chart, "line", { x1: points[before].x, y1: points[before].y, x2: x, y2: y });
    });
    const classOf = (/** @type {Point} */ { jobs }) =>
        jobs === report.recorded_jobs ? "recorded" : "";
    for (const point of points) {
        const place = { cx: point.x, cy: point.y, r: "4" };
        const dot = addShape(chart, "circle", { class: classOf(point), ...place });
        addShape(dot, "title", {}, describePrediction(point));
    }
    for (const point of points) {
        const { x, y, jobs, span_us: span } = point;
        addShape(chart, "text", { class: classOf(point), x, y, dy: "-12" }, formatTime(span));
        addShape(
            chart,
            "text",
            { class: classOf(point), x, y: CHART.bottom, dy: "17" },
            `-j${jobs}`,
        );
    }
    chart.setAttribute("style", `min-width: ${LABEL_WIDTH * points.length}px`);
    return element("div", { class: "scrolls" }, chart);
}

/**
 * Null if nothing could be predicted.
 * @param {Report} report
 */
export function predictionCard(report) {
    const { predicted, recorded_jobs: recorded, useful_jobs: useful } = report;
    if (!predicted?.length) {
        return null;
    }
    const option = (jobs = "") => element("span", { class: "option" }, `-j${jobs}`);
    const explanation = [
        ...["The elapsed time predicted for each ", option(), "."],
        ...(recorded ? [" This build ran at ", option(`${recorded}`), "."] : []),
        ...(useful ? [" More cores gain nothing past ", option(`${useful}`), "."] : []),
    ];
    return element(
        "div",
        { class: "card prediction" },
        element("h3", {}, "With more cores"),
        element("p", {}, ...explanation),
        drawPrediction(predicted, report),
        ...report.prediction_notes.map((note) => element("p", { class: "faint" }, note)),
    );
}

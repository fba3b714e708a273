// The curve of the elapsed time that each -j would give.
import { titledCard } from "./card.js";
import { addShape, CHART, drawChart, placeValues } from "./chart.js";
import { element } from "./dom.js";
import { formatTime } from "./units.js";
/** @import { Prediction, Report } from "./report.js" */

// The chart scrolls sideways rather than give a point less than this, in pixels, for its labels.
const LABEL_WIDTH = 46;

/**
 * @param {Prediction[]} predicted
 * @param {Report} report
 */
function drawPrediction(predicted, report) {
    const sorted = predicted.toSorted((a, b) => a.jobs - b.jobs);
    const places = placeValues(sorted.map((prediction) => prediction.span_us));
    const dots = sorted.map(({ jobs, span_us: span }, at) => ({
        ...places[at],
        option: `-j${jobs}`,
        time: formatTime(span),
        description: `-j${jobs}: ${formatTime(span)}`,
        isMarked: jobs === report.recorded_jobs,
    }));
    const chart = drawChart(dots);
    for (const { x, y, option, time, isMarked } of dots) {
        const label = { class: isMarked ? "marked" : "", x };
        addShape(chart, "text", { ...label, y, dy: "-12" }, time);
        addShape(chart, "text", { ...label, y: CHART.bottom, dy: "17" }, option);
    }
    chart.setAttribute("style", `min-width: ${LABEL_WIDTH * dots.length}px`);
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
    const notes = report.prediction_notes.map((note) => element("p", { class: "faint" }, note));
    const chart = drawPrediction(predicted, report);
    return titledCard("plotted", "With more cores", explanation, chart, ...notes);
}

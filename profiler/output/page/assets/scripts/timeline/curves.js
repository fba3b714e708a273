// The curves under the lanes: jobs running, jobs held back, and memory at once.
import { byId, element } from "../dom.js";
import { formatMemory, formatNumber } from "../units.js";
import { paintGrid, prepareCanvas } from "./canvas.js";
import { heldSeries, measuredSeries, seriesOf } from "./series.js";
/** @import { Build, Schedule } from "../data.js" */
/** @import { Colour, Palette } from "../theme.js" */
/** @import { Series } from "./series.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} CurveSubject
 * @property {string} title
 * @property {string} remark
 * @property {string} colour
 * @property {Series[]} series The curve follows whichever is highest.
 * @property {"mean" | "highest"} blend What a pixel shows of the steps within it.
 * @property {number} highest Over the whole build.
 * @property {number | null} [limit] Drawn as a dashed line.
 * @property {number} [height]
 * @property {(value: number) => string} format
 */

const CURVE_HEIGHT = 64;
const AREA_OPACITY = 0.18;

class Curve {
    #subject;
    #canvas = element("canvas", { "aria-hidden": "true" });
    #reading = element("span", { class: "reading" });

    /** @param {CurveSubject} subject */
    constructor(subject) {
        this.#subject = subject;
        const title = element("b", {}, subject.title);
        const remark = element("span", { class: "faint" }, subject.remark);
        const caption = element("p", { class: "caption" }, title, remark, this.#reading);
        byId("curves").append(caption, this.#canvas);
        this.read(undefined);
    }

    /**
     * Shows the value at a time, or else the highest.
     * @param {number | undefined} time
     */
    read(time) {
        const { series, highest, format } = this.#subject;
        const top = `${format(highest)} at most`;
        if (time === undefined) {
            this.#reading.textContent = top;
            return;
        }
        const value = series.reduce((most, one) => Math.max(most, one.valueAt(time)), 0);
        const here = Number.isNaN(value) ? "unknown" : format(value);
        this.#reading.replaceChildren(element("b", {}, `${here} here`), ` · ${top}`);
    }

    /**
     * @param {View} view
     * @param {Palette} palette
     */
    paint(view, palette) {
        const { series, blend, highest, colour, limit } = this.#subject;
        const cssHeight = this.#subject.height ?? CURVE_HEIGHT;
        const context = prepareCanvas(this.#canvas, view.width, cssHeight);
        const { width, height } = this.#canvas;
        const lineWidth = Math.round(devicePixelRatio);
        const scale = (height - lineWidth) / Math.max(highest, limit ?? 0, 1);
        const levels = new Float64Array(width);
        for (const one of series) {
            one.sample(view, width)[blend].forEach((value, x) => {
                levels[x] = Math.max(levels[x], Math.round(value * scale));
            });
        }
        const image = new ImageData(width, height);
        plotLevels(image, levels, lineWidth, palette.get(colour));
        context.putImageData(image, 0, 0);
        if (limit) {
            const y = Math.round(((height - lineWidth - limit * scale) * cssHeight) / height) + 0.5;
            context.strokeStyle = palette.get("ink").css;
            context.setLineDash([5, 4]);
            context.beginPath();
            context.moveTo(0, y);
            context.lineTo(view.width, y);
            context.stroke();
        }
        context.globalCompositeOperation = "destination-over";
        paintGrid(context, view, palette, cssHeight);
        context.fillRect(0, cssHeight - 1, view.width, 1);
    }
}

/**
 * A line over a pale area, pixel by pixel: a canvas takes most of a frame to fill a jagged path.
 * @param {ImageData} image
 * @param {Float64Array} levels From the bottom, for each column. Nothing is drawn for NaN.
 * @param {number} lineWidth
 * @param {Colour} colour
 */
function plotLevels({ data, width, height }, levels, lineWidth, { red, green, blue }) {
    const pixels = new Uint32Array(data.buffer);
    const [line, area] = [1, AREA_OPACITY].map(
        (opacity) => new Uint32Array(Uint8Array.of(red, green, blue, 255 * opacity).buffer)[0],
    );
    for (let x = 0; x < width; x++) {
        const earlier = levels[Math.max(x - lineWidth, 0)];
        const before = Number.isNaN(earlier) ? levels[x] : earlier;
        const lineBottom = Math.min(levels[x], before);
        const lineTop = Math.max(levels[x], before) + lineWidth;
        for (let y = 0; y < lineTop; y++) {
            pixels[(height - 1 - y) * width + x] = y < lineBottom ? area : line;
        }
    }
}

/**
 * @param {Build} build
 * @param {Schedule} schedule
 */
export function makeCurves(build, schedule) {
    const { report, contexts } = build;
    const severalHosts = contexts.some(({ host }) => host);
    const { running, memory: peaks } = seriesOf(build, schedule);
    const held = heldSeries(build);
    /** @param {Series} series */
    const ofJobs = (series) =>
        /** @satisfies {Partial<CurveSubject>} */ ({
            series: [series],
            blend: "mean",
            highest: series.highest,
            format: formatNumber,
        });

    const where = severalHosts ? "on all hosts" : "";
    const curves = [
        new Curve({ title: "Jobs running", remark: where, colour: "running", ...ofJobs(running) }),
    ];
    if (held.highest > 0) {
        const words = { title: "Jobs held back", remark: "waiting for memory" };
        curves.push(
            new Curve({ ...words, colour: "warning", height: CURVE_HEIGHT / 2, ...ofJobs(held) }),
        );
    }
    if (report.memory_kib !== null) {
        const measured = report.memory_measured_kib !== null;
        const fullest = measured
            ? contexts.some(({ run }) => run) && "in the largest run"
            : severalHosts && "on the fullest host";
        const method = [report.memory_method, fullest].filter(Boolean).join(", ");
        const budget = report.budget_kib;
        curves.push(
            new Curve({
                title: "Memory at once",
                remark: method + (budget ? `; dashed: the budget of ${formatMemory(budget)}` : ""),
                colour: "memory",
                series: measured ? measuredSeries(schedule) : peaks,
                blend: "highest",
                highest: report.memory_kib,
                limit: budget,
                format: formatMemory,
            }),
        );
    }
    return curves;
}

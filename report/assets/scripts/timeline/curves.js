// The curves under the lanes: jobs running, and memory at once.
import { byId, element } from "../dom.js";
import { formatMemory, formatNumber } from "../units.js";
import { paintGrid, prepareCanvas } from "./canvas.js";
import { seriesOf } from "./series.js";
/** @import { Build, Schedule } from "../data.js" */
/** @import { Palette } from "../theme.js" */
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
 * @property {(value: number) => string} format
 */

const CURVE_HEIGHT = 64;
const CURVE_HEADROOM = 3;

class Curve {
    #subject;
    #canvas = element("canvas", { "aria-hidden": "true" });
    #reading = element("span", { class: "reading" });

    /** @param {CurveSubject} subject */
    constructor(subject) {
        this.#subject = subject;
        const remark = element("span", { class: "faint" }, subject.remark && ` ${subject.remark}`);
        const title = element("span", {}, element("b", {}, subject.title), remark);
        byId("curves").append(
            element("p", { class: "caption" }, title, this.#reading),
            this.#canvas,
        );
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
        this.#reading.replaceChildren(element("b", {}, `${format(value)} here`), ` · ${top}`);
    }

    /**
     * @param {View} view
     * @param {Palette} palette
     */
    paint(view, palette) {
        const { series, blend, highest, colour } = this.#subject;
        const context = prepareCanvas(this.#canvas, view.width, CURVE_HEIGHT);
        paintGrid(context, view, palette, CURVE_HEIGHT);
        context.fillRect(0, CURVE_HEIGHT - 1, view.width, 1);

        const values = new Float64Array(Math.ceil(view.width));
        for (const one of series) {
            one.sample(view, values, blend);
        }
        const scale = (CURVE_HEIGHT - CURVE_HEADROOM) / Math.max(highest, 1);
        const heights = values.map((value) => Math.round(value * scale));
        context.fillStyle = palette.get(colour).css;
        paintSteps(context, heights);
    }
}

/**
 * A pale area under a line, in columns: a canvas fills these much faster than a jagged path.
 * @param {CanvasRenderingContext2D} context
 * @param {Float64Array} heights
 */
function paintSteps(context, heights) {
    for (let left = 0, right = 0; left < heights.length; left = right) {
        const height = heights[left];
        while (heights[right] === height) {
            right++;
        }
        const before = heights[Math.max(left - 1, 0)];
        const top = CURVE_HEIGHT - 1 - height;
        context.globalAlpha = 0.18;
        context.fillRect(left, top, right - left, height);
        context.globalAlpha = 1;
        context.fillRect(left, top - 1, right - left, 1.5);
        context.fillRect(left, top - 1, 1, height - before);
    }
}

/**
 * @param {Build} build
 * @param {Schedule} schedule
 */
export function makeCurves(build, { mostAtOnce, memoryAtOnce }) {
    const { running, memory } = seriesOf(build);
    const severalHosts = build.hosts.length > 1;
    const curves = [
        new Curve({
            title: "Jobs running",
            remark: severalHosts ? "on all hosts" : "",
            colour: "running",
            series: [running],
            blend: "mean",
            highest: mostAtOnce,
            format: formatNumber,
        }),
    ];
    if (memoryAtOnce !== null) {
        curves.push(
            new Curve({
                title: "Memory at once",
                remark: `upper estimate: the sum of the jobs’ peaks${severalHosts ? ", on the fullest host" : ""}`,
                colour: "memory",
                series: memory,
                blend: "highest",
                highest: memoryAtOnce,
                format: formatMemory,
            }),
        );
    }
    return curves;
}

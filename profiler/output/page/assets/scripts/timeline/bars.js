// Draws the jobs in their lanes.
import { endOf } from "../data.js";
import { splitPath } from "../names.js";
import { inkOn } from "../theme.js";
import { paintGrid, prepareCanvas } from "./canvas.js";
import { FAILED_SHADE } from "./colouring.js";
import { firstJobFrom, HOST_HEADING_HEIGHT, PACKED_SIZE } from "./lanes.js";
import { Strips } from "./strip.js";
/** @import { TimedJob } from "../data.js" */
/** @import { Colour, Palette } from "../theme.js" */
/** @import { Colouring } from "./colouring.js" */
/** @import { Lane, Lanes } from "./lanes.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Scene
 * @property {number} scrollTop
 * @property {Palette} palette
 * @property {Colouring} colouring
 */

// In CSS pixels. A job that is smaller than a labelled bar goes into its lane's strip.
const LABELLED_WIDTH = 36;
const LABELLED_HEIGHT = 13;
const LABEL_MARGIN = 5;
const LEAST_BAR_WIDTH = 3;
// The line between two jobs fades below this width, where it would look like idle time.
const SEAMED_WIDTH = 12;
// Of a pixel, so that a job that took no time still leaves a mark.
const LEAST_COVERAGE = 0.001;

export class Bars {
    #canvas;
    #lanes;
    #view;
    #strips = new Strips();

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Lanes} lanes
     * @param {View} view
     */
    constructor(canvas, lanes, view) {
        this.#canvas = canvas;
        this.#lanes = lanes;
        this.#view = view;
    }

    /**
     * Returns the context, to draw more on.
     * @param {Scene} scene
     */
    paint({ scrollTop, palette, colouring }) {
        const { windowHeight, barHeight } = this.#lanes;
        const context = prepareCanvas(this.#canvas, this.#view.width, windowHeight);
        paintGrid(context, this.#view, palette, windowHeight);
        context.translate(0, -scrollTop);
        context.font = palette.font;
        context.textBaseline = "middle";

        const { shades, shadeOfJob } = colouring;
        const colours = shades.map((shade) => palette.get(shade.colour));
        const visible = this.#lanes.between(scrollTop, scrollTop + windowHeight);
        this.#strips.begin(this.#canvas.width, visible.length);
        const large = visible.flatMap((lane, row) =>
            this.#fillStrip(lane, row, colours, shadeOfJob),
        );
        const tops = visible.map((lane) => lane.top);
        this.#strips.paint(context, tops, this.#view.width, barHeight);

        // Failures go last: a short one is drawn wider than it was, over the start of the next job.
        const failed = (/** @type {TimedJob} */ job) => Number(job.context.failed);
        for (const job of large.sort((a, b) => failed(a) - failed(b))) {
            this.#paintBar(context, job, colours[shadeOfJob[job.index]]);
        }
        this.#paintHostHeadings(context, palette);
        return context;
    }

    /**
     * Returns the jobs that need a bar of their own: those with room for a label, and failures,
     * which must not blend away.
     * @param {Lane} lane
     * @param {number} row
     * @param {Colour[]} colours
     * @param {Uint8Array} shadeOfJob
     */
    #fillStrip(lane, row, colours, shadeOfJob) {
        const { start, length, width } = this.#view;
        const ratio = this.#canvas.width / width;
        const scale = this.#canvas.width / length;
        const widest = this.#lanes.barHeight < LABELLED_HEIGHT ? Infinity : LABELLED_WIDTH * ratio;
        const large = [];
        let lastFailure = -Infinity;
        const { jobs, packed } = lane;
        for (let at = firstJobFrom(lane, start); at < jobs.length; at++) {
            const left = (packed[PACKED_SIZE * at] - start) * scale;
            const size = packed[PACKED_SIZE * at + 1] * scale + LEAST_COVERAGE;
            const shade = shadeOfJob[packed[PACKED_SIZE * at + 2]];
            if (left > width * ratio + 1) {
                break;
            }
            if (size >= widest) {
                large.push(jobs[at]);
            } else if (shade === FAILED_SHADE && left > lastFailure + LEAST_BAR_WIDTH * ratio) {
                large.push(jobs[at]);
                lastFailure = left;
            } else if (size >= LEAST_BAR_WIDTH * ratio) {
                const seam = Math.min(size / (SEAMED_WIDTH * ratio), 1);
                this.#strips.add(Math.round(left), Math.round(left + size) - seam, colours[shade]);
            } else {
                this.#strips.add(left, left + size, colours[shade]);
            }
        }
        this.#strips.endRow(row);
        return large;
    }

    /**
     * A job's rectangle, cut to a little more than the view, and a pixel short of the next job.
     * @param {TimedJob} job
     */
    #boxOf(job) {
        const view = this.#view;
        const left = Math.max(Math.round(view.xOf(job.start)), -2 * LEAST_BAR_WIDTH);
        const right = Math.min(Math.round(view.xOf(endOf(job))) - 1, view.width + LEAST_BAR_WIDTH);
        const width = Math.max(right - left, LEAST_BAR_WIDTH);
        // A short job at the very end would otherwise lie beyond it.
        const shift = endOf(job) <= view.end ? Math.max(left + width - view.width, 0) : 0;
        return {
            left: left - shift,
            width,
            top: this.#lanes.of(job).top,
            height: this.#lanes.barHeight,
        };
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {TimedJob} job
     * @param {Colour} colour
     */
    #paintBar(context, job, colour) {
        const { left, top, width, height } = this.#boxOf(job);
        context.fillStyle = colour.css;
        context.beginPath();
        context.roundRect(left, top, width, height, height < LABELLED_HEIGHT ? 0 : 2);
        context.fill();
        if (height >= LABELLED_HEIGHT) {
            const x = Math.max(left, 0) + LABEL_MARGIN;
            const sign = job.context.failed ? "✕ " : job.context.sampled ? "≈ " : "";
            const name = sign + splitPath(job.name)[1];
            const label = shortened(context, name, left + width - LABEL_MARGIN - x);
            context.fillStyle = inkOn(colour);
            context.fillText(label, x, top + height / 2 + 0.5);
        }
    }

    /**
     * Lays an element over a job's bar, which costs far less than drawing all the bars again.
     * @param {HTMLElement} outline
     * @param {TimedJob | undefined} job
     */
    placeOutline(outline, job) {
        outline.hidden = !job;
        for (const [side, pixels] of Object.entries(job ? this.#boxOf(job) : {})) {
            outline.style.setProperty(side, `${pixels}px`);
        }
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Palette} palette
     */
    #paintHostHeadings(context, palette) {
        context.font = `600 ${palette.font}`;
        context.fillStyle = palette.get("ink").css;
        for (const { top, name } of this.#lanes.headings) {
            context.fillText(name, LABEL_MARGIN, top + HOST_HEADING_HEIGHT / 2 + 1);
        }
    }
}

/**
 * A file's name as far as it fits: whole, without its suffixes, or the two ends of that. Nothing if
 * that is too little to read.
 * @param {CanvasRenderingContext2D} context
 * @param {string} name
 * @param {number} room
 */
function shortened(context, name, room) {
    if (context.measureText(name).width <= room) {
        return name;
    }
    const stem = name.replace(/(?<=.)(\.[a-z+]{1,4}){1,2}$/i, "");
    const { width } = context.measureText(stem);
    if (width <= room) {
        return stem;
    }
    const characters = [...stem];
    for (let count = Math.floor((characters.length * room) / width) - 1; count >= 4; count--) {
        const tail = count >> 1;
        const label = [...characters.slice(0, count - tail), "…", ...characters.slice(-tail)].join(
            "",
        );
        if (context.measureText(label).width <= room) {
            return label;
        }
    }
    return "";
}

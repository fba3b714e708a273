// Draws the jobs in their lanes.
import { endOf } from "../data.js";
import { jobTitle, splitPath } from "../job.js";
import { inkOn } from "../theme.js";
import { paintGrid, prepareCanvas } from "./canvas.js";
import { FAILED_SHADE } from "./colouring.js";
import { firstJobFrom, HOST_HEADING_HEIGHT } from "./lanes.js";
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
 * @property {(TimedJob | undefined)[]} outlined
 */

// In CSS pixels. A job that is smaller than a labelled bar goes into its lane's strip.
const LABELLED_WIDTH = 36;
const LABELLED_HEIGHT = 13;
const LABEL_MARGIN = 5;
const LEAST_BAR_WIDTH = 3;
// The line between two jobs fades below this width, where it would look like idle time.
const SEAMED_WIDTH = 12;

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

    /** @param {Scene} scene */
    paint({ scrollTop, palette, colouring, outlined }) {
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

        for (const job of large) {
            this.#paintBar(context, job, colours[shadeOfJob[job.index]]);
        }
        this.#paintHostHeadings(context, palette);
        for (const job of outlined) {
            if (job) {
                this.#paintOutline(context, job, palette);
            }
        }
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
        const { start, end, length, width } = this.#view;
        const ratio = this.#canvas.width / width;
        const scale = this.#canvas.width / length;
        const widest = this.#lanes.barHeight < LABELLED_HEIGHT ? Infinity : LABELLED_WIDTH * ratio;
        const large = [];
        let lastFailure = -Infinity;
        const { jobs } = lane;
        for (let at = firstJobFrom(lane, start); at < jobs.length && jobs[at].start <= end; at++) {
            const job = jobs[at];
            const shade = shadeOfJob[job.index];
            const left = (job.start - start) * scale;
            const size = Math.max(job.wall * scale, 1e-3);
            if (size >= widest) {
                large.push(job);
            } else if (shade === FAILED_SHADE && left > lastFailure + LEAST_BAR_WIDTH * ratio) {
                large.push(job);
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
        return { left, width, top: this.#lanes.of(job).top, height: this.#lanes.barHeight };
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
            const name = (job.context.failed ? "✕ " : "") + splitPath(jobTitle(job))[1];
            const label = shortened(context, name, left + width - LABEL_MARGIN - x);
            context.fillStyle = inkOn(colour);
            context.fillText(label, x, top + height / 2 + 0.5);
        }
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {TimedJob} job
     * @param {Palette} palette
     */
    #paintOutline(context, job, palette) {
        const { left, top, width, height } = this.#boxOf(job);
        context.strokeStyle = palette.get("ink").css;
        context.lineWidth = 2;
        context.beginPath();
        context.roundRect(left, Math.max(top, 1), width, height - (top === 0 ? 1 : 0), 2);
        context.stroke();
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
 * As much of the text as fits, or nothing if that is too little to read.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} room
 */
function shortened(context, text, room) {
    const { width } = context.measureText(text);
    if (width <= room) {
        return text;
    }
    const characters = [...text];
    for (let count = Math.floor((characters.length * room) / width) - 1; count >= 3; count--) {
        const label = `${characters.slice(0, count).join("")}…`;
        if (context.measureText(label).width <= room) {
            return label;
        }
    }
    return "";
}

// What is drawn over the lanes and the axis: the critical path, and a mark for each job that failed
// or never ended.
import { endOf, isTimed, listedJobs } from "../data.js";
import { jobColour } from "../job.js";
import { AXIS_HEIGHT } from "./canvas.js";
import { clamp, firstIndex } from "./view.js";
/** @import { Build } from "../data.js" */
/** @import { Palette } from "../theme.js" */
/** @import { Lanes } from "./lanes.js" */
/** @import { View } from "./view.js" */

// In CSS pixels: half the width of a triangle on the axis, and its height.
const MARK_RADIUS = 5;
const MARK_HEIGHT = 7;
const PATH_THICKNESS = 3;
const CONNECTOR_OPACITY = 0.55;

export class Marks {
    #lanes;
    #view;
    #path;
    /** In order of their ends, which is when they went wrong. */
    #troubled;

    /**
     * @param {Build} build
     * @param {Lanes} lanes
     * @param {View} view
     */
    constructor(build, lanes, view) {
        this.#lanes = lanes;
        this.#view = view;
        this.#path = listedJobs(build, "critical_path").filter(isTimed);
        this.#troubled = build.jobs
            .filter(({ context }) => context.failed || context.unfinished)
            .filter(isTimed)
            .sort((a, b) => endOf(a) - endOf(b));
    }

    /** The marks in view, without those that another would hide. Each is whole, even at an edge. */
    *#marksInView() {
        const view = this.#view;
        const jobs = this.#troubled;
        let at = firstIndex(jobs.length, (index) => endOf(jobs[index]) >= view.start);
        while (at < jobs.length && endOf(jobs[at]) <= view.end) {
            const x = view.xOf(endOf(jobs[at]));
            yield { job: jobs[at], x: clamp(x, MARK_RADIUS, view.width - MARK_RADIUS) };
            const next = view.timeAt(x + MARK_RADIUS);
            at = firstIndex(jobs.length, (index) => endOf(jobs[index]) > next);
        }
    }

    /**
     * The axis never scrolls away, as a job's lane may.
     * @param {CanvasRenderingContext2D} context Of the axis.
     * @param {Palette} palette
     */
    paintTroubled(context, palette) {
        for (const { job, x } of this.#marksInView()) {
            context.fillStyle = palette.get(jobColour(job)).css;
            context.beginPath();
            context.moveTo(x, AXIS_HEIGHT);
            context.lineTo(x - MARK_RADIUS, AXIS_HEIGHT - MARK_HEIGHT);
            context.lineTo(x + MARK_RADIUS, AXIS_HEIGHT - MARK_HEIGHT);
            context.fill();
        }
    }

    /**
     * The job whose mark is at a place on the axis.
     * @param {number} x
     */
    jobAt(x) {
        return [...this.#marksInView()].find((mark) => Math.abs(mark.x - x) <= MARK_RADIUS)?.job;
    }

    /**
     * A line along the foot of each of the path's jobs, and a thinner one on to the next.
     * @param {CanvasRenderingContext2D} context Of the lanes.
     * @param {Palette} palette
     */
    paintPath(context, palette) {
        const view = this.#view;
        const { barHeight } = this.#lanes;
        const thickness = Math.min(PATH_THICKNESS, barHeight - 1);
        const xOf = (/** @type {number} */ time) =>
            Math.round(clamp(view.xOf(time), -1, view.width + 1));
        context.fillStyle = palette.get("ink").css;
        /** @type {{x: number, y: number} | undefined} Where the line has come to. */
        let last;
        const path = this.#path;
        const first = firstIndex(path.length, (index) => endOf(path[index]) >= view.start);
        for (const job of path.slice(Math.max(first - 1, 0))) {
            const [left, right] = [xOf(job.start), xOf(endOf(job))];
            // Of a long path, many jobs end within one pixel, or beyond the view.
            if (right === last?.x) {
                continue;
            }
            const foot = this.#lanes.of(job).top + barHeight;
            if (last) {
                context.globalAlpha = CONNECTOR_OPACITY;
                context.fillRect(last.x, last.y - 1, Math.max(left - last.x, 0), 1);
                context.fillRect(left, last.y - 1, 1, foot - last.y);
                context.globalAlpha = 1;
            }
            context.fillRect(left, foot - thickness, right - left, thickness);
            last = { x: right, y: foot };
        }
    }
}

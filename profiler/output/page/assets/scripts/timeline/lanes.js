// Where each lane lies, and which job is at a place.
import { endOf, forEachEvent } from "../data.js";
import { clamp, firstIndex } from "./view.js";
/** @import { Build, Schedule, TimedJob } from "../data.js" */

/**
 * @typedef {object} Lane
 * @property {number} top
 * @property {TimedJob[]} jobs In order of time. They do not overlap.
 * @property {Float64Array} packed Each job's start, wall time and index, side by side: drawing
 *     visits every job in view, and would mostly wait for memory if it read the objects.
 */

export const PACKED_SIZE = 3;
export const HOST_HEADING_HEIGHT = 22;

// Lanes grow thinner to fit this height, and scroll once they are as thin as can be pointed at.
const TALLEST_WINDOW = 480;
const THINNEST_LANE = 4;
const THICKEST_LANE = 30;

export class Lanes {
    /** @type {Lane[]} From the top. */
    all = [];
    /** @type {{top: number, name: string}[]} Empty if there is one host. */
    headings = [];
    /** @type {number[]} For each host. */
    #firstLanes = [];

    /**
     * @param {Build} build
     * @param {Schedule} schedule
     */
    constructor(build, { hosts }) {
        const laneCounts = hosts.map((host) => host.lanes);
        const hostCount = laneCounts.filter((count) => count > 0).length;
        const room = TALLEST_WINDOW - (hostCount > 1 ? hostCount * HOST_HEADING_HEIGHT : 0);
        const laneCount = laneCounts.reduce((sum, count) => sum + count);
        /** From one lane's top to the next. */
        this.pitch = clamp(Math.floor(room / laneCount), THINNEST_LANE, THICKEST_LANE);
        this.barHeight = this.pitch - (this.pitch > 12 ? 2 : 1);

        let top = 0;
        for (const [host, count] of laneCounts.entries()) {
            if (hostCount > 1 && count > 0) {
                this.headings.push({ top, name: hosts[host].name || "(unknown host)" });
                top += HOST_HEADING_HEIGHT;
            }
            this.#firstLanes.push(this.all.length);
            for (let lane = 0; lane < count; lane++, top += this.pitch) {
                this.all.push({ top, jobs: [], packed: new Float64Array() });
            }
        }
        this.height = top;
        this.windowHeight = Math.min(top, TALLEST_WINDOW);
        this.#fill(build);
    }

    /** @param {Build} build */
    #fill(build) {
        forEachEvent(build, (job, isEnd) => {
            if (!isEnd) {
                this.of(job).jobs.push(job);
            }
        });
        for (const lane of this.all) {
            lane.packed = new Float64Array(PACKED_SIZE * lane.jobs.length);
            lane.jobs.forEach(({ start, wall, index }, at) => {
                lane.packed.set([start, wall, index], PACKED_SIZE * at);
            });
        }
    }

    /** @param {TimedJob} job */
    #numberOf(job) {
        return this.#firstLanes[job.context.host_number] + job.lane;
    }

    /** @param {TimedJob} job */
    of(job) {
        return this.all[this.#numberOf(job)];
    }

    /**
     * The lanes that lie at least partly between two heights.
     * @param {number} top
     * @param {number} bottom
     */
    between(top, bottom) {
        const { all, pitch } = this;
        return all.slice(
            firstIndex(all.length, (index) => all[index].top + pitch > top),
            firstIndex(all.length, (index) => all[index].top > bottom),
        );
    }

    /**
     * The job at a height and a time, or no further than `tolerance` from that time. A failure
     * comes first, since it is drawn over its neighbours.
     * @param {number} y
     * @param {number} time
     * @param {number} tolerance
     */
    jobAt(y, time, tolerance) {
        const lane = this.between(y, y).at(0);
        if (!lane) {
            return undefined;
        }
        const [from, to] = [time - tolerance, time + tolerance];
        const near = lane.jobs.slice(firstJobFrom(lane, from), firstJobFrom(lane, to) + 1);
        const job =
            near.find(({ context, start }) => context.failed && start <= to) ??
            nearestJob(lane, time);
        return distanceFrom(job, time) <= tolerance ? job : undefined;
    }

    /**
     * The job that is some places later in the same lane, or as far as the lane goes.
     * @param {TimedJob} job
     * @param {number} places
     */
    along(job, places) {
        const lane = this.of(job);
        const index = lane.jobs.indexOf(job, firstJobFrom(lane, job.start));
        return lane.jobs[clamp(index + places, 0, lane.jobs.length - 1)];
    }

    /**
     * The job of the lane above (-1) or below (1) that is nearest to a time.
     * @param {TimedJob} job
     * @param {number} direction
     * @param {number} time
     */
    across(job, direction, time) {
        const lane = this.all[this.#numberOf(job) + direction];
        return lane ? nearestJob(lane, time) : job;
    }
}

/**
 * The index of the first job that has not ended before a time.
 * @param {Lane} lane
 * @param {number} time
 */
export function firstJobFrom({ jobs }, time) {
    return firstIndex(jobs.length, (index) => endOf(jobs[index]) >= time);
}

/**
 * @param {TimedJob} job
 * @param {number} time
 */
function distanceFrom(job, time) {
    return Math.max(job.start - time, time - endOf(job), 0);
}

/**
 * @param {Lane} lane
 * @param {number} time
 */
export function nearestJob(lane, time) {
    const next = firstJobFrom(lane, time);
    const before = lane.jobs[Math.max(next - 1, 0)];
    const after = lane.jobs[Math.min(next, lane.jobs.length - 1)];
    return distanceFrom(before, time) < distanceFrom(after, time) ? before : after;
}

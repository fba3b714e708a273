// Figures that step up and down over time, and their values at each pixel.
import { endOf, forEachEvent, isTimed } from "../data.js";
import { firstIndex } from "./view.js";
/** @import { Build, Schedule } from "../data.js" */
/** @import { View } from "./view.js" */

export class Series {
    highest = 0;
    /** @type {number[]} */
    #times = [-Infinity];
    /** @type {number[]} Each holds from its time until the next. NaN is unknown. */
    #values = [0];

    /**
     * @param {number} time No earlier than the last.
     * @param {number} value
     */
    set(time, value) {
        this.#times.push(time);
        this.#values.push(value);
        this.highest = Math.max(this.highest, value || 0);
    }

    /**
     * @param {number} time No earlier than the last.
     * @param {number} change
     */
    step(time, change) {
        this.set(time, this.#values[this.#values.length - 1] + change);
    }

    /** @param {number} time */
    #indexAt(time) {
        return firstIndex(this.#times.length, (index) => this.#times[index] > time) - 1;
    }

    /** @param {number} time */
    valueAt(time) {
        return this.#values[this.#indexAt(time)];
    }

    /**
     * The mean and the highest value within each pixel across the view.
     * @param {View} view
     * @param {number} width In the screen's own pixels.
     */
    sample(view, width) {
        const times = this.#times;
        const values = this.#values;
        const mean = new Float64Array(width);
        const highest = new Float64Array(width);
        const pixelLength = view.length / width;
        let index = this.#indexAt(view.start);
        for (let pixel = 0; pixel < mean.length; pixel++) {
            // The last pixel takes in the very end, where a killed build has its highest sample.
            const end = view.start + (pixel + 1) * pixelLength + (pixel === width - 1 ? 0.01 : 0);
            let value = values[index];
            let most = value;
            let area = value * pixelLength;
            while (index + 1 < times.length && times[index + 1] < end) {
                index++;
                area += (values[index] - value) * (end - times[index]);
                value = values[index];
                most = value > most || Number.isNaN(most) ? value : most;
            }
            mean[pixel] = area / pixelLength;
            highest[pixel] = most;
        }
        return { mean, highest };
    }
}

/**
 * How many jobs ran, and for each host the sum of the peaks of those that ended.
 * @param {Build} build
 * @param {Schedule} schedule
 */
export function seriesOf(build, { hosts }) {
    const running = new Series();
    const memory = hosts.map(() => new Series());
    forEachEvent(build, (job, isEnd) => {
        const time = isEnd ? endOf(job) : job.start;
        const sign = isEnd ? -1 : 1;
        running.step(time, job.context.waiting ? 0 : sign);
        memory[job.context.host_number].step(
            time,
            sign * (job.context.unfinished ? 0 : (job.memory ?? 0)),
        );
    });
    return { running, memory };
}

/**
 * How many jobs a memory budget was holding back.
 * @param {Build} build
 */
export function heldSeries({ jobs }) {
    const series = new Series();
    jobs.filter((job) => job.held || job.context.waiting)
        .filter(isTimed)
        .flatMap((job) => [
            { time: job.start - (job.context.waiting ? 0 : (job.held ?? 0)), change: 1 },
            { time: job.context.waiting ? endOf(job) : job.start, change: -1 },
        ])
        .sort((a, b) => a.time - b.time || a.change - b.change)
        .forEach(({ time, change }) => series.step(time, change));
    return series;
}

/**
 * The memory that was measured, for each run.
 * @param {Schedule} schedule
 */
export function measuredSeries({ samples }) {
    return samples.map((ofRun) => {
        const series = new Series();
        ofRun.forEach(([time, memory]) => series.set(time, memory ?? NaN));
        return series;
    });
}

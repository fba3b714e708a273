// Figures that step up and down as jobs start and end, and their values at each pixel.
import { endOf, forEachEvent } from "../data.js";
import { firstIndex } from "./view.js";
/** @import { Build } from "../data.js" */
/** @import { View } from "./view.js" */

export class Series {
    /** @type {number[]} */
    #times = [-Infinity];
    /** @type {number[]} Each holds from its time until the next. */
    #values = [0];

    /**
     * @param {number} time No earlier than the last.
     * @param {number} change
     */
    step(time, change) {
        this.#times.push(time);
        this.#values.push(this.#values[this.#values.length - 1] + change);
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
     * Blends the series into the pixels across the view.
     * @param {View} view
     * @param {Float64Array} pixels
     * @param {"mean" | "highest"} blend
     */
    sample(view, pixels, blend) {
        const times = this.#times;
        const scale = pixels.length / view.length;
        const last = Math.min(this.#indexAt(view.end), times.length - 2);
        const isMean = blend === "mean";
        for (let index = this.#indexAt(view.start); index <= last; index++) {
            const value = this.#values[index];
            const left = Math.max((times[index] - view.start) * scale, 0);
            const right = Math.min((times[index + 1] - view.start) * scale, pixels.length);
            for (let pixel = Math.floor(left); pixel < right; pixel++) {
                if (isMean) {
                    pixels[pixel] += value * (Math.min(right, pixel + 1) - Math.max(left, pixel));
                } else if (value > pixels[pixel]) {
                    pixels[pixel] = value;
                }
            }
        }
    }
}

/**
 * How many jobs ran, and for each host the sum of their peaks.
 * @param {Build} build
 */
export function seriesOf(build) {
    const running = new Series();
    const memory = build.hosts.map(() => new Series());
    forEachEvent(build, (job, isEnd) => {
        const time = isEnd ? endOf(job) : job.start;
        const sign = isEnd ? -1 : 1;
        running.step(time, sign);
        memory[job.context.host].step(time, sign * (job.memory ?? 0));
    });
    return { running, memory };
}

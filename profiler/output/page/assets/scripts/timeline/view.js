// The part of the build's time that the timeline shows.

// Logs count in microseconds, so there is nothing to see much closer.
const SHORTEST_VIEW = 100;

/**
 * The first index below `count` that passes the test, or `count`. All later ones must pass too.
 * @param {number} count
 * @param {(index: number) => boolean} passes
 */
export function firstIndex(count, passes) {
    let low = 0;
    let high = count;
    while (low < high) {
        const middle = (low + high) >>> 1;
        if (passes(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/**
 * @param {number} value
 * @param {number} lowest
 * @param {number} highest
 */
export function clamp(value, lowest, highest) {
    return Math.max(lowest, Math.min(highest, value));
}

export class View {
    start = 0;
    /** In CSS pixels, as every `x` is. */
    width = 1;
    #onChange;

    /**
     * @param {number} span Of the whole build.
     * @param {() => void} onChange
     */
    constructor(span, onChange) {
        this.wholeLength = Math.max(span, SHORTEST_VIEW);
        this.length = this.wholeLength;
        this.#onChange = onChange;
    }

    get end() {
        return this.start + this.length;
    }

    get isWhole() {
        return this.length >= this.wholeLength;
    }

    /** @param {number} time */
    xOf(time) {
        return ((time - this.start) / this.length) * this.width;
    }

    /** @param {number} x */
    timeAt(x) {
        return this.start + (x / this.width) * this.length;
    }

    fit() {
        this.show(0, this.wholeLength);
    }

    /**
     * @param {number} start
     * @param {number} length
     */
    show(start, length) {
        this.length = clamp(length, SHORTEST_VIEW, this.wholeLength);
        this.start = clamp(start, 0, this.wholeLength - this.length);
        this.#onChange();
    }

    /**
     * @param {number} factor Above 1 to come closer.
     * @param {number} x The point that stays where it is.
     */
    zoom(factor, x) {
        const length = clamp(this.length / factor, SHORTEST_VIEW, this.wholeLength);
        this.show(this.timeAt(x) - (x / this.width) * length, length);
    }

    /** @param {number} pixels Positive for later. */
    pan(pixels) {
        this.show(this.timeAt(pixels), this.length);
    }
}

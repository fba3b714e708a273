// Jobs too narrow to draw one by one, blended into a row of pixels for each lane.
//
// A hundred thousand rectangles would take the canvas many frames. Adding each job's colour to the
// pixels that it covers takes a part of one, and shows truly how full a lane is.
import { contextOf } from "./canvas.js";
/** @import { Colour } from "../theme.js" */

// A pixel that any job touches is at least this opaque, so that no job is invisible.
const LEAST_OPACITY = 0.35;

export class Strips {
    #canvas = document.createElement("canvas");
    #width = 1;
    #image = new ImageData(1, 1);
    /** For each pixel of the present row: red, green and blue times coverage, then coverage. */
    #sums = new Float64Array(4);

    /**
     * @param {number} width In device pixels, as `left` and `right` are.
     * @param {number} rows
     */
    begin(width, rows) {
        if (this.#width !== width || this.#image.height < rows) {
            this.#width = width;
            this.#image = new ImageData(width, rows);
            this.#sums = new Float64Array(4 * width);
            this.#canvas.width = width;
            this.#canvas.height = rows;
        }
        this.#image.data.fill(0);
    }

    /**
     * @param {number} left
     * @param {number} right
     * @param {Colour} colour
     */
    add(left, right, colour) {
        const end = right < this.#width ? right : this.#width;
        let from = left > 0 ? left : 0;
        for (let pixel = from | 0; from < end; from = ++pixel) {
            const coverage = (end < pixel + 1 ? end : pixel + 1) - from;
            this.#sums[4 * pixel] += colour.red * coverage;
            this.#sums[4 * pixel + 1] += colour.green * coverage;
            this.#sums[4 * pixel + 2] += colour.blue * coverage;
            this.#sums[4 * pixel + 3] += coverage;
        }
    }

    /**
     * Makes a row of what was added since the last one.
     * @param {number} row
     */
    endRow(row) {
        const sums = this.#sums;
        const pixels = this.#image.data.subarray(row * sums.length);
        for (let at = 0; at < sums.length; at += 4) {
            const coverage = sums[at + 3];
            if (coverage > 0) {
                pixels[at] = sums[at] / coverage;
                pixels[at + 1] = sums[at + 1] / coverage;
                pixels[at + 2] = sums[at + 2] / coverage;
                pixels[at + 3] = 255 * Math.max(coverage, LEAST_OPACITY);
            }
        }
        sums.fill(0);
    }

    /**
     * Stretches each row over its lane.
     * @param {CanvasRenderingContext2D} context
     * @param {number[]} tops
     * @param {number} width
     * @param {number} height
     */
    paint(context, tops, width, height) {
        contextOf(this.#canvas).putImageData(this.#image, 0, 0);
        context.imageSmoothingEnabled = false;
        for (const [row, top] of tops.entries()) {
            context.drawImage(this.#canvas, 0, row, this.#width, 1, 0, top, width, height);
        }
    }
}

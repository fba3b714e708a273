// What the timeline's canvases share: sharp pixels, and the time axis with its grid.
import { formatMoment } from "../units.js";
/** @import { Palette } from "../theme.js" */
/** @import { View } from "./view.js" */

export const AXIS_HEIGHT = 24;
const LEAST_TICK_SPACING = 96;

// From one second up, in seconds: steps that a clock divides into.
const CLOCK_STEPS = [1, 2, 5, 10, 15, 30].flatMap((step) => [step, step * 60]);
const HOUR_STEPS = [1, 2, 3, 6, 12].map((hours) => hours * 3600);
const ROUND_STEPS = [...CLOCK_STEPS, ...HOUR_STEPS].map((step) => step * 1e6).sort((a, b) => a - b);
const DAY = 86400e6;

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
    const context = canvas.getContext("2d");
    if (!context) {
        throw new Error("the browser gives no canvas to draw on");
    }
    return context;
}

/**
 * Clears a canvas, and sizes it to be drawn on in CSS pixels at the screen's resolution.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function prepareCanvas(canvas, width, height) {
    const columns = Math.round(width * devicePixelRatio);
    const rows = Math.round(height * devicePixelRatio);
    if (canvas.width !== columns || canvas.height !== rows) {
        canvas.width = columns;
        canvas.height = rows;
    }
    canvas.style.width = `${width}px`;
    canvas.style.height = `${height}px`;
    const context = contextOf(canvas);
    context.reset();
    context.scale(columns / width, rows / height);
    return context;
}

/**
 * The smallest of 1, 2, 5, 10, 20… that is at least `least`.
 * @param {number} least
 */
function decimalStep(least) {
    const power = 10 ** Math.floor(Math.log10(least));
    return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** @param {View} view */
function ticksOf(view) {
    const least = (view.length / view.width) * LEAST_TICK_SPACING;
    const step =
        least < 1e6
            ? decimalStep(Math.max(least, 1))
            : (ROUND_STEPS.find((round) => round >= least) ??
              DAY * decimalStep(Math.max(least / DAY, 1)));
    const first = Math.ceil(view.start / step);
    const length = Math.ceil(view.end / step) - first;
    const ticks = Array.from({ length }, (_, index) => {
        const time = (first + index) * step;
        return { time, x: Math.floor(view.xOf(time)) };
    });
    return { step, ticks };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Palette} palette
 * @param {number} height
 */
export function paintGrid(context, view, palette, height) {
    context.fillStyle = palette.get("rule").css;
    for (const { x } of ticksOf(view).ticks) {
        context.fillRect(x, 0, 1, height);
    }
}

/**
 * Returns the context, to draw more on.
 * @param {HTMLCanvasElement} canvas
 * @param {View} view
 * @param {Palette} palette
 */
export function paintAxis(canvas, view, palette) {
    const context = prepareCanvas(canvas, view.width, AXIS_HEIGHT);
    paintGrid(context, view, palette, AXIS_HEIGHT);
    context.font = palette.font;
    context.fillStyle = palette.get("faint").css;
    const { step, ticks } = ticksOf(view);
    for (const { time, x } of ticks) {
        const label = time === 0 ? "0" : formatMoment(time, step);
        if (x + 5 + context.measureText(label).width <= view.width) {
            context.fillText(label, x + 5, 13);
        }
    }
    return context;
}

// The mouse and touch on the timeline: hover, click, drag and wheel.
import { byId } from "../dom.js";
import { clamp } from "./view.js";
/** @import { Timeline } from "./timeline.js" */

// A press that moves further than this many pixels is a drag, not a click.
const CLICK_TOLERANCE = 4;
// Wheel pixels that double the scale, and the pixels in a wheel's "line".
const PIXELS_PER_DOUBLING = 120;
const PIXELS_PER_LINE = 16;

export class Pointer {
    #timeline;
    #plot = byId("plot");
    #cursor = byId("cursor");
    /** @type {{from: number, last: number, pans: boolean, dragged: boolean} | undefined} */
    #press;

    /**
     * @param {Timeline} timeline
     * @param {AbortSignal} signal Tells when the timeline leaves the page.
     */
    constructor(timeline, signal) {
        this.#timeline = timeline;
        const plot = this.#plot;
        plot.addEventListener("pointerdown", (event) => this.#down(event));
        plot.addEventListener("pointermove", (event) => this.#move(event));
        plot.addEventListener("pointerup", (event) => this.#up(event));
        plot.addEventListener("pointercancel", () => this.#leave());
        plot.addEventListener("pointerleave", () => this.#leave());
        plot.addEventListener("dblclick", () => timeline.zoomToSelected());
        plot.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
        addEventListener("scroll", () => timeline.hover(undefined), { capture: true, signal });
    }

    /** @param {MouseEvent} event */
    #xOf(event) {
        const x = event.clientX - this.#plot.getBoundingClientRect().left;
        return clamp(x, 0, this.#timeline.view.width);
    }

    /** @param {PointerEvent} event */
    #down(event) {
        // Anything but a canvas is a caption or the lanes' scroll bar.
        if (event.button === 0 && event.target instanceof HTMLCanvasElement) {
            const x = this.#xOf(event);
            this.#press = { from: x, last: x, pans: event.target.id === "lanes", dragged: false };
            this.#plot.setPointerCapture(event.pointerId);
        }
    }

    /** @param {PointerEvent} event */
    #move(event) {
        const x = this.#xOf(event);
        const press = this.#press;
        if (!press || (!press.dragged && Math.abs(x - press.from) <= CLICK_TOLERANCE)) {
            this.#hover(event);
            return;
        }
        press.dragged = true;
        this.#timeline.hover(undefined);
        if (press.pans) {
            this.#plot.dataset.pointer = "pan";
            this.#cursor.hidden = true;
            this.#timeline.view.pan(press.last - x);
        } else {
            this.#showCursor(press.from, x);
        }
        press.last = x;
    }

    /** @param {PointerEvent} event */
    #up(event) {
        const press = this.#press;
        this.#press = undefined;
        if (!press) {
            return;
        }
        const { view } = this.#timeline;
        if (!press.dragged) {
            this.#timeline.choose(this.#timeline.jobAt(press.from, event.clientY));
        } else if (!press.pans) {
            const [from, to] = [view.timeAt(press.from), view.timeAt(press.last)];
            view.show(Math.min(from, to), Math.abs(to - from));
        }
        this.#hover(event);
    }

    #leave() {
        this.#press = undefined;
        this.#cursor.hidden = true;
        this.#plot.dataset.pointer = "";
        this.#timeline.hover(undefined);
    }

    /**
     * A plain turn of the wheel is left to scroll the page. Browsers report a pinch on a touchpad
     * as the wheel with Ctrl.
     * @param {WheelEvent} event
     */
    #wheel(event) {
        const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
        const { view } = this.#timeline;
        if (event.ctrlKey || event.metaKey) {
            view.zoom(2 ** ((-event.deltaY * unit) / PIXELS_PER_DOUBLING), this.#xOf(event));
        } else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
            view.pan((event.deltaX || event.deltaY) * unit);
        } else {
            return;
        }
        event.preventDefault();
        this.#hover(event);
    }

    /** @param {MouseEvent} event */
    #hover(event) {
        const x = this.#xOf(event);
        const job = this.#timeline.jobAt(x, event.clientY);
        this.#plot.dataset.pointer = job ? "job" : "";
        this.#showCursor(x, x);
        this.#timeline.hover({ job, time: this.#timeline.view.timeAt(x), event });
    }

    /**
     * @param {number} from
     * @param {number} to
     */
    #showCursor(from, to) {
        this.#cursor.hidden = false;
        this.#cursor.style.left = `${Math.min(from, to)}px`;
        this.#cursor.style.width = `${Math.abs(to - from)}px`;
    }
}

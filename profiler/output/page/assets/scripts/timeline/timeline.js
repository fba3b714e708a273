// The timeline: what is in view, chosen and pointed at, and when to draw it.
import { endOf, isTimed } from "../data.js";
import { byId, setAvailable } from "../dom.js";
import { headersOfJob } from "../headers.js";
import { jobDetails } from "../job.js";
import { bindSetting, watchSetting } from "../settings.js";
import { Palette } from "../theme.js";
import { formatMoment } from "../units.js";
import { Bars } from "./bars.js";
import { AXIS_HEIGHT, paintAxis } from "./canvas.js";
import { colourJobs, showLegend } from "./colouring.js";
import { makeCurves } from "./curves.js";
import { handleKey } from "./keyboard.js";
import { Lanes, nearestJob } from "./lanes.js";
import { Marks } from "./marks.js";
import { Pointer } from "./pointer.js";
import { fillTooltip, placeTooltip } from "./tooltip.js";
import { clamp, View } from "./view.js";
/** @import { Build, Schedule, TimedJob } from "../data.js" */
/** @import { Colouring } from "./colouring.js" */

// How many pixels the pointer may miss a job by.
const POINTING_TOLERANCE = 2;
// A job that is led to from a list is zoomed to if it is narrower than this many pixels.
const NOTICEABLE_WIDTH = 24;
// In pixels, around a bar that is scrolled to.
const BAR_MARGIN = 16;

export class Timeline {
    #build;
    #lanes;
    #bars;
    #curves;
    #marks;
    #stopping = new AbortController();
    /** @type {Colouring} */
    #colouring = { shades: [], shadeOfJob: new Uint8Array() };
    #window = byId("lane-window");
    #colourMenu = byId("colouring", HTMLSelectElement);
    #palette = new Palette();
    #paintIsDue = false;
    /** @type {Uint8Array | null} */
    #matches = null;
    /** @type {TimedJob | undefined} */
    #selected;
    /** @type {TimedJob | undefined} */
    #hovered;

    /**
     * @param {Build} build
     * @param {Schedule} schedule
     */
    constructor(build, schedule) {
        this.view = new View(schedule.span_us, () => this.#schedulePaint());
        this.#build = build;
        this.#lanes = new Lanes(build, schedule);
        this.#bars = new Bars(byId("lanes", HTMLCanvasElement), this.#lanes, this.view);
        this.#curves = makeCurves(build, schedule);
        this.#marks = new Marks(build, this.#lanes, this.view);

        this.#window.style.height = `${this.#lanes.windowHeight}px`;
        byId("lane-stack").style.height = `${this.#lanes.height}px`;
        this.#colourMenu.hidden = build.report.peak_kib === null;
        byId("timeline").hidden = false;
        this.view.width = Math.max(this.#window.clientWidth, 1);
        this.#listen();
    }

    /** From now on, shows the job that the page's address names. */
    followLinks() {
        watchSetting("job", (index) => {
            const job = index ? this.#build.jobs[Number(index)] : undefined;
            if (job && isTimed(job)) {
                this.#reveal(job);
            } else {
                this.select(undefined);
            }
        });
    }

    #listen() {
        new Pointer(this, this.#stopping.signal);
        new ResizeObserver(() => this.#schedulePaint()).observe(this.#window);
        this.#window.addEventListener("scroll", () => this.#schedulePaint());
        bindSetting("colour", this.#colourMenu, () => this.highlight(this.#matches));
        byId("plot").addEventListener("keydown", (event) => handleKey(this, event));
        byId("zoom-in").addEventListener("click", () => this.zoom(2));
        byId("zoom-out").addEventListener("click", () => this.zoom(1 / 2));
        byId("zoom-fit").addEventListener("click", () => this.view.fit());
    }

    /** Before another run's timeline takes this one's place. */
    stop() {
        this.hover(undefined);
        this.#stopping.abort();
    }

    #schedulePaint() {
        if (!this.#paintIsDue) {
            this.#paintIsDue = true;
            requestAnimationFrame(() => this.#paint());
        }
    }

    #paint() {
        this.#paintIsDue = false;
        if (this.#stopping.signal.aborted) {
            return;
        }
        const { view } = this;
        const palette = this.#palette;
        view.width = Math.max(this.#window.clientWidth, 1);
        const lanes = this.#bars.paint({
            scrollTop: Math.round(this.#window.scrollTop),
            palette,
            colouring: this.#colouring,
        });
        this.#marks.paintPath(lanes, palette);
        this.#placeOutlines();
        const axis = paintAxis(byId("axis", HTMLCanvasElement), view, palette);
        this.#marks.paintTroubled(axis, palette);
        for (const curve of this.#curves) {
            curve.paint(view, palette);
        }
        const [from, to] = [view.start, view.end].map((time) =>
            formatMoment(time, view.length / 100),
        );
        byId("range").textContent = `Showing ${from} to ${to}`;
        setAvailable("zoom-out", !view.isWhole);
        setAvailable("zoom-fit", !view.isWhole);
    }

    #placeOutlines() {
        this.#bars.placeOutline(byId("selected"), this.#selected);
        this.#bars.placeOutline(byId("hovered"), this.#hovered);
        // A job's wait leads up to its bar, across what then ran in its lane.
        const job = this.#hovered ?? this.#selected;
        const wait = job?.held
            ? { ...job, start: job.start - job.held, wall: job.held }
            : undefined;
        this.#bars.placeOutline(byId("wait"), wait);
    }

    changeTheme() {
        this.#palette = new Palette();
        this.#schedulePaint();
    }

    /** @param {Uint8Array | null} matches Which jobs keep their colour. Null for all. */
    highlight(matches) {
        this.#matches = matches;
        this.#colouring = colourJobs(this.#build, this.#colourMenu.value, matches);
        showLegend(this.#build, this.#colouring);
        this.#schedulePaint();
    }

    /**
     * @param {number} x From the plot's left edge.
     * @param {number} clientY From the top of the browser's window.
     */
    jobAt(x, clientY) {
        const { view } = this;
        const y = clientY - this.#window.getBoundingClientRect().top;
        if (y < 0 || y >= this.#lanes.windowHeight) {
            return y < 0 && y >= -AXIS_HEIGHT ? this.#marks.jobAt(x) : undefined;
        }
        const tolerance = (POINTING_TOLERANCE * view.length) / view.width;
        return this.#lanes.jobAt(y + this.#window.scrollTop, view.timeAt(x), tolerance);
    }

    /** @param {{job: TimedJob | undefined, time: number, event: MouseEvent} | undefined} place */
    hover(place) {
        const job = place?.job;
        if (job !== this.#hovered) {
            this.#hovered = job;
            fillTooltip(job ? jobDetails(job, "brief") : []);
            this.#placeOutlines();
        }
        if (job) {
            placeTooltip(place.event);
        }
        for (const curve of this.#curves) {
            curve.read(place?.time);
        }
    }

    /** @param {TimedJob | undefined} job */
    select(job) {
        this.#selected = job;
        byId("selection").replaceChildren(
            ...(job ? [...jobDetails(job, "full"), ...headersOfJob(this.#build, job)] : []),
        );
        this.#placeOutlines();
    }

    /**
     * Selects what was clicked: a bar, a mark whose job's lane may be out of sight, or nothing.
     * @param {TimedJob | undefined} job
     */
    choose(job) {
        this.select(job);
        if (job) {
            this.#scrollTo(job);
        }
    }

    /**
     * Leads the reader from elsewhere on the page to a job.
     * @param {TimedJob} job
     */
    #reveal(job) {
        // First, since its details make the timeline taller.
        this.select(job);
        byId("timeline").scrollIntoView({ block: "nearest" });
        const { view } = this;
        const width = (job.wall / view.length) * view.width;
        if (width < NOTICEABLE_WIDTH || job.start < view.start || endOf(job) > view.end) {
            this.zoomToSelected();
        }
        this.#scrollTo(job);
    }

    /**
     * Zooms about the selected job, if it is in view.
     * @param {number} factor
     */
    zoom(factor) {
        this.view.zoom(factor, this.view.xOf(this.#timeOfInterest()));
    }

    /** Gives the selected job the middle half of the view. */
    zoomToSelected() {
        const job = this.#selected;
        if (job) {
            this.view.show(job.start - job.wall / 2, 2 * job.wall);
        }
    }

    /** @param {number} places To the right, in the selected job's lane. */
    moveAlong(places) {
        const job = this.#selected;
        this.#moveTo(job ? this.#lanes.along(job, places) : this.#firstInView());
    }

    /** @param {number} direction 1 for the lane below. */
    moveAcross(direction) {
        const job = this.#selected;
        const time = this.#timeOfInterest();
        this.#moveTo(job ? this.#lanes.across(job, direction, time) : this.#firstInView());
    }

    #firstInView() {
        const { scrollTop } = this.#window;
        return nearestJob(this.#lanes.between(scrollTop, Infinity)[0], this.view.start);
    }

    /** The middle of what can be seen of the selected job, or else of the view. */
    #timeOfInterest() {
        const { start, end } = this.view;
        const job = this.#selected;
        if (job && this.#isInView(job)) {
            return (Math.max(job.start, start) + Math.min(endOf(job), end)) / 2;
        }
        return (start + end) / 2;
    }

    /** @param {TimedJob} job */
    #isInView(job) {
        return job.start <= this.view.end && endOf(job) >= this.view.start;
    }

    /**
     * Selects a job, and pans and scrolls until it can be seen.
     * @param {TimedJob} job
     */
    #moveTo(job) {
        this.select(job);
        const { view } = this;
        const seen = Math.min(endOf(job), view.end) - Math.max(job.start, view.start);
        if (seen < Math.min(job.wall, (NOTICEABLE_WIDTH * view.length) / view.width)) {
            view.show(job.start - Math.max(view.length - job.wall, 0) / 2, view.length);
        }
        this.#scrollTo(job);
    }

    /**
     * Scrolls the lanes, and the page, until the selected job's bar can be seen: below the search
     * box and above the job's details, which both stay in the window.
     * @param {TimedJob} job
     */
    #scrollTo(job) {
        const { pitch, windowHeight } = this.#lanes;
        const { top } = this.#lanes.of(job);
        const lowest = top + pitch - windowHeight;
        this.#window.scrollTop = clamp(this.#window.scrollTop, lowest, top);
        this.#placeOutlines();
        const bar = byId("selected").getBoundingClientRect();
        const first = byId("filter").offsetHeight + BAR_MARGIN;
        const last = innerHeight - byId("selection").offsetHeight - bar.height - BAR_MARGIN;
        scrollBy(0, bar.top - clamp(bar.top, first, last));
    }
}

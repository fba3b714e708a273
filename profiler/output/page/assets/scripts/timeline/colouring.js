// Which colour each job takes, and the legend that says so.
import { isTimed } from "../data.js";
import { byId, element, swatch } from "../dom.js";
import { jobColour, kindColour } from "../job.js";
import { formatMemory } from "../units.js";
/** @import { Build, Job } from "../data.js" */

/**
 * @typedef {object} Colouring
 * @property {{colour: string, label: string}[]} shades
 * @property {Uint8Array} shadeOfJob
 */

const MEMORY_SHADES = 5;
// The share of jobs at each end that may be of any size without stretching the scale.
const OUTLYING_SHARE = 0.05;
// Shades that began closer together would make much of little.
const LEAST_SHADE_RATIO = 1.2;

// Every colouring begins with these.
const SPECIAL_SHADES = [
    { colour: "failed", label: "failed" },
    { colour: "muted", label: "not found by the search" },
    { colour: "unfinished", label: "unfinished" },
    { colour: "warning", label: "held" },
];
export const FAILED_SHADE = 0;
// For a job that is not drawn, and so must not put its colour in the legend.
const NO_SHADE = 255;

function kindScale() {
    const colours = ["compile", "link", "archive", "preprocess", "other"];
    return {
        shades: colours.map((colour) => ({ colour, label: colour })),
        colourOf: (/** @type {Job} */ job) => kindColour(job.context.kind),
    };
}

/**
 * To two digits, in the unit that it is shown in.
 * @param {number} memory
 */
function roundMemory(memory) {
    const unit = 1024 ** Math.floor(Math.log2(memory) / 10);
    return unit * Number((memory / unit).toPrecision(2));
}

/**
 * The shades begin at equal ratios across the usual jobs, and the last is for those far above.
 * @param {Job[]} jobs
 */
function memoryScale(jobs) {
    const shaded = jobs.filter(
        ({ context, memory }) => memory && !context.failed && !context.unfinished,
    );
    const sizes = Float64Array.from(shaded, (job) => job.memory ?? 0).sort();
    const [low, high] = [OUTLYING_SHARE, 1 - OUTLYING_SHARE].map((share) =>
        Math.max(sizes[Math.floor(share * (sizes.length - 1))] ?? 0, 1024),
    );
    const ratio = Math.max((high / low) ** (1 / (MEMORY_SHADES - 1.5)), LEAST_SHADE_RATIO);
    const floors = Array.from({ length: MEMORY_SHADES }, (_, shade) =>
        shade === 0 ? 0 : roundMemory(low * ratio ** shade),
    );
    const round = (/** @type {number} */ floor) =>
        formatMemory(floor).replace(/\.0+ |(\.\d)0 /, "$1 ");
    const shades = floors.map((floor, shade) => ({
        colour: `memory-${shade}`,
        label: shade === 0 ? `< ${round(floors[1])}` : `≥ ${round(floor)}`,
    }));
    return {
        shades: [...shades, { colour: "other", label: "unknown" }],
        colourOf: (/** @type {Job} */ { memory }) =>
            memory === null
                ? "other"
                : shades[floors.findLastIndex((floor) => memory >= floor)].colour,
    };
}

/**
 * @param {Build} build
 * @param {string} by "kind" or "memory".
 * @param {Uint8Array | null} matches Of the table's search.
 * @returns {Colouring}
 */
export function colourJobs(build, by, matches) {
    const scale = by === "memory" ? memoryScale(build.jobs) : kindScale();
    const shades = [...SPECIAL_SHADES, ...scale.shades];
    const colours = shades.map((shade) => shade.colour);
    const shadeOfJob = new Uint8Array(build.jobs.length);
    build.jobs.forEach((job, index) => {
        const colour = matches && !matches[index] ? "muted" : jobColour(job, scale.colourOf(job));
        shadeOfJob[index] = isTimed(job) ? colours.indexOf(colour) : NO_SHADE;
    });
    return { shades, shadeOfJob };
}

/**
 * @param {Build} build
 * @param {Colouring} colouring
 */
export function showLegend(build, { shades, shadeOfJob }) {
    const used = shades.filter((_, shade) => shadeOfJob.includes(shade));
    const path = element("li", { class: "line", style: swatch("ink") }, "critical path");
    byId("legend").replaceChildren(
        ...used.map(({ colour, label }) => element("li", { style: swatch(colour) }, label)),
        build.listed.critical_path.length > 0 ? path : "",
    );
}

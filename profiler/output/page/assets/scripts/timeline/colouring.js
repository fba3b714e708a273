// Which colour each job takes, and the legend that says so.
import { isTimed } from "../data.js";
import { byId, element, swatch } from "../dom.js";
import { kindColour } from "../job.js";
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
const MUTED_SHADE = 1;
const UNFINISHED_SHADE = 2;
const HELD_SHADE = 3;
// For a job that is not drawn, and so must not put its colour in the legend.
const NO_SHADE = 255;

function kindScale() {
    const colours = ["compile", "link", "archive", "preprocess", "other"];
    return {
        shades: colours.map((colour) => ({ colour, label: colour })),
        shadeOf: (/** @type {Job} */ job) => colours.indexOf(kindColour(job.context.kind)),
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
        shadeOf: (/** @type {Job} */ { memory }) =>
            memory === null ? MEMORY_SHADES : floors.findLastIndex((floor) => memory >= floor),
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
    const shadeOfJob = new Uint8Array(build.jobs.length);
    build.jobs.forEach((job, index) => {
        if (!isTimed(job)) {
            shadeOfJob[index] = NO_SHADE;
        } else if (matches && !matches[index]) {
            shadeOfJob[index] = MUTED_SHADE;
        } else if (job.context.failed) {
            shadeOfJob[index] = FAILED_SHADE;
        } else if (job.context.unfinished) {
            shadeOfJob[index] = job.context.waiting ? HELD_SHADE : UNFINISHED_SHADE;
        } else {
            shadeOfJob[index] = SPECIAL_SHADES.length + scale.shadeOf(job);
        }
    });
    return { shades: [...SPECIAL_SHADES, ...scale.shades], shadeOfJob };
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

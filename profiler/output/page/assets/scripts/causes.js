// Why an incremental build did its work: the root causes, each leading to its jobs.
import { rankingCard, smallPrint } from "./card.js";
import { element, showCards } from "./dom.js";
import { showOnly } from "./filter.js";
import { formatNumber, formatTime } from "./units.js";
/** @import { Build } from "./data.js" */
/** @import { Subset } from "./filter.js" */

/** @param {Build} build */
export function showCauses({ why, shown }) {
    if (!why) {
        return;
    }
    const card = rankingCard({
        title: "Why it rebuilt",
        explanation: "Each job is counted under its root cause. Wasted time changed no output.",
        headings: ["Cause", "CPU", "Wasted", "Jobs"],
        shown,
        rows: why.causes.map(({ clause, remedy, cpu_us: cpu, wasted_us: wasted, jobs }) => {
            const name = element("button", { type: "button", class: "plain label" }, clause);
            name.addEventListener("click", () => showOnly("cause", clause));
            return {
                name,
                remark: remedy,
                bar: cpu,
                colour: wasted ? "link" : "compile",
                figures: [formatTime(cpu), formatTime(wasted), formatNumber(jobs.length)],
            };
        }),
    });
    card?.append(...why.notes.map(smallPrint));
    showCards("cause-cards", [card]);
}

/**
 * @param {Build} build
 * @param {string} clause
 * @returns {Subset | undefined}
 */
export function jobsOfCause({ why, jobs }, clause) {
    const cause = why?.causes.find((one) => one.clause === clause);
    if (!cause) {
        return undefined;
    }
    const members = new Uint8Array(jobs.length);
    cause.jobs.forEach((job) => (members[job] = 1));
    return { title: `Because ${clause}`, members };
}

// The bar over the timeline and the table, which narrows both: by a search, and to the jobs of one
// header or cause.
import { byId } from "./dom.js";
import { matchJobs, readQuery } from "./search.js";
import { bindSetting, changeSettings, followLink, readSetting, watchSetting } from "./settings.js";
import { formatCount, formatNumber } from "./units.js";
/** @import { Build } from "./data.js" */
/** @import { Term } from "./search.js" */

/**
 * @typedef {object} Filter
 * @property {Uint8Array | null} matches For each job, 1 if it passes. Null if all do.
 * @property {Term[]} terms
 */

/**
 * Some jobs that a link leads to.
 * @typedef {object} Subset
 * @property {string} title
 * @property {Uint8Array} members
 */

/** @typedef {Record<string, (key: string) => Subset | undefined>} SubsetFinders By kind. */

/**
 * Leads the reader to the jobs of a subset.
 * @param {string} kind
 * @param {string} key
 */
export function showOnly(kind, key) {
    followLink({ only: `${kind}:${key}`, search: null, job: null });
    byId("filtered").scrollIntoView({ block: "start" });
    byId("only").focus({ preventScroll: true });
}

/**
 * @param {Build} build
 * @param {SubsetFinders} finders
 * @param {(filter: Filter) => void} onChange
 */
export function startFilter(build, finders, onChange) {
    const search = byId("search", HTMLInputElement);
    const update = () => {
        const [kind, key] = (readSetting("only") ?? "").split(/:(.*)/s);
        const subset = Object.hasOwn(finders, kind) ? finders[kind](key ?? "") : undefined;
        const terms = readQuery(search.value);
        const found = terms.length > 0 ? matchJobs(build, terms) : null;
        const matches = subset?.members.map((member, job) => member & (found?.[job] ?? 1)) ?? found;
        const count = matches?.reduce((sum, match) => sum + match, 0);
        const all = formatCount(build.jobs.length, "job");
        byId("found").textContent = count === undefined ? "" : `${formatNumber(count)} of ${all}`;
        byId("only").textContent = subset?.title ?? "";
        byId("only").hidden = !subset;
        onChange({ matches, terms });
    };
    bindSetting("search", search, update);
    watchSetting("only", update);
    byId("only").addEventListener("click", () => {
        changeSettings({ only: null });
        search.focus({ preventScroll: true });
    });
}
